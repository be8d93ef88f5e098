package brisk_test

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"reflect"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type device struct {
	ID    int64                  `json:"id" proto:"1"`
	Name  brisk.Optional[string] `json:"name,omitzero" proto:"2"`
	Parts []device               `json:"parts,omitempty" proto:"3"`
}

type config[C any] interface {
	brisk.Codec
	Limits() brisk.Limits
	WithLimits(brisk.Limits) C
}

// checkCodec holds what every format promises about the types of this package.
func checkCodec[C config[C]](t *testing.T, c C) {
	v := device{1, brisk.Some(""), []device{{ID: 2, Parts: []device{{ID: 3}, {ID: 4}}}}}
	mask, err := brisk.NewMask[device]("name,parts.id")
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range [][2]any{{v, v}, {mask.Apply(&v), device{Name: v.Name, Parts: []device{{ID: 2}}}}} {
		var got device
		data, err := c.Append([]byte("#"), pair[0])
		if err = errors.Join(err, c.Unmarshal(data[1:], &got)); err != nil || !reflect.DeepEqual(got, pair[1]) {
			t.Errorf("%s: got %+v, %v; want %+v", c.ContentType(), got, err, pair[1])
		}
	}
	data, _ := c.Marshal(v)
	for name, limits := range map[string]brisk.Limits{"MaxBytes": {MaxBytes: 2}, "MaxDepth": {MaxDepth: 2}, "MaxElements": {MaxElements: 2}} {
		limited := c.WithLimits(limits)
		err := limited.Unmarshal(data, new(device))
		if got, ok := errors.AsType[*brisk.LimitError](err); !ok || *got != (brisk.LimitError{Limit: name, Max: 2}) || limited.Limits() != limits {
			t.Errorf("%s, %s: got %v", c.ContentType(), name, err)
		}
	}
}

func TestCodecsAgree(t *testing.T) {
	checkCodec(t, json.Config{})
	checkCodec(t, msgpack.Config{})
	checkCodec(t, protobuf.Config{})
}

type row struct {
	ID int `json:"id" proto:"1"`
}

// stuck neither reads nor writes, and never says why.
type stuck struct{}

func (stuck) Read([]byte) (int, error)  { return 0, nil }
func (stuck) Write([]byte) (int, error) { return 0, nil }

// checkStream holds what every format promises about a sequence of values.
func checkStream[C any](t *testing.T, write func(io.Writer, iter.Seq2[row, error], C) error, read func(io.Reader, C) iter.Seq2[row, error]) {
	var c C
	broken := errors.New("broken")
	var stream bytes.Buffer
	err := write(&stream, func(yield func(row, error) bool) {
		if yield(row{1}, nil) && yield(row{2}, nil) && yield(row{3}, broken) {
			t.Errorf("%T: the source isn't stopped by its error", c)
		}
	}, c)
	var got []row
	for v, err := range read(&stream, c) {
		if got = append(got, v); err != nil {
			t.Errorf("%T: %v", c, err)
		}
	}
	if err != broken || !reflect.DeepEqual(got, []row{{1}, {2}}) {
		t.Errorf("%T: wrote %v, %v", c, got, err)
	}
	if err := write(stuck{}, func(yield func(row, error) bool) { yield(row{1}, nil) }, c); err != io.ErrShortWrite {
		t.Errorf("%T: got %v from a stuck writer", c, err)
	}
	var errs []error
	for _, err := range read(stuck{}, c) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || errs[0] != io.ErrNoProgress {
		t.Errorf("%T: got %v from a stuck reader", c, errs)
	}
}

func TestStreamsAgree(t *testing.T) {
	checkStream(t, json.WriteLines2[row], json.ReadLines[row])
	checkStream(t, msgpack.WriteValues2[row], msgpack.ReadValues[row])
	checkStream(t, protobuf.WriteValues2[row], protobuf.ReadValues[row])
	checkStream(t, gobstream.WriteValues2[row], gobstream.ReadValues[row])
	checkStream(t, csv.WriteRows2[row], csv.ReadRows[row])
}
