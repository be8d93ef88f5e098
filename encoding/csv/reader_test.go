package csv_test

import (
	"bufio"
	"bytes"
	stdcsv "encoding/csv"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var scale = flag.Int("scale", 1, "run the random tests this many times as long")

func rounds(n int) int {
	if testing.Short() {
		return n / 50
	}
	return n * *scale
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

var pieces = []string{
	",", ",", "\n", "\r\n", "\r", `"`, `""`, " ", "\t", ";", "#", "a", "word", "é", "€", "\u00a0", "\u0085", "\u1680", "\u2003",
	"\u3000", "\v", "\f", "\xe2\x82", "\xff", "\x00", `\.`, "'", "=", "-", "+", "1", strings.Repeat("long ", 15),
}

func randomText(r *rand.Rand, most int) string {
	var b strings.Builder
	for range r.IntN(most + 1) {
		b.WriteString(pick(r, pieces...))
	}
	return b.String()
}

func randomRecords(r *rand.Rand, n int) [][]string {
	records, width := make([][]string, n), r.IntN(6)
	for i := range records {
		for range width + r.IntN(20)/19 {
			records[i] = append(records[i], pick(r, "", "plain", " 12", randomText(r, 4)))
		}
		if width > 0 && r.IntN(500) == 0 {
			records[i][0] = strings.Repeat(randomText(r, 4), r.IntN(5000))
		}
	}
	return records
}

func randomComma(r *rand.Rand) rune {
	if r.IntN(50) == 0 {
		return pick[rune](r, 0, '"', '\n', '\r', '\ufffd', -1, 0xd800, 0x110000)
	}
	return pick(r, ',', ',', ',', ',', ',', ',', ';', '\t', ' ', 'a', '€', '\u00a0')
}

func randomSource(r *rand.Rand, data []byte) jsontest.Reader {
	src := jsontest.Reader{Data: data, Eager: r.IntN(3) == 0, End: pick(r, nil, nil, nil, jsontest.ErrIO)}
	most := pick(r, 1, 10, 300, 1<<20, 1<<20, 1<<20)
	for left := len(data); left > 0; {
		p := jsontest.Packet{Size: r.IntN(most + 1)}
		if r.IntN(50) == 0 {
			p = jsontest.Packet{Err: pick(r, io.EOF, jsontest.ErrIO)}
		}
		src.Packets, left = append(src.Packets, p), left-p.Size
	}
	return src
}

func sameError(got, want error) bool {
	if _, ok := want.(*stdcsv.ParseError); ok {
		return reflect.DeepEqual(got, want) && errors.Unwrap(got) == errors.Unwrap(want)
	}
	return got == want
}

// places returns all that fieldPos says, and then what it panics with.
func places(fieldPos func(int) (int, int)) (all []any) {
	defer func() { all = append(all, recover()) }()
	for i := 0; ; i++ {
		line, column := fieldPos(i)
		all = append(all, line, column)
	}
}

// compareReaders reads data with both packages, in a way that seed decides.
func compareReaders(t *testing.T, data []byte, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	ourSource := randomSource(r, data)
	theirSource := ourSource
	var ourInput, theirInput io.Reader = &ourSource, &theirSource
	shared := r.IntN(4) == 0
	if shared {
		ourInput, theirInput = bufio.NewReader(ourInput), bufio.NewReader(theirInput)
	}
	ours, theirs := csv.NewReader(ourInput), stdcsv.NewReader(theirInput)
	configure := func() {
		theirs.Comma, theirs.Comment, theirs.FieldsPerRecord = randomComma(r), pick(r, 0, 0, 0, '#', '#', '€', randomComma(r)), pick(r, 0, 0, -1, 2)
		theirs.LazyQuotes, theirs.TrimLeadingSpace, theirs.ReuseRecord = r.IntN(3) == 0, r.IntN(3) == 0, r.IntN(2) == 0
		ours.Comma, ours.Comment, ours.FieldsPerRecord = theirs.Comma, theirs.Comment, theirs.FieldsPerRecord
		ours.LazyQuotes, ours.TrimLeadingSpace, ours.ReuseRecord = theirs.LazyQuotes, theirs.TrimLeadingSpace, theirs.ReuseRecord
	}
	configure()
	var kept, wanted [][]string
	deep := len(data) < 2000
	for ends := 0; ends < 3; {
		if r.IntN(len(data)/4+30) == 0 {
			got, gotErr := ours.ReadAll()
			if want, err := theirs.ReadAll(); !reflect.DeepEqual(got, want) || !sameError(gotErr, err) {
				t.Fatalf("seed %d, %.300q: ReadAll gives %.99q, %v; want %.99q, %v", seed, data, got, gotErr, want, err)
			}
		}
		got, gotErr := ours.Read()
		want, err := theirs.Read()
		if !slices.Equal(got, want) || (got == nil) != (want == nil) || !sameError(gotErr, err) {
			t.Fatalf("seed %d, %.300q: got %#v, %v; want %#v, %v", seed, data, got, gotErr, want, err)
		}
		gotState := []any{ours.InputOffset(), ours.FieldsPerRecord, ourSource.Waits}
		wantState := []any{theirs.InputOffset(), theirs.FieldsPerRecord, theirSource.Waits}
		if deep || r.IntN(20) == 0 {
			gotState, wantState = append(gotState, places(ours.FieldPos)...), append(wantState, places(theirs.FieldPos)...)
		}
		if !slices.Equal(gotState, wantState) {
			t.Fatalf("seed %d, %.300q: after %.99q the offset, count, waits and places are %v, want %v", seed, data, got, gotState, wantState)
		}
		if ours.ReuseRecord {
			got, want = slices.Clone(got), slices.Clone(want)
		}
		kept, wanted = append(kept, got), append(wanted, want)
		if _, malformed := err.(*stdcsv.ParseError); err != nil && !malformed {
			ends++
		}
		if r.IntN(len(data)/4+10) == 0 {
			configure()
		}
		if shared && r.IntN(5) == 0 { // the caller's buffer is the caller's to read from
			got, _ := ourInput.(*bufio.Reader).ReadByte()
			if want, _ := theirInput.(*bufio.Reader).ReadByte(); got != want {
				t.Fatalf("seed %d, %.300q: the buffer is left at %q, want %q", seed, data, got, want)
			}
		}
	}
	if !reflect.DeepEqual(kept, wanted) {
		t.Fatalf("seed %d, %.300q: a record has changed since it was read", seed, data)
	}
}

func TestReaderMatchesStandard(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range rounds(8000) {
		if round%2 == 0 {
			compareReaders(t, []byte(randomText(r, 30)), r.Uint64())
			continue
		}
		var file bytes.Buffer
		w, n := stdcsv.NewWriter(&file), r.IntN(8)
		if w.UseCRLF = r.IntN(2) == 0; round%400 == 199 {
			n = 3000
		}
		_ = w.WriteAll(randomRecords(r, n))
		data := file.Bytes()
		for range r.IntN(3) * (1 + n/100) {
			data = slices.Insert(data, r.IntN(len(data)+1), []byte(pick(r, pieces...))...)
		}
		compareReaders(t, data, r.Uint64())
	}
}

func FuzzReader(f *testing.F) {
	for seed := range uint64(8) {
		f.Add([]byte("a,b\r\n\"c\"\"\",\" d\r\n\"\n\n#e\n f, \"g\"\nh\"i,\"j\"k\n€,\"l\r"), seed)
	}
	f.Fuzz(compareReaders)
}

func TestAPIMatchesStandard(t *testing.T) {
	for _, pair := range [][2]any{{&csv.Reader{}, &stdcsv.Reader{}}, {&csv.Writer{}, &stdcsv.Writer{}}} {
		ours, theirs := reflect.ValueOf(pair[0]), reflect.ValueOf(pair[1])
		for want := range theirs.Type().Elem().Fields() {
			if got, _ := ours.Type().Elem().FieldByName(want.Name); want.IsExported() && got.Type != want.Type {
				t.Errorf("%v: the field %s is a %v", ours.Type(), want.Name, got.Type)
			}
		}
		for method, want := range theirs.Methods() {
			if got := ours.MethodByName(method.Name); !got.IsValid() || got.Type() != want.Type() {
				t.Errorf("%v: the method %s differs", ours.Type(), method.Name)
			}
		}
	}
}
