package csv_test

import (
	"bytes"
	stdcsv "encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

type Extra struct {
	Remark string
	Rank   int16
}

// A shout is written in capitals, and can't be empty.
type shout string

var errShout = errors.New("not a shout")

func (s shout) MarshalText() ([]byte, error) {
	if s == "fail" {
		return nil, errShout
	}
	return []byte(strings.ToUpper(string(s))), nil
}

func (s *shout) UnmarshalText(text []byte) error {
	if *s = shout(bytes.ToLower(text)); len(text) == 0 || string(text) != strings.ToUpper(string(text)) {
		return errShout
	}
	return nil
}

// An everything has a field of each kind and form.
type everything struct {
	Text     string `csv:"=one's text; in €"`
	Maybe    *string
	I8       int8
	I32      *int32
	I64      int64 `csv:",omitempty"`
	U16      uint16
	U64      uint64
	F32      float32
	F64      float64 `json:",omitzero"`
	Fixed    float64 `brisk:"precision=2"`
	Flag     bool
	When     time.Time
	Day      *time.Time    `brisk:"layout=Jan _2, 2006"`
	Unix     time.Time     `brisk:"unixmilli"`
	Wait     time.Duration `brisk:"duration=string"`
	Span     time.Duration `csv:"Seconds" brisk:"duration=s"`
	Nanos    time.Duration
	Data     []byte
	Number   json.Number
	Addr     netip.Addr
	Big      *big.Int
	Shout    shout
	Optional brisk.Optional[string]
	Patch    brisk.Optional[int] `csv:",omitzero"`
	*Extra
	Skipped func() `csv:"-"`
}

func validText(r *rand.Rand) string { return strings.ToValidUTF8(randomText(r, r.IntN(5)), "@") }

func randomEverything(r *rand.Rand) everything {
	bits := func() uint64 { return r.Uint64() >> r.IntN(65) }
	signed := func() int64 { return int64(bits()) * pick[int64](r, 1, -1) }
	v := everything{
		Text: validText(r), Maybe: pick(r, nil, new(validText(r))),
		I8: int8(bits()), I32: pick(r, nil, new(int32(signed()))), I64: signed(), U16: uint16(bits()), U64: bits(),
		F32:   pick(r, r.Float32(), math.MaxFloat32, float32(math.Inf(-1)), 1e-40),
		F64:   pick(r, 0, 1.234, math.Inf(1), r.NormFloat64(), math.Float64frombits(r.Uint64()&^(1<<52))),
		Fixed: float64(r.IntN(1e6)-5e5) / 100, Flag: r.IntN(2) == 0,
		When: time.Unix(r.Int64N(1e11)-5e10, r.Int64N(1e9)).UTC(), Day: pick(r, nil, new(time.Unix(r.Int64N(1e5)*86400, 0).UTC())),
		Unix: time.UnixMilli(signed() >> 8).UTC(), Wait: time.Duration(signed()), Span: time.Duration(signed()), Nanos: time.Duration(signed()),
		Data: pick(r, nil, []byte{}, []byte{0xfb, 0xa7, 1}, []byte(randomText(r, 3))), Number: pick[json.Number](r, "", "-1.50", "1e+400", "-0"),
		Addr: pick(r, netip.Addr{}, netip.IPv6Loopback()), Big: pick(r, nil, big.NewInt(signed()|1)), Shout: pick[shout](r, "", " hey", "=a1"),
		Optional: pick(r, brisk.Null[string](), brisk.Some(validText(r))), Patch: pick(r, brisk.Optional[int]{}, brisk.Some(0)),
	}
	if r.IntN(2) == 0 {
		v.Extra = &Extra{validText(r), int16(bits())}
	}
	return v
}

func written[T any](t *testing.T, c csv.Config, values ...T) string {
	t.Helper()
	var file strings.Builder
	if err := csv.WriteRows(&file, slices.Values(values), c); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func roundTrip[T any](t *testing.T, c csv.Config, values ...T) {
	t.Helper()
	wantRows(t, written(t, c, values...), c, values...)
}

func TestRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range rounds(400) {
		guard := r.IntN(2) == 0
		c := csv.Config{}.WithFormulaGuard(guard).WithSeparator(pick(r, 0, ';', '\t', ':', '=')).
			WithCRLF(r.IntN(2) == 0).WithBOM(r.IntN(2) == 0).WithLatin1(r.IntN(4) == 0).WithSeparateStrings(r.IntN(4) == 0)
		if r.IntN(3) == 0 {
			c = c.WithNumberFormat(',', '.')
		}
		c = c.WithQuoting(pick(r, csv.UsualQuotes, csv.DoubledQuotes, csv.BackslashQuotes))
		values := []everything{randomEverything(r), randomEverything(r), randomEverything(r)}
		roundTrip(t, c, values...)
		roundTrip(t, c, &values[0], &values[1])
	}
}

func TestRoundTripOfEmptyRows(t *testing.T) {
	type pair struct{ A, B *string }
	type single struct{ A *string }
	type text struct{ A string }
	type numbers struct{ A, B *int }
	type required struct {
		A string `brisk:"required"`
	}
	var c csv.Config
	empty := new("")
	roundTrip(t, c, pair{}, pair{empty, nil}, pair{nil, empty}, pair{empty, empty})
	roundTrip(t, c, single{}, single{empty}, single{new(" ")})
	roundTrip(t, c, text{}, text{"\x1a"}, text{";"}, text{"\ufeff"}, text{"sep=,"})
	roundTrip(t, c, required{})
	if got := written(t, c, numbers{}); got != "A,B\n\"\",\n" {
		t.Errorf("got %q", got)
	}
	wantRows(t, "A,B\n\"\",\n,\n\"\",\"\"\n", c, numbers{}, numbers{})
}

// The file was written once, and must be read the same for ever.
func TestGolden(t *testing.T) {
	when := time.Date(2024, 3, 1, 12, 30, 0, 5e8, time.UTC)
	values := []everything{{
		" a \"b\"\r\n", new(""), -128, new(int32(7)), math.MinInt64, 65535, math.MaxUint64, 0.1, 1e21, 2.5, true,
		when, new(when.Truncate(24 * time.Hour)), when, -90 * time.Minute, 1500 * time.Millisecond, 12, []byte{0xfb, 0xa7, 1}, "-1.50",
		netip.IPv6Loopback(), big.NewInt(-5), "=a1", brisk.Some("'@x"), brisk.Some(0), &Extra{"é", -1}, nil,
	}, {Optional: brisk.Null[string]()}}
	golden, err := os.ReadFile("testdata/everything.csv")
	if got := written(t, csv.Config{}, values...); err != nil || got != string(golden) {
		t.Errorf("got\n%s%v", got, err)
	}
	wantRows(t, string(golden), csv.Config{}.WithFormulaGuardRemoval(true), values...)
	wantRows(t, string(golden), csv.Config{}, values...)
}

func TestFormulaGuard(t *testing.T) {
	type row struct{ S string }
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+A1": "'+A1", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t=1", "\r=1": "'\r=1", " =1": "' =1",
		"＝1": "'＝1", "'=1": "''=1", "-E1": "'-E1", "-1e2+A1": "'-1e2+A1",
		"-5": "-5", "+1.5e-3": "+1.5e-3", "-": "-", "'tis": "'tis", "a=b": "a=b",
	} {
		file := written(t, csv.Config{}, row{text})
		if records, err := stdcsv.NewReader(strings.NewReader(file)).ReadAll(); err != nil || records[1][0] != want {
			t.Errorf("%q is written as %q, want %q", text, file, want)
		}
		wantRows(t, file, csv.Config{}, row{text})
		wantRows(t, file, csv.Config{}.WithFormulaGuardRemoval(false), row{want})
		wantRows(t, file, csv.Config{}.WithFormulaGuard(false), row{want})
		wantRows(t, file, csv.Config{}.WithFormulaGuardRemoval(true).WithFormulaGuard(false), row{text})
	}
	type contact struct{ Phone, Handle string }
	roundTrip(t, csv.Config{}, contact{"+44 20 7946 0000", "@ida"}, contact{`="007"`, "'"})
	wantRows(t, "phone,handle\n=\"0123\",\"=\"\"007\"\"\"\n=\"\",=\"a\"&\"b\"\n", csv.Config{}, contact{"0123", "007"}, contact{"", `="a"&"b"`})
}

