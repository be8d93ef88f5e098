package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// transcript shows all that an iterator yields.
func transcript[T any](values iter.Seq2[T, error]) (out []string) {
	for v, err := range values {
		if err != nil {
			out = append(out, "error: "+err.Error())
		} else {
			out = append(out, jsontest.Show(v))
		}
	}
	return out
}

// inPieces delivers data in pieces of random sizes.
func inPieces(g *jsontest.Gen, data []byte) io.Reader {
	r := &jsontest.Reader{Data: data, Eager: g.OneIn(2)}
	for n, most := 0, jsontest.Pick(g, 1, 7, 100, 1<<20); n < len(data); n += r.Packets[len(r.Packets)-1].Size {
		r.Packets = append(r.Packets, jsontest.Packet{Size: 1 + g.IntN(most)})
	}
	return r
}

func checkReadArray(t *testing.T, g *jsontest.Gen, doc []byte, pointer string, array json.RawMessage) {
	c := json.Config{}.WithUseNumber(true).WithRejectInvalidUTF8(false) // as Unmarshal has it
	got := transcript(json.ReadArray[any](inPieces(g, doc), pointer, c))
	failed := len(got) > 0 && strings.HasPrefix(got[len(got)-1], "error: ")
	var elements []any
	if !stdjson.Valid(bytes.TrimPrefix(doc, []byte("\ufeff"))) || c.Unmarshal(array, &elements) != nil {
		if !failed || strings.Contains(got[len(got)-1], "please report") {
			t.Errorf("%q in %#q gives %q", pointer, doc, got)
		}
		return
	}
	var want []string
	for _, v := range elements {
		want = append(want, jsontest.Show(v))
	}
	// array is under the last such name. The reader has met the first, which may hold anything.
	if isAmbiguous(bytes.TrimPrefix(doc, []byte("\ufeff")), pointer) {
		if !failed {
			t.Errorf("%q in %#q gives %q", pointer, doc, got)
		}
		return
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q in %#q\n got %q\nwant %q", pointer, doc, got, want)
	}
}

// isAmbiguous reports whether a name of pointer, which leads somewhere, repeats in its object.
func isAmbiguous(doc []byte, pointer string) bool {
	for _, step := range strings.Split(pointer, "/")[1:] {
		dec, times := stdjson.NewDecoder(bytes.NewReader(doc)), 0
		for object := sure(dec.Token()) == json.Delim('{'); object && dec.More(); sure(0, dec.Decode(new(json.RawMessage))) {
			if sure(dec.Token()) == strings.NewReplacer("~1", "/", "~0", "~").Replace(step) {
				times++
			}
		}
		if times > 1 {
			return true
		}
		doc = sure(json.Lookup(doc, "/"+step))
	}
	return false
}

func TestReadArray(t *testing.T) {
	forSeeds(t, 100, func(_ *checker, g *jsontest.Gen) {
		doc := g.AnyDocument()
		damaged := g.Damage(doc)
		all := places(doc)
		for _, pointer := range slices.Sorted(maps.Keys(all)) { // so that the seed decides everything
			if array := all[pointer]; array[0] == '[' || g.OneIn(10) {
				checkReadArray(t, g, append([]byte(jsontest.Pick(g, "", "\ufeff")), doc...), pointer, array)
				if !stdjson.Valid(bytes.TrimPrefix(damaged, []byte("\ufeff"))) {
					checkReadArray(t, g, damaged, pointer, nil)
				}
			}
		}
	})
	for doc, want := range map[string]string{
		"{\"a\":[1,\n \"2\",3]}": `1|line 2, column 2, at "/a/1": a number in quotes|3`,
		`{"a":[1,2,]}`:           `1|2|line 1, column 1[01], at "/a/2": a trailing comma`,
		`{"a":[1,23`:             `1|line 1, column 11, at "/a/1": the input ends too early`,
		`{"a":[1,01]}`:           `1|0|line 1, column 10, at "/a": a number with a leading zero`,
		`{"a":[1],"b":x}`:        `1|line 1, column 14: expected a value`,
		`{"a":[1],"\u0061":[2]}`: `1|line 1, column 10, at "/a": the name "a" appears twice`,
		`{"a":[1],"":1,"":2}`:    `1`,
		`{"a":[]} x`:             `line 1, column 10: more data`,
		`{"a":{}}`:               `line 1, column 6, at "/a": expected an array, found an object`,
		`{"b":[]}`:               `nothing at the pointer "/a"`,
		``:                       `the input is empty`,
	} {
		for _, r := range []io.Reader{strings.NewReader(doc), iotest.OneByteReader(strings.NewReader(doc))} {
			wantTranscript(t, json.ReadArray[int](r, "/a", json.Config{}), want)
		}
	}
	nested := strings.NewReader(`{"a/":[{"b":[1],"a/":0},{"b":0}],"b":0,"a/":0}`)
	wantTranscript(t, json.ReadArray[int](nested, "/a~1/0/b", json.Config{}), `1|column 40, at "/a~1": the name "a/" appears twice`)
}

