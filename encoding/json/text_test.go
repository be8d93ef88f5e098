package json_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/corpustest"
)

// checkText covers the functions that work on JSON without a Go value.
func checkText(c *checker, doc []byte, prefix, indent string) {
	c.agree(func(lib library, r *report) {
		input := bytes.Clone(doc)
		r.value("Valid", lib.Valid(input))

		out := bytes.NewBufferString("kept")
		r.error("Compact", lib.Compact(out, input))
		r.bytes("Compact", out.Bytes())

		out = bytes.NewBufferString("kept")
		r.error("Indent", lib.Indent(out, input, prefix, indent))
		r.bytes("Indent", out.Bytes())

		out = bytes.NewBufferString("kept")
		lib.HTMLEscape(out, input)
		r.bytes("HTMLEscape", out.Bytes())
		r.bytes("input afterwards", input)
	}, "input", doc, "margins", []string{prefix, indent})
}

// checkEveryUse puts doc through each route that has its own idea of syntax:
// decoding, skipping, keeping raw, streaming and checking a method's output.
func checkEveryUse(c *checker, doc []byte) {
	checkText(c, doc, "", " ")
	for _, typ := range []reflect.Type{
		reflect.TypeFor[any](), reflect.TypeFor[struct{}](), reflect.TypeFor[json.RawMessage](),
		reflect.TypeFor[[]string](), reflect.TypeFor[[]float64](),
	} {
		checkUnmarshal(c, target{typ: typ}, doc)
	}
	checkDecode(c, target{typ: reflect.TypeFor[any]()}, doc, true, false)
	c.agree(func(lib library, r *report) {
		b, err := lib.Marshal(json.RawMessage(doc))
		r.error("Marshal", err)
		r.bytes("Marshal", b)
	}, "RawMessage", doc)
}

func TestTextRandom(t *testing.T) {
	forSeeds(t, 3000, func(c *checker, g *jsontest.Gen) {
		doc := g.AnyDocument()
		if g.OneIn(2) {
			doc = g.Damage(doc)
		}
		prefix, indent := jsontest.Pick(g, margins...), jsontest.Pick(g, margins...)
		// Go 1.27 can loop for ever on spaces after a newline if the indent is
		// empty and the prefix is not blank.
		if jsontest.OnV2 && indent == "" && strings.Trim(prefix, " \t") != "" && bytes.Contains(doc, []byte("\n ")) {
			indent = "\t"
		}
		checkText(c, doc, prefix, indent)
	})
}

func TestEveryByteInEveryState(t *testing.T) {
	places := []string{
		`@`, `"a@"`, `"\@"`, `[1@]`, `{"a"@1}`, `"\u00@0"`, "\"\xe2\x82@\"", `1@`, `-@`, `0@1`, `1.@`, `1e@1`,
		`[@]`, `[1,@]`, `{@}`, `{"a":1@}`, `{"a":1,@"b":2}`, `tr@e`, `null@`,
	}
	c := newChecker(t)
	for _, place := range places[:sized(3, len(places))] {
		for b := range 256 {
			checkEveryUse(c, bytes.Replace([]byte(place), []byte("@"), []byte{byte(b)}, 1))
		}
	}
}

// Vector code works in blocks of up to 64 bytes, and carries state between them.
func TestEveryAlignment(t *testing.T) {
	pieces := []string{`\"`, `\\`, "🍎", "\xf0\x9f\x8d", `\\\"`, `\ud83c\udf4e`, "\u2028", "<", "\x1f", `\`, `"`}
	c := newChecker(t)
	for _, piece := range pieces[:sized(4, len(pieces))] {
		for n := sized(56, 0); n < sized(68, 135); n++ {
			text := strings.Repeat("a", n) + piece
			checkEveryUse(c, []byte(`["`+text+`"]`))
			checkEveryUse(c, []byte(strings.Repeat(" ", n)+`["`+piece+`z",-1.5]`))
			checkMarshal(c, jsontest.New(uint64(n)), reflect.ValueOf(&[]string{text, text + text}).Elem())
		}
	}
}

// TestJSONTestSuite reads Nicolas Seriot's JSONTestSuite.
func TestJSONTestSuite(t *testing.T) {
	dir := corpustest.Files(t, "JSONTestSuite/test_parsing")[0]
	files, err := os.ReadDir(dir)
	switch {
	case err != nil:
		t.Fatal(err)
	case len(files) != 318:
		t.Errorf("%s has %d files, want 318", dir, len(files))
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			doc, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			// The first letter is the verdict: yes, no, or up to the implementation.
			if verdict := file.Name()[0]; verdict != 'i' && json.Valid(doc) != (verdict == 'y') {
				t.Errorf("Valid = %v", verdict != 'y')
			}
			if len(doc) > 10_000 {
				// Indenting thousands of open brackets takes a hundred megabytes.
				checkUnmarshal(newChecker(t), target{typ: reflect.TypeFor[any]()}, doc)
				return
			}
			checkEveryUse(newChecker(t), doc)
		})
	}
}

func TestCompactInPlaceLeavesWhatFollows(t *testing.T) {
	next := strings.Repeat("#", 64)
	for n := range 40 {
		line := "[ " + strings.Repeat("1, ", n) + "2 ]"
		all := []byte(line + next)
		out := bytes.NewBuffer(all[:0])
		must(t, json.Compact(out, all[:len(line)]))
		if want := strings.ReplaceAll(line, " ", ""); out.String() != want || string(all[len(line):]) != next {
			t.Errorf("compacting %s in place gives %s, and leaves %s", line, out, all)
		}
	}
}

// Compacting goes by blocks, so strings and their escapes must be followed across each offset of one.
func TestCompactAtEveryOffset(t *testing.T) {
	forSeeds(t, 1, func(c *checker, _ *jsontest.Gen) {
		for pad := range 130 {
			for _, text := range []string{`\" `, `\\`, `\\\" \\`, "< \u2028", "\xff ", strings.Repeat("a b", 50)} {
				doc := []byte(strings.Repeat(" ", pad) + `[ "` + text + `" ,	" " ]`)
				checkText(c, doc, "", " ")
				c.agree(func(lib library, r *report) {
					out, err := lib.Marshal(json.RawMessage(doc))
					r.error("Marshal", err)
					r.bytes("Marshal", out)
				}, "input", doc)
			}
		}
	})
}
