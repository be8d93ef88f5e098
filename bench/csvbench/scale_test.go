package csvbench

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"
	"testing"

	"github.com/brisk-go/brisk/encoding/csv"
)

// streams returns each operation on a file that has t's rows the given number of times,
// and is never whole in memory. It calls step after each time.
func (t *table[T]) streams() map[string]func(times int, step func()) error {
	values, records := t.values(), t.records()
	header := bytes.IndexByte(t.file, '\n') + 1
	open := func(times int) io.Reader {
		parts := []io.Reader{bytes.NewReader(t.file[:header])}
		for range times {
			parts = append(parts, bytes.NewReader(t.file[header:]))
		}
		return io.MultiReader(parts...)
	}
	counter := func(step func()) func() {
		n := 0
		return func() {
			if n++; n%t.count == 0 {
				step()
			}
		}
	}
	return map[string]func(int, func()) error{
		"read": func(times int, step func()) error {
			count := counter(step)
			return drain(csv.NewReader(open(times)).Read, func(*[]string) { count() })
		},
		"read-typed": func(times int, step func()) error {
			count := counter(step)
			for _, err := range csv.ReadRows[T](open(times), csv.Config{}) {
				if count(); err != nil {
					return err
				}
			}
			return nil
		},
		"write": func(times int, step func()) (err error) {
			for w := csv.NewWriter(io.Discard); times > 0 && err == nil; times-- {
				step()
				err = w.WriteAll(records)
			}
			return err
		},
		"write-typed": func(times int, step func()) error {
			return csv.WriteRows(io.Discard, func(yield func(T) bool) {
				for ; times > 0 && !slices.ContainsFunc(values, func(v T) bool { return !yield(v) }); times-- {
					step()
				}
			}, csv.Config{})
		},
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// held returns the most memory that run keeps alive at any of its steps.
func held(t testing.TB, run func(int, func()) error, times int) (most int) {
	liveHeap() // pools take two collections to empty
	before := liveHeap()
	if err := run(times, func() { most = max(most, liveHeap()-before) }); err != nil {
		t.Fatal(err)
	}
	return most
}

func TestMemoryIsFlat(t *testing.T) {
	table, err := newTable(1e6, newOrder)
	if err != nil {
		t.Fatal(err)
	}
	for name, run := range table.streams() {
		if most := held(t, run, 10); most > 256<<10 {
			t.Errorf("%s holds %d bytes within 10 MB", name, most)
		}
	}
}

// BenchmarkScale shows that the speed and the memory held are the same at ten times the suite's size.
func BenchmarkScale(b *testing.B) {
	table, err := newTable(fileSize/10, newOrder)
	if err != nil {
		b.Fatal(err)
	}
	streams := table.streams()
	for _, name := range []string{"read", "read-typed", "write", "write-typed"} {
		for _, times := range []int{10, 100} {
			b.Run(fmt.Sprintf("%s/%dMB", name, times), func(b *testing.B) {
				most := held(b, streams[name], times)
				b.SetBytes(int64(times * len(table.file)))
				for b.Loop() {
					if err := streams[name](times, func() {}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(most), "B-held")
			})
		}
	}
}
