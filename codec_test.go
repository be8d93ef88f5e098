package brisk_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/brisk-go/brisk"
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
