// Package textbench times the text codecs on random bytes, which differ from one call to the next.
//
// The suite "text" has all four codecs beside the standard library, and "text-base64" adds the
// peers, which have only base64. Their rows time the pre-sized form: Encode or Decode into a buffer
// that is used again. For base64x that is EncodeUnsafe and DecodeUnsafe, which check no lengths.
//
// The aside "text-forms" times the other forms, which its rows name: append, string, a stream opened
// for each message, and the pre-sized Decode of text in lines. The aside "text-large" shows how the
// pre-sized form grows at ten times the size.
package textbench

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

const (
	standard  = "standard"
	segmentio = "segmentio"
	cloudwego = "base64x"
	brisk     = "brisk"
)

// Suites returns the comparisons.
func Suites() []measure.Suite {
	both, all := []string{standard, brisk}, []string{standard, segmentio, cloudwego, brisk}
	return []measure.Suite{
		{Name: "text", Subject: brisk, Baseline: standard, Libraries: both, Rows: rows(both, presized, sizes)},
		{Name: "text-base64", Subject: brisk, Baseline: standard, Libraries: all, Rivals: all[1:3], Rows: rows(all, presized[:1], sizes)},
		{Name: "text-forms", Subject: brisk, Libraries: both, Rows: rows(both, otherForms, []size{sizes[0], sizes[2]})},
		{Name: "text-large", Subject: brisk, Libraries: both, Rows: rows(both, presized, []size{sizes[2], {"640K", 640 << 10, 4}})},
	}
}

// A size is the length of the data, and how many messages take turns.
type size struct {
	name            string
	bytes, messages int
}

var sizes = []size{{"32", 32, 512}, {"1K", 1 << 10, 64}, {"64K", 64 << 10, 4}}

// A call converts src. It may use dst, which is long enough, for its result.
type call func(dst, src []byte) ([]byte, error)

// A form is one way to use a codec. It has a pair of calls for each library.
type form struct {
	name      string
	libraries map[string]calls
	// lineLength, if not 0, has the text wrapped with CRLF. Then only decoding is timed.
	lineLength int
}

type calls struct{ encode, decode call }

func rows(libraries []string, forms []form, sizes []size) func() ([]measure.Row, error) {
	return func() (rows []measure.Row, _ error) {
		for _, f := range forms {
			for _, operation := range []string{"encode", "decode"} {
				for _, s := range sizes {
					if operation == "decode" || f.lineLength == 0 {
						prepare := func() (measure.Job, error) { return f.job(libraries, s, operation == "decode") }
						rows = append(rows, measure.Row{Operation: operation, Workload: f.name + "-" + s.name, Prepare: prepare})
					}
				}
			}
		}
		return rows, nil
	}
}

func (f form) job(libraries []string, s size, decoding bool) (measure.Job, error) {
	inputs, outputs, err := f.messages(s)
	if decoding {
		inputs, outputs = outputs, inputs
	}
	job, dst := measure.Job{Messages: s.messages, Size: s.bytes}, make([]byte, 2*s.bytes)
	for _, library := range libraries {
		convert := f.libraries[library].encode
		if decoding {
			convert = f.libraries[library].decode
		}
		job.Trials = append(job.Trials, measure.Trial{
			Library: library,
			Run: func(i int) (any, error) {
				_, err := convert(dst, inputs[i])
				return nil, err
			},
			Agrees: func(i int) bool {
				clear(dst)
				got, err := convert(dst, inputs[i])
				return err == nil && bytes.Equal(got, outputs[i])
			},
		})
	}
	return job, err
}

// messages returns random data, and its text as the standard library writes it.
func (f form) messages(s size) (data, texts [][]byte, _ error) {
	random := rand.NewChaCha8([32]byte{})
	for range s.messages {
		message := make([]byte, s.bytes)
		_, _ = random.Read(message) // it never fails
		text, err := f.libraries[standard].encode(make([]byte, 2*s.bytes), message)
		if err != nil {
			return nil, nil, err
		}
		data, texts = append(data, message), append(texts, wrap(text, f.lineLength))
	}
	return data, texts, nil
}

func wrap(text []byte, lineLength int) (lines []byte) {
	if lineLength == 0 {
		return bytes.Clone(text)
	}
	for line := range slices.Chunk(text, lineLength) {
		lines = append(append(lines, line...), "\r\n"...)
	}
	return lines
}