// wantTranscript takes a regular expression for each thing that values yields, with | between them.
func wantTranscript[T any](t *testing.T, values iter.Seq2[T, error], want string) {
	t.Helper()
	got := transcript(values)
	if !slices.EqualFunc(got, strings.Split(want, "|"), func(text, pattern string) bool { return sure(regexp.MatchString(pattern, text)) }) {
		t.Errorf("\n got %q\nwant %s", got, want)
	}
}

func TestLongStreams(t *testing.T) {
	type row struct {
		N    int
		Text string
	}
	rows := make([]row, sized(1000, 20000))
	for i := range rows {
		rows[i] = row{i, strings.Repeat("é", i%50+i%997/996*sized(100, 50000))}
	}
	var array, lines bytes.Buffer
	must(t, errors.Join(json.WriteArray(&array, slices.Values(rows), json.Config{}), json.WriteLines(&lines, slices.Values(rows), json.Config{})))
	if want := sure(stdjson.Marshal(rows)); array.String() != string(want)+"\n" || strings.Count(lines.String(), "\n") != len(rows) {
		t.Fatal("the output is wrong")
	}
	last := fmt.Appendf(nil, `"N":%d`, len(rows)-1)
	spoil := func(b *bytes.Buffer) []byte { return bytes.Replace(b.Bytes(), last, []byte(`"N":[]`), 1) }
	g, c := jsontest.New(1), json.Config{}
	for name, values := range map[string]iter.Seq2[row, error]{
		"array": json.ReadArray[row](bytes.NewReader(spoil(&array)), "", c), "strict": json.ReadArray[row](iotest.HalfReader(bytes.NewReader(spoil(&array))), "", json.Strict),
		"lines": json.ReadLines[row](inPieces(g, spoil(&lines)), c), "parallel": json.ReadLinesParallel[row](bytes.NewReader(spoil(&lines)), 3, c),
	} {
		text, i := array.Bytes(), 0
		if name == "lines" || name == "parallel" {
			text = lines.Bytes()
		}
		before := text[:bytes.Index(text, last)+len(`"N":`)]
		for got, err := range values {
			e, _ := err.(*json.DecodeError)
			if i < len(rows)-1 && (got != rows[i] || err != nil) || i == len(rows)-1 && (e == nil || e.Index != i || e.Offset != int64(len(before)) ||
				e.Line != 1+bytes.Count(before, []byte("\n")) || e.Column != 1+len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:]))) {
				t.Fatalf("%s: row %d is %v, %v", name, i, got.N, err)
			}
			i++
		}
		if i != len(rows) {
			t.Errorf("%s: %d rows", name, i)
		}
	}
}

func checkReadLines(t *testing.T, g *jsontest.Gen, text []byte) {
	limit := jsontest.Pick(g, 0, 1+g.IntN(100))
	c := json.Config{}.WithLimits(brisk.Limits{MaxBytes: limit}).WithRejectInvalidUTF8(false)
	got := transcript(json.ReadLines[any](inPieces(g, text), c))
	if parallel := transcript(json.ReadLinesParallel[any](inPieces(g, text), 2, c)); !slices.Equal(got, parallel) {
		t.Errorf("%#q\n     one %q\nparallel %q", text, got, parallel)
	}
	var want []string
	for i, line := range strings.Split(string(text), "\n") {
		var v any
		if line = strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\ufeff"); limit > 0 && len(line) > limit || strings.Trim(line, " \t\r") != "" && stdjson.Unmarshal([]byte(line), &v) != nil {
			want = append(want, fmt.Sprintf("error: json: line %d,", i+1))
		} else if strings.Trim(line, " \t\r") != "" {
			want = append(want, jsontest.Show(v))
		}
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%#q, at most %d\n got %q\nwant %q", text, limit, got, want)
	}
}

