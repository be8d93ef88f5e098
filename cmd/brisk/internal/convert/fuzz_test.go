package convert

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
	"github.com/brisk-go/brisk/internal/test/corpustest"
)

func addSeeds(f *testing.F) {
	for _, test := range conversions {
		f.Add(test.input)
	}
	for _, test := range faults {
		if len(test.input) < 100 {
			f.Add(test.input)
		}
	}
}

// inPieces converts input, and checks that it makes no difference how that arrives.
func inPieces(t *testing.T, input string, o Options) (string, bool) {
	t.Helper()
	whole, err := convert(input, o)
	var pieces strings.Builder
	_, piecesErr := Run(&pieces, iotest.OneByteReader(strings.NewReader(input)), o)
	if _, ok := err.(*tokens.Error); err != nil && !ok || (err == nil) != (piecesErr == nil) || err == nil && whole != pieces.String() {
		t.Fatalf("%q to %s: got %q, %v, and by bytes %q, %v", input, o.To, whole, err, &pieces, piecesErr)
	}
	return whole, err == nil
}

// standardTokens returns the tokens of valid JSON, as encoding/json reads them.
func standardTokens(t *testing.T, text string) (tokens []json.Token) {
	t.Helper()
	d := json.NewDecoder(strings.NewReader(text))
	for d.UseNumber(); ; {
		token, err := d.Token()
		if err == io.EOF {
			return tokens
		} else if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		tokens = append(tokens, token)
	}
}

// sameValue lets a float be spelled another way.
func sameValue(a, b json.Token) bool {
	x, isNumber := a.(json.Number)
	y, _ := b.(json.Number)
	if !isNumber || tokens.IsInteger(string(x)) && x != "-0" {
		return a == b
	}
	f, _ := x.Float64()
	g, err := y.Float64()
	return err == nil && math.Float64bits(f) == math.Float64bits(g)
}

func checkJSON(t *testing.T, input string) {
	t.Helper()
	input = "[" + input + "]" // one value, with no charset to tell
	out, ok := inPieces(t, input, Options{From: NDJSON, To: NDJSON})
	d := json.NewDecoder(strings.NewReader(input))
	valid := d.Decode(new(json.RawMessage)) == nil && utf8.ValidString(input)
	if valid && int(d.InputOffset()) < len(input) {
		return // the input has closed the array
	}
	if ok != valid {
		t.Fatalf("%q: accepted is %v", input, ok)
	} else if !ok {
		return
	}
	want := standardTokens(t, input)
	if !slices.Equal(standardTokens(t, out), want) {
		t.Fatalf("%q: got %q", input, out)
	}
	if middle, err := convert(input, Options{From: NDJSON, To: MsgpackSeq}); err == nil {
		if back := mustConvert(t, middle, Options{From: MsgpackSeq, To: NDJSON}); !slices.EqualFunc(want, standardTokens(t, back), sameValue) {
			t.Fatalf("%q: got %q by way of MessagePack", input, back)
		}
	}
}

func FuzzJSON(f *testing.F) {
	addSeeds(f)
	f.Fuzz(checkJSON)
}

func FuzzMsgpack(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		if strings.HasPrefix(input, gzipMagic) {
			return
		}
		out, ok := inPieces(t, input, Options{From: MsgpackSeq, To: MsgpackSeq})
		var scanner msgpackwire.Scanner
		valid := true
		for valid && scanner.Pos < len(input) {
			scanner.Start(scanner.Pos, tokens.MaxDepth, msgpackwire.Unlimited)
			valid = scanner.Scan([]byte(input)) == nil
		}
		if ok != valid {
			t.Fatalf("%x: accepted is %v", input, ok)
		}
		for i, j := 0, 0; ok && (i < len(input) || j < len(out)); {
			a, b := msgpackwire.Next([]byte(input), i), msgpackwire.Next([]byte(out), j)
			if a.Kind != b.Kind || a.Bits != b.Bits || a.Kind >= msgpackwire.Str && !bytes.Equal(a.Payload([]byte(input)), b.Payload([]byte(out))) {
				t.Fatalf("%x: got %x", input, out)
			}
			i, j = a.End, b.End
		}
		if text, ok := inPieces(t, input, Options{From: MsgpackSeq, To: NDJSON}); ok {
			middle := mustConvert(t, text, Options{From: NDJSON, To: MsgpackSeq})
			if back := mustConvert(t, middle, Options{From: MsgpackSeq, To: NDJSON}); back != text {
				t.Fatalf("%x: got %q, and then %q", input, text, back)
			}
		}
	})
}

