// Package binarybench compares brisk's encoding/binary with the standard one, and its typed codec
// with code written by hand. One operation converts a batch of messages, since a single one takes
// about as long as the harness's own call.
package binarybench

import (
	"bytes"
	std "encoding/binary"
	"io"
	"math/rand/v2"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/binary"
)

// Suites returns the two comparisons. In the second, a lead of 0.33 is three times the hand's time.
func Suites() []measure.Suite {
	return []measure.Suite{
		{Name: "binary", Subject: "brisk", Baseline: "std", Libraries: []string{"std", "brisk"}, Rows: rows},
		{Name: "binary-codec", Subject: "brisk", Libraries: []string{"hand", "brisk"}, Rows: codecRows},
	}
}

// A record has padding in memory, and every kind of field.
type record struct {
	Kind     uint8
	Time     int64
	Position [3]float32
	Valid    bool
	_        [3]byte
	Digest   [20]byte
	Counts   [12]uint16
	Weight   float64
}

const batch = 1000

func rows() (all []measure.Row, _ error) {
	all = append(all, rowsOf[header]("header", std.BigEndian, batch)...)
	all = append(all, rowsOf[header]("header-little", std.LittleEndian, batch)...)
	all = append(all, rowsOf[uint32]("uint32", std.BigEndian, batch)...)
	all = append(all, rowsOf[record]("record", std.BigEndian, batch)...)
	all = append(all, sliceRows[record]("records", batch)...)
	all = append(all, sliceRows[record]("records-x10", 10*batch)...)
	return append(all, sliceRows[int16]("samples", 32*batch)...), nil
}

// A library is the functions of one of the two packages.
type library struct {
	name           string
	decode, encode func([]byte, std.ByteOrder, any) (int, error)
	read           func(io.Reader, std.ByteOrder, any) error
	write          func(io.Writer, std.ByteOrder, any) error
}

var libraries = []library{
	{"std", std.Decode, std.Encode, std.Read, std.Write},
	{"brisk", binary.Decode, binary.Encode, binary.Read, binary.Write},
}

// A specimen is random values and their packed form.
type specimen[T any] struct {
	order  std.ByteOrder
	values []T
	packed []byte
}

func newSpecimen[T any](order std.ByteOrder, n int) (specimen[T], error) {
	s := specimen[T]{order: order, values: make([]T, n)}
	err := std.Read(rand.NewChaCha8([32]byte{}), order, s.values)
	if err == nil {
		s.packed, err = std.Append(nil, order, s.values)
	}
	return s, err
}

// decoding makes a trial of a function that fills values from packed.
func (s specimen[T]) decoding(name string, decode func(values []T, packed []byte) error) measure.Trial {
	values := make([]T, len(s.values))
	return measure.Trial{
		Library: name,
		Run:     func(int) (any, error) { return nil, decode(values, s.packed) },
		Agrees: func(int) bool {
			clear(values)
			err := decode(values, s.packed)
			again, _ := std.Append(nil, s.order, values) // NaNs don't compare equal
			return err == nil && bytes.Equal(again, s.packed)
		},
	}
}

// encoding makes a trial of a function that fills packed from values.
func (s specimen[T]) encoding(name string, encode func(values []T, packed []byte) error) measure.Trial {
	packed := make([]byte, len(s.packed))
	return measure.Trial{
		Library: name,
		Run:     func(int) (any, error) { return nil, encode(s.values, packed) },
		Agrees: func(int) bool {
			clear(packed)
			return encode(s.values, packed) == nil && bytes.Equal(packed, s.packed)
		},
	}
}

func row[T any](operation, name string, order std.ByteOrder, n int, trials func(specimen[T]) []measure.Trial) measure.Row {
	return measure.Row{Operation: operation, Workload: name, Prepare: func() (measure.Job, error) {
		s, err := newSpecimen[T](order, n)
		return measure.Job{Messages: 1, Size: len(s.packed), Trials: trials(s)}, err
	}}
}

func forEach[T any](trial func(specimen[T], library) measure.Trial) func(specimen[T]) []measure.Trial {
	return func(s specimen[T]) []measure.Trial {
		return []measure.Trial{trial(s, libraries[0]), trial(s, libraries[1])}
	}
}

// oneByOne calls convert for each value.
func oneByOne[T any](order std.ByteOrder, convert func([]byte, std.ByteOrder, any) (int, error)) func([]T, []byte) error {
	return func(values []T, packed []byte) error {
		for i := range values {
			n, err := convert(packed, order, &values[i])
			if err != nil {
				return err
			}
			packed = packed[n:]
		}
		return nil
	}
}

func rowsOf[T any](name string, order std.ByteOrder, n int) []measure.Row {
	return []measure.Row{
		row("decode", name, order, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.decoding(l.name, oneByOne[T](order, l.decode))
		})),
		row("encode", name, order, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.encoding(l.name, oneByOne[T](order, l.encode))
		})),
		row("read", name, order, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.decoding(l.name, func(values []T, packed []byte) (err error) {
				for i, r := 0, bytes.NewReader(packed); i < len(values) && err == nil; i++ {
					err = l.read(r, order, &values[i])
				}
				return err
			})
		})),
		row("write", name, order, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.encoding(l.name, func(values []T, packed []byte) (err error) {
				for i, w := 0, bytes.NewBuffer(packed[:0]); i < len(values) && err == nil; i++ {
					err = l.write(w, order, &values[i])
				}
				return err
			})
		})),
	}
}

// sliceRows convert all the values in one call.
func sliceRows[T any](name string, n int) []measure.Row {
	return []measure.Row{
		row("read", name, std.BigEndian, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.decoding(l.name, func(values []T, packed []byte) error { return l.read(bytes.NewReader(packed), s.order, values) })
		})),
		row("write", name, std.BigEndian, n, forEach(func(s specimen[T], l library) measure.Trial {
			return s.encoding(l.name, func(values []T, packed []byte) error { return l.write(bytes.NewBuffer(packed[:0]), s.order, values) })
		})),
	}
}