func TestReadLines(t *testing.T) {
	forSeeds(t, 300, func(_ *checker, g *jsontest.Gen) {
		text := []byte(jsontest.Pick(g, "", "\ufeff"))
		for range g.IntN(6) {
			doc := bytes.ReplaceAll(g.AnyDocument(), []byte("\n"), nil)
			text = append(append(text, jsontest.Pick(g, doc, doc, g.Damage(doc))...), jsontest.Pick(g, "\n", "\r\n", "\n \t\r\n\n", "")...)
		}
		checkReadLines(t, g, text)
	})
}

type stalled struct{}

func (stalled) Read([]byte) (int, error) { return 0, nil }

func TestReadersFail(t *testing.T) {
	for ending, want := range map[io.Reader]error{iotest.ErrReader(jsontest.ErrIO): jsontest.ErrIO, stalled{}: io.ErrNoProgress} {
		after := func(text string) io.Reader { return io.MultiReader(strings.NewReader(text), ending) }
		for _, values := range []iter.Seq2[int, error]{
			json.ReadLines[int](after("1\n2"), json.Config{}), json.ReadLinesParallel[int](after("1\n2"), 2, json.Config{}),
			json.ReadArray[int](after("[1,2"), "", json.Config{}), json.ReadArray[int](after("[1]"), "", json.Config{}),
		} {
			var errs []error
			for _, err := range values {
				errs = append(errs, err)
			}
			if !slices.Equal(errs, []error{nil, want}) {
				t.Errorf("got %v, want a value and then %v", errs, want)
			}
		}
	}
}

func TestWorkersEnd(t *testing.T) {
	before := runtime.NumGoroutine()
	for n, err := range json.ReadLinesParallel[int](&endless{unit: "1\n"}, sized(2, 4), json.Config{}) {
		if must(t, err); n == 1 {
			break
		}
	}
	func() {
		defer func() {
			if p := recover(); p != "called" {
				t.Errorf("recovered %v, want the method's panic", p)
			}
		}()
		transcript(json.ReadLinesParallel[neverCalled](strings.NewReader("1\n"), 2, json.Config{}))
	}()
	// A goroutine that has told its WaitGroup is counted for a moment more.
	for i := 0; runtime.NumGoroutine() > before; i++ {
		if time.Sleep(time.Millisecond); i == 5000 {
			t.Fatalf("%d goroutines, after %d", runtime.NumGoroutine(), before)
		}
	}
}

// pieceWriter notes the largest write, and fails once it has taken room bytes, if that is set.
type pieceWriter struct {
	bytes.Buffer
	largest, room, refused int
}

func (w *pieceWriter) Write(p []byte) (int, error) {
	if w.largest = max(w.largest, len(p)); w.room > 0 && w.Len()+len(p) > w.room {
		w.refused++
		return 0, jsontest.ErrIO
	}
	return w.Buffer.Write(p)
}

func TestWrite(t *testing.T) {
	forSeeds(t, 40, func(_ *checker, g *jsontest.Gen) {
		v := g.Value(g.Type())
		one := canonical(v)
		if one == nil || !(json.Config{}).WithRejectDuplicateKeys(true).Valid(one) {
			return
		}
		many := slices.Repeat([]any{v.Addr().Interface()}, 1+sized(70_000, 200_000)/len(one))
		var w pieceWriter
		if err := json.Write(&w, many); err != nil || w.String() != "["+strings.Repeat(string(one)+",", len(many)-1)+string(one)+"]\n" {
			t.Errorf("seed %d: %v, or wrong output", g.Seed, err)
		}
	})
	long := strings.Repeat("a\"é", sized(20_000, 500_000))
	v := struct {
		Text     string
		Bytes    []byte
		Fragment json.Fragment
		Numbers  []int
		Quoted   string `json:",string"`
	}{long, []byte(long), sure(json.NewFragment(sure(json.Marshal(long)))), make([]int, len(long)/4), long[:40_000]}
	var w pieceWriter
	if err := json.Write(&w, v); err != nil || w.String() != string(sure(json.Marshal(v)))+"\n" || w.largest > 512<<10 {
		t.Errorf("%v, wrong output, or a write of %d bytes", err, w.largest)
	}
}

