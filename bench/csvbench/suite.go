// Package csvbench compares brisk's encoding/csv with the standard package on records, and with
// csvutil on structs. A message is a whole file of about 10 MB.
//
// Everyone streams from memory or to io.Discard, and keeps nothing. csvutil gets its fastest form:
// a standard Reader with ReuseRecord, and one struct that is used again and passed by pointer.
// It does less than brisk: it checks no UTF-8, trims nothing, and guards no formula.
package csvbench

import (
	"bufio"
	"bytes"
	stdcsv "encoding/csv"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/jszwec/csvutil"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/csv"
)

// The standard package has no structs, so on those rows its place is taken by csvutil, which runs on it.
const (
	peer  = "std/csvutil"
	brisk = "brisk"
)

const fileSize = 10e6

// Suite returns the comparison.
func Suite() measure.Suite { return suiteOf(fileSize) }

// Shared returns an aside in which brisk carves the values of typed rows from shared blocks.
func Shared() measure.Suite { return sharedOf(fileSize) }

func sharedOf(size int) measure.Suite {
	return measure.Suite{
		Name: "csv-shared", Subject: brisk, Libraries: []string{peer, brisk},
		Rows: func() ([]measure.Row, error) {
			c := csv.Config{}.WithSeparateStrings(false)
			return []measure.Row{typedRow("orders", size, newOrder, c), typedRow("reviews", size, newReview, c)}, nil
		},
	}
}

func suiteOf(size int) measure.Suite {
	return measure.Suite{
		Name: "csv", Subject: brisk, Baseline: peer, Libraries: []string{peer, brisk},
		Rows: func() ([]measure.Row, error) {
			return append(rowsOf("orders", size, newOrder), rowsOf("reviews", size, newReview)...), nil
		},
	}
}

// A table is a file, and the means to make its data again. Only the rows that write keep that
// data alive, or the readers would be timed on collecting around it.
type table[T any] struct {
	file     []byte
	count    int
	generate func(*rand.Rand) T
}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func newTable[T any](size int, generate func(*rand.Rand) T) (*table[T], error) {
	var file bytes.Buffer
	w, r, count := stdcsv.NewWriter(&file), newRand(), 0
	for enc := csvutil.NewEncoder(w); file.Len() < size; count++ {
		if err := enc.Encode(generate(r)); err != nil {
			return nil, err
		}
	}
	w.Flush()
	return &table[T]{file.Bytes(), count, generate}, nil
}

func (t *table[T]) values() []T {
	values, r := make([]T, t.count), newRand()
	for i := range values {
		values[i] = t.generate(r)
	}
	return values
}

// records returns nil if it fails, which shows as a difference.
func (t *table[T]) records() [][]string {
	records, _ := stdcsv.NewReader(bytes.NewReader(t.file)).ReadAll()
	return records
}

func rowOf[T any](operation, name string, size int, generate func(*rand.Rand) T, trials func(*table[T]) []measure.Trial) measure.Row {
	return measure.Row{Operation: operation, Workload: name, Prepare: func() (measure.Job, error) {
		t, err := newTable(size, generate)
		if err != nil {
			return measure.Job{}, err
		}
		return measure.Job{Messages: 1, Size: len(t.file), Trials: trials(t)}, nil
	}}
}

func typedRow[T any](name string, size int, generate func(*rand.Rand) T, c csv.Config) measure.Row {
	return rowOf("read-typed", name, size, generate, func(t *table[T]) []measure.Trial { return t.decoding(c) })
}

func rowsOf[T any](name string, size int, generate func(*rand.Rand) T) (rows []measure.Row) {
	add := func(operation string, trials func(*table[T]) []measure.Trial) {
		rows = append(rows, rowOf(operation, name, size, generate, trials))
	}
	add("read", func(t *table[T]) []measure.Trial { return t.reading(false, false) })
	add("read-reuse", func(t *table[T]) []measure.Trial { return t.reading(true, false) })
	add("read-bufio", func(t *table[T]) []measure.Trial { return t.reading(true, true) })
	add("write", (*table[T]).writing)
	rows = append(rows, typedRow(name, size, generate, csv.Config{}))
	add("write-typed", (*table[T]).encoding)
	return rows
}

// reader returns the trial of read, which must pass each of expected to its argument in turn.
func reader[V any](library string, expected func() []V, read func(each func(*V)) error) measure.Trial {
	return measure.Trial{
		Library: library,
		Run:     func(int) (any, error) { return nil, read(func(*V) {}) },
		Agrees: func(int) bool {
			want, n, same := expected(), 0, true
			err := read(func(v *V) { n, same = n+1, same && n < len(want) && reflect.DeepEqual(*v, want[n]) })
			return err == nil && same && n == len(want)
		},
	}
}

func drain[V any](next func() (V, error), each func(*V)) (err error) {
	var v V
	for v, err = next(); err == nil; v, err = next() {
		each(&v)
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// reading gives the readers the file itself, or the caller's own bufio.Reader of it.
func (t *table[T]) reading(reuse, buffered bool) []measure.Trial {
	open := func() io.Reader {
		if buffered {
			return bufio.NewReaderSize(bytes.NewReader(t.file), 64<<10)
		}
		return bytes.NewReader(t.file)
	}
	return []measure.Trial{
		reader(peer, t.records, func(each func(*[]string)) error {
			r := stdcsv.NewReader(open())
			r.ReuseRecord = reuse
			return drain(r.Read, each)
		}),
		reader(brisk, t.records, func(each func(*[]string)) error {
			r := csv.NewReader(open())
			r.ReuseRecord = reuse
			return drain(r.Read, each)
		}),
	}
}

func (t *table[T]) decoding(c csv.Config) []measure.Trial {
	return []measure.Trial{
		reader(peer, t.values, func(each func(*T)) error {
			r := stdcsv.NewReader(bytes.NewReader(t.file))
			r.ReuseRecord = true
			dec, err := csvutil.NewDecoder(r)
			for v := new(T); err == nil; {
				if err = dec.Decode(v); err == nil {
					each(v)
				}
			}
			if err == io.EOF {
				return nil
			}
			return err
		}),
		reader(brisk, t.values, func(each func(*T)) error {
			held := new(T)
			for v, err := range csv.ReadRows[T](bytes.NewReader(t.file), c) {
				if err != nil {
					return err
				}
				*held = v
				each(held)
			}
			return nil
		}),
	}
}

func (t *table[T]) writer(library string, write func(io.Writer) error) measure.Trial {
	return measure.Trial{
		Library: library,
		Run:     func(int) (any, error) { return nil, write(io.Discard) },
		Agrees: func(int) bool {
			var file bytes.Buffer
			return write(&file) == nil && bytes.Equal(file.Bytes(), t.file)
		},
	}
}

func (t *table[T]) writing() []measure.Trial {
	records := t.records()
	return []measure.Trial{
		t.writer(peer, func(w io.Writer) error { return stdcsv.NewWriter(w).WriteAll(records) }),
		t.writer(brisk, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(records) }),
	}
}

func (t *table[T]) encoding() []measure.Trial {
	values := t.values()
	return []measure.Trial{
		t.writer(peer, func(dst io.Writer) error {
			w := stdcsv.NewWriter(dst)
			err := csvutil.NewEncoder(w).Encode(values)
			w.Flush()
			return errors.Join(err, w.Error())
		}),
		t.writer(brisk, func(w io.Writer) error { return csv.WriteRows(w, slices.Values(values), csv.Config{}) }),
	}
}