// checkNumber holds the cells that strconv and ReadRows both take to the same value.
func checkNumber(t *testing.T, cell string) {
	if strings.ContainsAny(cell, "\"\r\n") {
		return
	}
	file := "a,n\n1,\"" + cell + "\"\n"
	compare := func(got any, errs []error, want any, err error) {
		if err == nil && fmt.Sprint(got) != fmt.Sprintf("[{%v}]", want) || errors.Is(err, strconv.ErrRange) && errs == nil {
			t.Fatalf("%q: got %v, %v; want %v, %v", cell, got, errs, want, err)
		}
	}
	i8, errs := collect[struct{ N int8 }](strings.NewReader(file), csv.Config{})
	i, err := strconv.ParseInt(cell, 10, 8)
	compare(i8, errs, i, err)
	i64, errs := collect[struct{ N int64 }](strings.NewReader(file), csv.Config{})
	i, err = strconv.ParseInt(cell, 10, 64)
	compare(i64, errs, i, err)
	u64, errs := collect[struct{ N uint64 }](strings.NewReader(file), csv.Config{})
	u, err := strconv.ParseUint(cell, 10, 64)
	compare(u64, errs, u, err)
	if strings.ContainsAny(cell, "xX_") {
		return
	}
	f64, errs := collect[struct{ N float64 }](strings.NewReader(file), csv.Config{})
	f, err := strconv.ParseFloat(cell, 64)
	compare(f64, errs, f, err)
	f32, errs := collect[struct{ N float32 }](strings.NewReader(file), csv.Config{})
	f, err = strconv.ParseFloat(cell, 32)
	compare(f32, errs, float32(f), err)
}

func TestNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range rounds(1500) {
		var cell string
		for range 1 + r.IntN(4) {
			cell += pick(r, "-", "+", "0", "1", "127", "128", ".", "e", "E-", "39", "inf", "NaN", "9223372036854775807",
				"9223372036854775808", "18446744073709551615", "18446744073709551616")
		}
		checkNumber(t, cell)
	}
	wantError[struct{ N uint8 }](t, "n\n-1\n", csv.Config{}, `expected a whole number from 0 to 255, found "-1"`)
	wantError[struct{ N int16 }](t, "n\n1.5\n", csv.Config{}, `expected a whole number, found "1.5"`)
	wantRows(t, "n\n−5\n", csv.Config{}, struct{ N int }{-5})
}

func FuzzNumber(f *testing.F) {
	f.Add("-012.50e+3")
	f.Add("18446744073709551615")
	f.Fuzz(checkNumber)
}

// FuzzRows checks that whatever is read from a file is also written, and read again the same.
func FuzzRows(f *testing.F) {
	golden, _ := os.ReadFile("testdata/everything.csv")
	f.Add(string(golden))
	f.Add("maybe;f64;when;seconds\n\"\";1.234;2024/1/2 3:04 +0100;1e-3\n=1;2.5;;\n")
	f.Fuzz(func(t *testing.T, file string) {
		c := csv.Config{}.WithFormulaGuardRemoval(true)
		values, _ := collect[everything](strings.NewReader(file), c)
		var first strings.Builder
		if err := csv.WriteRows(&first, slices.Values(values), c); err != nil {
			if !strings.Contains(err.Error(), "RFC 3339") && !errors.Is(err, errShout) {
				t.Fatal(err)
			}
			return
		}
		again, errs := collect[everything](strings.NewReader(first.String()), c)
		if second := written(t, c, again...); errs != nil || second != first.String() {
			t.Fatalf("%q became %q, %v", first.String(), second, errs)
		}
	})
}

func TestEmptyCells(t *testing.T) {
	type row struct {
		ID      int `brisk:"required"`
		N       int
		Shout   *shout
		Null    brisk.Optional[int]
		Missing brisk.Optional[int]
	}
	wantRows(t, "id,n,shout,null\n1,,,\n2,\"\",\"\",\"\"\n", csv.Config{}, row{ID: 1, Null: brisk.Null[int]()}, row{ID: 2, Null: brisk.Null[int]()})
	type texts struct{ A, B *string }
	wantRows(t, "a,b\n\"x\",\"\"\n", csv.Config{}, texts{new("x"), new("")})
	wantRows(t, "\"a\",\"b\"\n\"x\",\"\"\n", csv.Config{}, texts{new("x"), nil})
	wantError[row](t, "id,n\n,1\n", csv.Config{}, `row 2, column 1 ("id"): a value is required`)
	wantError[row](t, "n,null\n1,1\n", csv.Config{}, `row 1: the header lacks the required column "ID"`)
	wantError[row](t, "", csv.Config{}, `the file is empty: it has no header with the required column "ID"`)
}