func TestWritersFail(t *testing.T) {
	forever := func(yield func(string) bool) {
		for yield("some text") {
		}
	}
	for _, write := range []func(io.Writer) error{
		func(w io.Writer) error { return json.Write(w, make([]map[string]int, 100_000)) },
		func(w io.Writer) error { return json.WriteArray(w, forever, json.Config{}) },
		func(w io.Writer) error { return json.WriteLines(w, forever, json.Config{}) },
	} {
		w := pieceWriter{room: 70_000}
		if err := write(&w); err != jsontest.ErrIO || w.refused != 1 {
			t.Errorf("got %v after %d failed writes", err, w.refused)
		}
		wantJSON(t, json.Config{}, map[string]int{"a": 1}, `{"a":1}`)
	}
	var out bytes.Buffer
	wantError(t, json.WriteArray(&out, slices.Values([]float64{1, 2, math.NaN(), 3}), json.Config{}), "element 2", "NaN")
	must(t, json.WriteArray(&out, slices.Values([]int(nil)), json.Config{}))
	source := json.ReadLines[int](io.MultiReader(strings.NewReader("7\n"), iotest.ErrReader(jsontest.ErrIO)), json.Config{})
	if err := json.WriteArray2(&out, source, json.Config{}); err != jsontest.ErrIO || out.String() != "[1,2[]\n[7" {
		t.Errorf("got %q", &out)
	}
}

func TestStreamsHoldLittle(t *testing.T) {
	if testing.Short() {
		t.Skip("measures the heap")
	}
	const size = 8 << 20
	part := func(unit string) io.Reader {
		return io.LimitReader(&endless{unit: unit}, int64(size/len(unit)*len(unit)))
	}
	text := strings.NewReader
	before, most, n := heaptest.Live(), 0, 0
	doc := io.MultiReader(text(`{"`), part("name"), text(`":["`), part("text"), text(`"],`), part(" "), text(`"a":[`), part(`{"k":["value"]},`), text(`{}]}`))
	watched := readerFunc(func(p []byte) (int, error) {
		if n++; n%200 == 0 {
			most = max(most, heaptest.Live()-before)
		}
		return doc.Read(p)
	})
	if err := firstError(json.ReadArray[map[string][]string](watched, "/a", json.Config{})); err != nil || most > 1<<20 || n < 200 {
		t.Errorf("%v, or %d bytes live in %d reads", err, most, n)
	}
}

// Counting lines from the start of the window for each error would take minutes.
func TestManyErrorsAreLinear(t *testing.T) {
	n := sized(1000, 200_000)
	doc, errs := `[{"a":"`+strings.Repeat("x", 20*n)+`"}`+strings.Repeat(",1", n)+"]", 0
	for _, err := range json.ReadArray[struct{ A string }](strings.NewReader(doc), "", json.Config{}) {
		if e, ok := err.(*json.DecodeError); ok {
			if errs++; e.Column != len(doc)-2*(n-errs)-1 {
				t.Fatalf("error %d is %v", errs, err)
			}
		}
	}
	if errs != n {
		t.Errorf("%d errors", errs)
	}
}

// Even with shared blocks, only near neighbours share.
func TestKeptElementPinsLittle(t *testing.T) {
	if testing.Short() {
		t.Skip("measures the heap")
	}
	type row struct{ A, B []string }
	unit := `{"A":["` + strings.Repeat("x", 200) + `"],"B":["y","y","y"]},`
	doc := io.MultiReader(strings.NewReader("["), io.LimitReader(&endless{unit: unit}, int64(30_000*len(unit))), strings.NewReader("{}]"))
	before := heaptest.Live()
	var kept row
	for v, err := range json.ReadArray[row](doc, "", json.Fastest) {
		if must(t, err); v.A != nil {
			kept = v
		}
	}
	if live := heaptest.Live() - before; live > 200<<10 || len(kept.B) != 3 {
		t.Errorf("%+v keeps %d bytes alive", kept, live)
	}
}

func TestIteratorsRefuseBadUTF8(t *testing.T) {
	const zoe = "\"Zo\xeb\"" // in Windows-1252
	for name, read := range map[string]func(json.Config) iter.Seq2[string, error]{
		"lines": func(c json.Config) iter.Seq2[string, error] { return json.ReadLines[string](strings.NewReader(zoe), c) },
		"parallel": func(c json.Config) iter.Seq2[string, error] {
			return json.ReadLinesParallel[string](strings.NewReader(zoe), 2, c)
		},
		"array": func(c json.Config) iter.Seq2[string, error] {
			return json.ReadArray[string](strings.NewReader("["+zoe+"]"), "", c)
		},
	} {
		for _, err := range read(json.Fastest) {
			wantError(t, err, "UTF-8")
		}
		if got := maps.Collect(read(json.Config{}.WithRejectInvalidUTF8(false))); !maps.Equal(got, map[string]error{"Zo\ufffd": nil}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