// FuzzDetection also takes each table that it finds on a round trip.
func FuzzDetection(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		if out, ok := inPieces(t, input, toJSON); ok && !json.Valid([]byte(out)) && len(input) < tokens.MaxDepth {
			t.Fatalf("%q: got %q", input, out)
		}
		inPieces(t, input, toCSV)
		inPieces(t, input, Options{To: Msgpack, Infer: true, Pointer: Pointer{"a"}})
		rows, ok := inPieces(t, input, Options{From: CSV, To: NDJSON})
		if !ok || strings.Contains(rows, `"":`) || strings.Contains(rows, `"column_`) { // a column with no name can't end a header
			return
		}
		middle := mustConvert(t, rows, Options{From: NDJSON, To: CSV, WriteCSV: csvfile.WriteOptions{BOM: true}})
		back := mustConvert(t, middle, Options{From: CSV, To: NDJSON, ReadCSV: csvfile.ReadOptions{Separator: ',', HeaderLine: 1}})
		if back != rows {
			t.Fatalf("%q: got %q, and then %q", input, rows, back)
		}
	})
}

func FuzzWideText(f *testing.F) {
	f.Add("é€😀\ufffd")
	f.Fuzz(func(t *testing.T, text string) {
		quoted, _ := json.Marshal(text)
		want := mustConvert(t, string(quoted), Options{From: JSON, To: JSON})
		for _, input := range []string{inUTF16(binary.LittleEndian, "\ufeff"+string(quoted)), inUTF32(binary.BigEndian, string(quoted))} {
			if got, _ := inPieces(t, input, Options{From: JSON, To: JSON}); got != want {
				t.Fatalf("%q: got %q", input, got)
			}
		}
	})
}

// Whatever prints a float is accepted, and whatever is accepted is right to its last digit.
func TestNumbersKeepTheirDigits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	rounds := 10000
	if testing.Short() {
		rounds = 200
	}
	for range rounds {
		f := math.Float64frombits(r.Uint64N(0x7fe << 52))
		for _, text := range []string{string(appendFloat(nil, f)), strconv.FormatFloat(f, 'g', 17, 64)} {
			if !keepsDigits(f, text) {
				t.Fatalf("%s is refused", text)
			}
		}
		exponent := "e" + strconv.Itoa(r.IntN(620)-340)
		text := strconv.FormatUint(r.Uint64()>>r.IntN(64)|1, 10) + exponent
		if f, _ = strconv.ParseFloat(text, 64); keepsDigits(f, text) {
			miss, _ := new(big.Rat).SetString(text)
			unit, _ := new(big.Rat).SetString("1" + exponent)
			miss.Sub(miss, new(big.Rat).SetFloat64(f))
			if miss.Abs(miss).Cmp(unit) >= 0 && !bytes.Equal(tokens.Significant(nil, text), tokens.Significant(nil, string(appendFloat(nil, f)))) {
				t.Fatalf("%s is taken as %v", text, f)
			}
		}
	}
}

func TestMsgpackIsWhatMarshalWrites(t *testing.T) {
	value := []any{-33, 300, 0.5, strings.Repeat("x", 40), map[string]any{"k": make([]any, 16)}, make([]any, 15)}
	text, _ := json.Marshal(value)
	if want, err := msgpack.Marshal(value); err != nil || mustConvert(t, string(text), toMsgpack) != string(want) {
		t.Errorf("%s is not %x (%v)", text, want, err)
	}
}

// corpusFiles returns the contents of public test files, by name.
func corpusFiles(t *testing.T, pattern string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, path := range corpustest.Files(t, pattern) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))] = string(data)
	}
	return files
}

func TestCSVSpectrum(t *testing.T) {
	answers := corpusFiles(t, "csv-spectrum/json/*")
	for name, input := range corpusFiles(t, "csv-spectrum/csvs/*") {
		if got := mustConvert(t, input, toJSON); !slices.Equal(standardTokens(t, got), standardTokens(t, answers[name])) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestJSONTestSuite(t *testing.T) {
	if testing.Short() {
		t.Skip("has hundreds of files")
	}
	for _, input := range corpusFiles(t, "JSONTestSuite/test_parsing/*") {
		checkJSON(t, input)
	}
}