func TestNamesThatFoldAlike(t *testing.T) {
	type row struct {
		A int `csv:"user_id"`
		B int `csv:"userId"`
	}
	wantRows(t, "USERID,user_id\n1,2\n", csv.Config{}, row{2, 1})
	wantError[row](t, "User ID\n1\n", csv.Config{}, `may mean "user_id" or "userId"`)
}

func TestLocation(t *testing.T) {
	type row struct {
		At     time.Time
		Layout time.Time `brisk:"layout=DateTime"`
	}
	east := time.FixedZone("east", 7200)
	c, noon := csv.Config{}.WithLocation(east), time.Date(2024, 1, 2, 12, 0, 0, 0, east)
	wantRows(t, "at,layout\n2024-01-02 12:00,2024-01-02 12:00:00\n", c, row{noon, noon})
	if got := written(t, c, row{noon.UTC(), noon.UTC()}); got != "At,Layout\n2024-01-02T10:00:00Z,2024-01-02 12:00:00\n" {
		t.Errorf("got %q", got)
	}
}

func TestZoneWithSeconds(t *testing.T) {
	type row struct{ At time.Time }
	old := time.Date(1900, 1, 1, 12, 0, 0, 0, time.FixedZone("AMT", 1172))
	wantRows(t, written(t, csv.Config{}, row{old}), csv.Config{}, row{old.UTC()})
}

func TestMask(t *testing.T) {
	mask, _ := brisk.NewMask[sale]("cost,full_name")
	c := csv.Config{}.WithMask(mask)
	if got := written(t, c, &sales[0]); got != "full_name,price\nZoë €,1234.5\n" {
		t.Errorf("got %q", got)
	}
	wantRows(t, clean, c, sale{FullName: "Zoë €", Price: 1234.5}, sale{FullName: `Lee, "Al"`, Price: 0.25})
	if err := csv.WriteRows(io.Discard, slices.Values(sales), c.WithMask(nil)); err == nil {
		t.Error("a nil mask is taken")
	}
	if err := csv.WriteRows(io.Discard, slices.Values([]Extra{}), c); err == nil {
		t.Error("a mask for another type is taken")
	}
}

func TestLoopGoesOnAfterABadRow(t *testing.T) {
	type row struct {
		N int
		S shout
	}
	var got []string
	src := io.MultiReader(strings.NewReader("n,s\n1,A\nx,B\n\n3,c\n4\n5,\xff\n6,F\n7,CUT"), iotest.ErrReader(jsontest.ErrIO))
	for v, err := range csv.ReadRows[row](src, csv.Config{}) {
		place := 0
		if e, ok := err.(*csv.DecodeError); ok {
			place = e.Row
		}
		got = append(got, fmt.Sprint(v, place, errors.Is(err, errShout), errors.Is(err, csv.ErrFieldCount), err == jsontest.ErrIO))
	}
	want := []string{
		"{1 a} 0 false false false", "{0 } 3 false false false", "{0 } 5 true false false", "{0 } 6 false true false",
		"{0 } 7 false false false", "{6 f} 0 false false false", "{0 } 0 false false true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRowsComeAsTheyArrive(t *testing.T) {
	src := jsontest.Reader{Data: []byte("rank\n1\n2\n3\n"), Packets: []jsontest.Packet{{Size: 7}, {Size: 2}, {Size: 2}}}
	for row, err := range csv.ReadRows[Extra](&src, csv.Config{}) {
		if err != nil || src.Waits != int(row.Rank) {
			t.Fatalf("got %v, %v after %d waits", row, err, src.Waits)
		}
		if row.Rank == 2 {
			return
		}
	}
	t.Error("too few rows")
}

func TestWriteErrors(t *testing.T) {
	type row struct {
		S     string
		Shout shout
		T     time.Time
		N     json.Number
	}
	for want, bad := range map[string]*row{
		`csv: value 1, column "S": the text is not valid UTF-8`: {S: "\xff"},
		`csv: value 1, column "Shout": not a shout`:             {S: "x", Shout: "fail"},
		`csv: value 1, column "T": RFC 3339 can't hold`:         {T: time.Unix(1e12, 0)},
		`csv: value 1, column "N": "=1" is not a number`:        {N: "=1"},
		"csv: value 1 is nil":                                   nil,
	} {
		var file strings.Builder
		err := csv.WriteRows(&file, slices.Values([]*row{{S: "a"}, bad, {S: "b"}}), csv.Config{})
		if err == nil || !strings.HasPrefix(err.Error(), want) || file.String() != "S,Shout,T,N\na,,0001-01-01T00:00:00Z,\n" {
			t.Errorf("got %q, %v; want %s", file.String(), err, want)
		}
	}
	forever := func(yield func(Extra) bool) {
		for yield(Extra{Remark: "more"}) {
		}
	}
	if err := csv.WriteRows(&disk{size: 50000}, forever, csv.Config{}); err != jsontest.ErrIO {
		t.Errorf("got %v", err)
	}
}

func TestMisuse(t *testing.T) {
	type hidden struct{ A int }
	type nested struct {
		List  []int
		Inner Extra
		*hidden
	}
	type badTag struct {
		A int `brisk:"precision=2"`
	}
	err := csv.Prewarm(sale{}, (*everything)(nil), nested{}, badTag{}, 5, struct{}{}, nil)
	for _, want := range []string{"field List", "field Inner", "field A", "bad brisk tag", "not int", "no field", "argument 7"} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "\n") != 6 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, errs := collect[badTag](strings.NewReader("a\n1\n"), csv.Config{}); len(errs) != 1 {
		t.Errorf("got %v", errs)
	}
	var c csv.Config
	for i, c := range []csv.Config{c.WithSeparator('"'), c.WithSeparator('€'), c.WithSeparator(-1), c.WithNumberFormat(',', ','), c.WithNumberFormat(0, ','),
		c.WithQuoting(9)} {
		_, errs := collect[sale](strings.NewReader(clean), c)
		if err := csv.WriteRows(io.Discard, slices.Values(sales), c); err == nil || len(errs) != 1 || errs[0].Error() != err.Error() {
			t.Errorf("config %d: got %v and %v", i, errs, err)
		}
	}
}

