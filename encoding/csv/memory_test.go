package csv_test

import (
	stdcsv "encoding/csv"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// These tests count what reading and writing keep alive, and what they allocate.

// held returns how many bytes the result of build keeps alive. It counts what letting go frees,
// which leaves out whatever the runtime has allocated meanwhile.
func held(build func() any) int {
	kept := build()
	holding := heaptest.Live()
	runtime.KeepAlive(kept)
	return holding - heaptest.Live()
}

type recordReader interface {
	Read() ([]string, error)
	ReadAll() ([][]string, error)
}

func TestKeptPartsHoldNoMoreThanStandard(t *testing.T) {
	const rows, every = 10000, 10
	some := func(part func([]string, error) any) func(recordReader) any {
		return func(r recordReader) any {
			kept := make([]any, 0, rows/every)
			for i := range rows {
				if record, err := r.Read(); i%every == 0 {
					kept = append(kept, part(record, err))
				}
			}
			return kept
		}
	}
	parts := map[string]func(recordReader) any{
		"records":      some(func(record []string, _ error) any { return record }),
		"first fields": some(func(record []string, _ error) any { return record[0] }),
		"last fields":  some(func(record []string, _ error) any { return record[len(record)-1] }),
		"errors":       some(func(_ []string, err error) any { return err }),
		"some of all": func(r recordReader) any {
			all, _ := r.ReadAll()
			kept := make([][]string, rows/every)
			for i := 0; i < len(all); i += every {
				kept[i/every] = all[i]
			}
			return kept
		},
	}
	for _, line := range []string{"%d,Ada Lovelace,\"London, England\",1299.50\n", "%d" + strings.Repeat(`,""`, 40) + "\r\n", "%d,a\"b\n"} {
		var file strings.Builder
		for i := range rows {
			fmt.Fprintf(&file, line, i)
		}
		for name, part := range parts {
			for _, reuse := range []bool{false, true} {
				got := held(func() any {
					r := csv.NewReader(strings.NewReader(file.String()))
					r.ReuseRecord = reuse
					return part(r)
				})
				want := held(func() any {
					r := stdcsv.NewReader(strings.NewReader(file.String()))
					r.ReuseRecord = reuse
					return part(r)
				})
				if got <= 0 || got > want+want/4 {
					t.Errorf("%s of %.20q, with ReuseRecord %v, hold %d bytes; the standard package's hold %d", name, line, reuse, got, want)
				}
			}
		}
	}
}

func TestRecordsAreCollectedOneByOne(t *testing.T) {
	r := csv.NewReader(strings.NewReader(strings.Repeat("a field that is not tiny,another\n", 100)))
	var kept [][]string
	var slices []weak.Pointer[string]
	var texts []weak.Pointer[byte]
	for i := range 50 {
		record, _ := r.Read()
		if i%2 == 0 {
			runtime.SetFinalizer(&record[0], func(*string) {}) // which panics within a shared block
			kept = append(kept, record)
		} else {
			slices, texts = append(slices, weak.Make(&record[0])), append(texts, weak.Make(unsafe.StringData(record[0])))
		}
	}
	runtime.GC()
	for i := range slices {
		if slices[i].Value() != nil || texts[i].Value() != nil {
			t.Errorf("record %d is still alive", 2*i+1)
		}
	}
	runtime.KeepAlive(kept)
	runtime.KeepAlive(r)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestWaitingHoldsNothingOfALargeRow(t *testing.T) {
	type row struct {
		A string
		B float64
		C []byte
	}
	const large, little = 4 << 20, 600 << 10
	check := func(what string, before int) {
		if live := heaptest.Live() - before; live > little {
			t.Errorf("%s holds %d bytes", what, live)
		}
	}
	for name, line := range map[string]string{
		"a long cell":   strings.Repeat("x", large) + ",1,\n",
		"many lines":    `"` + strings.Repeat("x\n", large/2) + "\",1,\n",
		"a long number": "x,+1." + strings.Repeat("0", large) + ",\n",
		"many cells":    "x,1," + strings.Repeat(",", 200_000) + "\nx,1,\n",
	} {
		file := "A,B,C\n" + line
		before := heaptest.Live()
		waiting := func(what string) io.Reader {
			return io.MultiReader(strings.NewReader(file), readerFunc(func([]byte) (int, error) {
				check(what+" after "+name, before)
				return 0, io.EOF
			}))
		}
		r := csv.NewReader(waiting("a Reader"))
		r.FieldsPerRecord = -1
		for _, err := r.Read(); err != io.EOF; _, err = r.Read() {
		}
		for _, err := range csv.ReadRows[row](waiting("ReadRows"), csv.Config{}) {
			if err != nil {
				t.Error(name, err)
			}
		}
		runtime.KeepAlive(file)
	}

	before := heaptest.Live()
	w := csv.NewWriter(io.Discard)
	_ = w.Write([]string{strings.Repeat("x", large)})
	check("a Writer", before)
	runtime.KeepAlive(w)
	_ = csv.WriteRows(io.Discard, func(yield func(*row) bool) {
		yield(&row{A: strings.Repeat("x", large), C: make([]byte, large)})
		check("WriteRows", before)
	}, csv.Config{})
}

func TestAllocationsOfAReader(t *testing.T) {
	r := csv.NewReader(strings.NewReader(strings.Repeat(`1042,"London, England","a ""quoted"" word",true`+"\n", 2000)))
	for want, reuse := range map[float64]bool{1: true, 2: false} {
		r.ReuseRecord = reuse
		if got := testing.AllocsPerRun(900, func() { _, _ = r.Read() }); got != want {
			t.Errorf("with ReuseRecord %v a record takes %v allocations, want %v", reuse, got, want)
		}
	}
}

func TestABadTimeCostsLittle(t *testing.T) {
	type row struct{ T time.Time }
	for _, cell := range []string{"x", "2024-13-45", "31 Foo 2024 25:61:00 +0100", "01/02/2024"} {
		const rows, most = 1000, 1000
		file := "T\n" + strings.Repeat(cell+"\n", rows)
		size := heaptest.Allocated(func() {
			for _, err := range csv.ReadRows[row](strings.NewReader(file), csv.Config{}) {
				if err == nil {
					t.Fatalf("%q is taken for a time", cell)
				}
			}
		})
		if size/rows > most { // each layout that is tried in vain allocates an error
			t.Errorf("%q allocates %d bytes", cell, size/rows)
		}
	}
}

func TestTimesThatLeaveNoDoubt(t *testing.T) {
	type row struct{ T time.Time }
	clocks := []string{"", " 3:04 PM", " 3:04:05 PM", " 15:04:05 UTC"}
	for _, clock := range []string{" 15:04:05", "T15:04:05.000", " 15:04:05,000", " 15:04", "T15:04"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", "  Z0700"} {
			clocks = append(clocks, clock+zone)
		}
	}
	for _, date := range []string{"2006-1-2", "2006/01/02", "2 Jan 2006", "02-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
		for _, clock := range clocks {
			for _, when := range []time.Time{
				time.Date(2024, 5, 3, 4, 5, 6, 7e8, time.UTC),
				time.Date(1999, 10, 31, 23, 59, 59, 0, time.FixedZone("", -7*3600)),
			} {
				cell := when.Format(date + clock)
				want, _ := time.Parse(date+clock, cell)
				got, errs := collect[row](strings.NewReader("T\n\""+cell+"\"\n"), csv.Config{})
				if len(errs) > 0 || !got[0].T.Equal(want) {
					t.Errorf("%q: got %v, %v; want %v", cell, got, errs, want)
				}
			}
		}
	}
}
