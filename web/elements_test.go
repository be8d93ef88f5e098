package web

import (
	"bytes"
	"errors"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

type (
	wideRow struct {
		Cells [1 << 10]byte `proto:"1"`
	}
	wideRows struct {
		Rows []*wideRow `proto:"1"`
	}
	branch struct{ Branches []branch }
)

func TestDefaultBoundOnElements(t *testing.T) {
	const full = 16 << 20
	for _, c := range []struct {
		codec      brisk.Codec
		target     any
		size, want int
	}{
		{msgpack.Config{}, wideRows{}, full, 1_000_000},
		{msgpack.Config{}, wideRows{}, 1_000_000, 0},
		{json.Config{}, wideRows{}, 2_000_000, 0},
		{json.Config{}, map[string][][256]byte{}, full, 2 << 20},
		{json.Strict, wideRows{}, full, 2_000_000},
		{msgpack.Config{}, [][]float32{}, full, 0},
		{msgpack.Config{}, branch{}, full, 0},
		{msgpack.Config{}, struct{ Once *wideRow }{}, full, 0},
		{msgpack.Config{}, []struct{}{}, full, 0},
		{msgpack.Config{}, []any{}, full, 32 << 20 * 16 / int(8*reflect.TypeFor[any]().Size())},
	} {
		codec := defaults.bounded(c.codec, reflect.TypeOf(c.target), c.size)
		if got := codec.(interface{ Limits() brisk.Limits }).Limits().MaxElements; got != c.want {
			t.Errorf("%T in %d bytes of %s: got %d; want %d", c.target, c.size, codec.ContentType(), got, c.want)
		}
	}
}

func TestFloodOfEmptyElements(t *testing.T) {
	if testing.Short() {
		t.Skip("the body has megabytes")
	}
	const n = fewestElements + 1
	for contentType, body := range map[string][]byte{
		"application/json":    []byte(`{"Rows":[` + strings.Repeat("{},", n) + `{}]}`),
		"application/msgpack": append([]byte("\x81\xa4Rows\xdd\x00\x0f\x42\x41"), bytes.Repeat([]byte{0x80}, n)...),
	} {
		r := httptest.NewRequest("POST", "/", bytes.NewReader(body))
		r.Header.Set("Content-Type", contentType)
		_, err := Decode[wideRows](r, Config{})
		if p, _ := errors.AsType[*Problem](err); p == nil || p.Status != 413 {
			t.Errorf("%s: got %v", contentType, err)
		}
	}
}