func TestRowsOutliveTheReader(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	values := make([]everything, rounds(2000))
	for i := range values {
		values[i] = randomEverything(r)
	}
	c := csv.Config{}.WithFormulaGuardRemoval(true)
	file := []byte(written(t, c, values...))
	got, errs := collect[everything](bytes.NewReader(file), c)
	clear(file)
	runtime.GC()
	if errs != nil || !reflect.DeepEqual(got, values) {
		t.Errorf("the rows differ: %v", errs)
	}
}

func TestWriteRows2(t *testing.T) {
	type row struct{ N int }
	var c csv.Config
	var out strings.Builder
	if err := csv.WriteRows2(&out, csv.ReadRows[row](strings.NewReader("n\n01\n2\n"), c), c); err != nil || out.String() != "N\n1\n2\n" {
		t.Errorf("got %q, %v", &out, err)
	}
	out.Reset()
	err := csv.WriteRows2(&out, func(yield func(*row, error) bool) {
		if yield(&row{1}, nil) && yield(nil, errShout) {
			t.Error("the source goes on after its error")
		}
	}, c)
	if err != errShout || out.String() != "N\n1\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}

// A level calls itself zero when it is negative, and a depth does so through a pointer.
type (
	level int
	depth int
)

func (l level) IsZero() bool  { return l < 0 }
func (d *depth) IsZero() bool { return *d < 0 }

func TestOmission(t *testing.T) {
	type Inner struct {
		N int `csv:"n,omitempty"`
	}
	type row struct {
		ID    int
		L     level      `csv:"l,omitzero"`
		D     depth      `csv:"d,omitzero"`
		P     *level     `csv:"p,omitzero"`
		Empty level      `csv:"e,omitempty"`
		Must  level      `csv:"m,omitzero" brisk:"required"`
		When  time.Time  `csv:"w,omitempty"`
		Since *time.Time `csv:"s,omitzero"`
		*Inner
	}
	got := written(t, csv.Config{},
		row{1, -1, -1, new(level(-1)), -1, -1, time.Time{}.Local(), new(time.Time), &Inner{}},
		row{2, 0, 0, new(level(0)), 0, 0, time.Time{}, nil, &Inner{7}})
	if want := "ID,l,d,p,e,m,w,s,n\n1,,,,-1,-1,,,\n2,0,0,0,,0,,,7\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
