package payload

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// imports stands in for the packages that the printed types name, which are slow to load.
type imports map[string]string

func (sources imports) Import(path string) (*types.Package, error) {
	return sources.check(path, sources[path])
}

func (sources imports) check(path, source string) (*types.Package, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: sources}).Check(path, files, []*ast.File{file}, nil)
}

var stubs = imports{
	"time":          "package time; type Time struct{}",
	"encoding/json": "package json; type Number string; type RawMessage []byte",
	briskImport:     "package brisk; type Optional[T any] struct{ value T }",
}

// standardSize returns the compact size of a sequence of values, or 0 if encoding/json refuses it.
func standardSize(input string) int64 {
	var compact bytes.Buffer
	for line := range strings.Lines(input) {
		if json.Compact(&compact, []byte(line)) != nil {
			return 0
		}
	}
	return int64(compact.Len())
}

// FuzzSamples uses small budgets too, so that shapes are merged in the middle of a message.
func FuzzSamples(f *testing.F) {
	for i, test := range typeCases {
		f.Add(strings.ReplaceAll(test.input, " ", "\n"), uint8(i*i))
	}
	f.Add("{\"\\u001b\":1,\"\\u001b\":[\x1b]}", uint8(0))
	f.Fuzz(func(t *testing.T, input string, budget uint8) {
		set := inMemory(input)
		r, err := analyze(set, nil, 2+int(budget))
		want := standardSize(input)
		if err != nil {
			if checkPrintable(t, err.Error()); want > 0 && utf8.ValidString(input) || strings.Contains(err.Error(), "changed while") {
				t.Fatal(err)
			}
			return
		}
		var billed int64
		for _, f := range r.Fields {
			billed += f.OwnBytes
		}
		if billed != r.CompactBytes || r.WhiteSpace < 0 || want > 0 && want != billed || r.Repeats.PartBytes > billed {
			t.Fatalf("the fields have %d bytes of %d: %+v", billed, want, r)
		}
		in, err := infer(set, 2+int(budget))
		if err != nil {
			t.Fatal(err)
		}
		source, err := printTypes(in.typeOfMessages(), "p", "Message")
		if err == nil {
			_, err = stubs.check("p", string(source))
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		checkPrintable(t, r.Text(0)+strings.Join(r.Notes, "")+string(source))
		if line, _, _ := strings.Cut(input, "\n"); json.Unmarshal([]byte(line), new(any)) == nil {
			declared(t, line)
		}
	})
}

func checkPrintable(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }) {
		t.Fatalf("not fit for a terminal: %q", text)
	}
}

// inMemory spares the fuzzer a temporary file.
func inMemory(text string) *sampleSet {
	return &sampleSet{inputs: []*input{{name: "input", held: strings.NewReader(text), size: int64(len(text))}}}
}
