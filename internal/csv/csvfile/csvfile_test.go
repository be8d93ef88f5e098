package csvfile

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
)

// dump returns all that a Reader says about src.
func dump(src io.Reader, o ReadOptions) string {
	var b strings.Builder
	r := NewReader(src, o)
	names, err := r.Header()
	fmt.Fprintf(&b, "%q %v\n", names, err)
	for !r.Failed() {
		row, err := r.Next()
		if err != nil {
			fmt.Fprintln(&b, err)
			continue
		}
		fmt.Fprint(&b, row.Number, row.Line)
		for i, c := range row.Cells {
			fmt.Fprintf(&b, " %q %v", row.Bytes(i), c.Quoted)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// checkPaths holds the fast path to the slow one, which is all that a byte at a time reaches.
func checkPaths(t *testing.T, data []byte, flags uint16) {
	o := ReadOptions{ShortRows: flags&2 != 0, KeepGuard: flags&4 != 0, HeaderLine: int(flags >> 6 & 3), Quoting: Quoting(flags >> 8 & 3), NoHeader: flags>>10&7 == 7}
	if flags&1 != 0 {
		o.Charset = charmap.Windows1252
	}
	if flags&8 != 0 {
		o.Separator = ','
	}
	if flags&48 == 48 {
		o.Limits.MaxBytes, o.Limits.MaxElements = 20, 4
	}
	fast, slow := dump(bytes.NewReader(data), o), dump(iotest.OneByteReader(bytes.NewReader(data)), o)
	if fast != slow {
		t.Fatalf("%q with %+v:\nwhole:\n%s\na byte at a time:\n%s", data, o, fast, slow)
	}
}

var pieces = []string{
	",", ",", ",", "\n", "\n", "\r\n", "\r", `"`, `""`, `"a"`, `"a,""b"""`, "\"\r\n\"", " ", "\t", ";", "|", "a", "word",
	"é", "\u00a0", bom, "'", "=", "-", "+", "@", "1", "\x1a", "sep=", "＝", `\`, `="1"`, "NA", strings.Repeat("long ", 15),
}

func randomText(r *rand.Rand, most int) string {
	var b strings.Builder
	for range r.IntN(most + 1) {
		b.WriteString(pieces[r.IntN(len(pieces))])
	}
	return b.String()
}

func rounds(n int) int {
	if testing.Short() {
		return n / 50
	}
	return n
}

func TestPathsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range rounds(10000) {
		text := "a,b\n" + randomText(r, 30)
		if round%3 == 0 {
			text = strings.ReplaceAll(text, ",", "\t")
		}
		if round%500 == 0 {
			text += strings.Repeat(randomText(r, 6)+",\"x\r\ny\"\r\n5\" nail,\xff\n", 2000)
		}
		checkPaths(t, []byte(text[r.IntN(2)*4:]), uint16(r.Uint32()))
	}
}

func FuzzPathsAgree(f *testing.F) {
	f.Add([]byte("a,b\r\n\"1\"\"\", 2 \r,\n'=3,\"\n\"\n"), uint16(4))
	f.Add([]byte("\xff\xfea\x00;\x00b\x00\n\x00=\xd8\x00\xde;\x00\n\x00"), uint16(0))
	f.Add([]byte("sep=|\ntitle\n\na|b\n\xe9|\n"), uint16(193))
	f.Fuzz(checkPaths)
}

func TestWrittenRowsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range rounds(10000) {
		var file bytes.Buffer
		o := WriteOptions{rune(separators[r.IntN(4)]), r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(2) == 0, DoubledQuotes + Quoting(r.IntN(2)), []string{"NA"}[:r.IntN(2)]}
		w, _ := NewWriter(&file, o)
		names := make([]string, 1+r.IntN(3))
		for i := range names {
			names[i] = randomText(r, 2) + "n" + randomText(r, 2)
		}
		_ = w.Header(names)
		again := r.IntN(8) == 0 // the first row is the header again
		var want, got []*string // nil is blank
		for i := range 4 * len(names) {
			s := randomText(r, r.IntN(4))
			if again && i < len(names) {
				s = names[i]
			}
			switch want = append(want, &s); {
			case s != "":
				_ = w.Text(s)
			case r.IntN(2) == 0:
				w.EmptyText()
			default:
				want[i] = nil
				w.Blank()
			}
			if (i+1)%len(names) == 0 {
				_ = w.EndRow()
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		in := ReadOptions{KeepGuard: o.NoGuard, Quoting: o.Quoting, NullWords: o.NullWords}
		if len(names) == 1 { // which shows no separator
			in.Separator = o.Separator
		}
		reader := NewReader(bytes.NewReader(file.Bytes()), in)
		header, _ := reader.Header()
		row, err := reader.Next()
		for ; err == nil; row, err = reader.Next() {
			for i, c := range row.Cells {
				if got = append(got, nil); !c.Blank() {
					got[len(got)-1] = new(string(row.Bytes(i)))
				}
			}
		}
		if err != io.EOF || !reflect.DeepEqual(header, names) || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q with %+v and the names %q is read as\n%s", file.Bytes(), o, names, dump(&file, in))
		}
	}
}

func TestSeparatorWithoutKnownNames(t *testing.T) {
	for text, want := range map[string]string{
		"a;b\n1,5;2\n":                  `["a" "b"] <nil>`,
		"a\n1;2\n":                      `["a"] <nil>`,
		"name;price, EUR\nx;1\ny;2,5\n": `["name" "price, EUR"] <nil>`,
		"\"a,b\"\t\"c\"\n":              `["a,b" "c"] <nil>`,
		"a;b,c\n1;2,5\n":                `[] csv: row 1: the separator may be ',' or ';' (see Config.WithSeparator)`,
		";;\n\n":                        `[] EOF`,
	} {
		if got, _, _ := strings.Cut(dump(strings.NewReader(text), ReadOptions{}), "\n"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// A short row that was filled up would cost the header's width.
func TestShortRowsStayShort(t *testing.T) {
	r := NewReader(strings.NewReader(strings.Repeat("c,", 1000)+"z\na\n"), ReadOptions{ShortRows: true})
	row, err := r.Next()
	if err != nil || len(row.Cells) != 1 || !row.Cell(1000).Blank() || row.String(1000) != "" {
		t.Errorf("got %v, %v", row, err)
	}
}

func TestLookingAheadLeavesTheRow(t *testing.T) {
	r := NewReader(strings.NewReader("a,b\nfirst,row\n"+strings.Repeat("other,rows\n", 20000)), ReadOptions{})
	row, _ := r.Next()
	first := row.String(0)
	for range r.ahead(shortLook) {
	}
	if first != "first" {
		t.Errorf("the cell has become %q", first)
	}
	if row, _ = r.Next(); row.String(0) != "other" || row.Number != 3 {
		t.Errorf("the next row is %v", row)
	}
}
