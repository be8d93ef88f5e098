package msgpack

import (
	"bytes"
	"errors"
	"flag"
	"reflect"
	"testing"
	"time"

	"github.com/tinylib/msgp/msgp"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktest"
)

var seeds = flag.Uint64("seeds", 1000, "random values for each peer")

type codec struct {
	marshal   func(v any) ([]byte, error)
	unmarshal func(data []byte, v any) error
}

// exchange has each side decode what the other makes of the value that want points to.
func exchange(t *testing.T, seed uint64, own msgpack.Config, peer codec, want any) {
	t.Helper()
	for direction, c := range map[string]codec{"to": {own.Marshal, peer.unmarshal}, "from": {peer.marshal, own.Unmarshal}} {
		got := reflect.New(reflect.TypeOf(want).Elem())
		data, err := c.marshal(want)
		if err = errors.Join(err, c.unmarshal(data, got.Interface())); err != nil || !equal(got, reflect.ValueOf(want), direction == "to") {
			t.Fatalf("seed %d, %s the peer: % x\ngot  %#v, %v\nwant %#v", seed, direction, data, got.Elem(), err, want)
		}
	}
}

// equal is reflect.DeepEqual. If loose, it allows for the peers' habits: times in any zone,
// integers of any type in an interface, and nil for empty binary data.
func equal(a, b reflect.Value, loose bool) bool {
	switch {
	case !loose:
		return reflect.DeepEqual(a.Interface(), b.Interface())
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case a.CanUint() && b.CanInt():
		return b.Int() >= 0 && a.Uint() == uint64(b.Int())
	case a.CanInt() && b.CanInt():
		return a.Int() == b.Int()
	case a.Type() == reflect.TypeFor[*msgp.RawExtension](): // what msgp makes of a timestamp in an interface
		data, err := msgp.AppendExtension(nil, a.Interface().(*msgp.RawExtension))
		at, _, timeErr := msgp.ReadTimeBytes(data)
		return errors.Join(err, timeErr) == nil && equal(reflect.ValueOf(at), b, loose)
	case a.Type() != b.Type():
		return false
	}
	switch x := a.Interface().(type) {
	case time.Time:
		return x.Equal(b.Interface().(time.Time))
	case []byte:
		return bytes.Equal(x, b.Interface().([]byte))
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return equal(a.Elem(), b.Elem(), loose)
	case reflect.Struct:
		for i := range a.NumField() {
			if !equal(a.Field(i), b.Field(i), loose) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array, reflect.Map:
		return equalMembers(a, b)
	}
	return a.Equal(b)
}

func equalMembers(a, b reflect.Value) bool {
	if a.Len() != b.Len() || a.Kind() != reflect.Array && a.IsNil() != b.IsNil() {
		return false
	}
	other := b.MapIndex
	if a.Kind() != reflect.Map {
		other = func(i reflect.Value) reflect.Value { return b.Index(int(i.Int())) }
	}
	for key, elem := range a.Seq2() {
		if !equal(elem, other(key), true) {
			return false
		}
	}
	return true
}

func TestRandomTypesWithVmihailenco(t *testing.T) {
	for seed := range *seeds {
		g := msgpacktest.New(seed)
		g.Portable = true
		asArrays, compact := g.IntN(2) == 0, g.IntN(2) == 0
		peer := codec{unmarshal: vmihailenco.Unmarshal, marshal: func(v any) ([]byte, error) {
			var out bytes.Buffer
			e := vmihailenco.NewEncoder(&out)
			e.UseArrayEncodedStructs(asArrays)
			e.UseCompactInts(compact)
			err := e.Encode(v)
			return out.Bytes(), err
		}}
		own := msgpack.Config{}.WithStructsAsArrays(asArrays)
		exchange(t, seed, own, peer, g.Value(g.Type()))
		exchange(t, seed, own, peer, new(g.Any()))
	}
}

func TestRandomRecordsWithGeneratedCode(t *testing.T) {
	type fields record // has no methods for brisk to call
	peer := codec{
		func(v any) ([]byte, error) { return (*record)(v.(*fields)).MarshalMsg(nil) },
		func(data []byte, v any) error { return whole((*record)(v.(*fields)).UnmarshalMsg(data)) },
	}
	for seed := range *seeds {
		exchange(t, seed, msgpack.Config{}, peer, msgpacktest.New(seed).Value(reflect.TypeFor[fields]()))
	}
}

func TestRandomValuesWithMsgp(t *testing.T) {
	peer := codec{
		func(v any) ([]byte, error) { return msgp.AppendIntf(nil, withStandardTimes(*v.(*any))) },
		func(data []byte, v any) (err error) {
			*v.(*any), data, err = msgp.ReadIntfBytes(data)
			return whole(data, err)
		},
	}
	for seed := range *seeds {
		exchange(t, seed, msgpack.Config{}, peer, new(msgpacktest.New(seed).Any()))
	}
}

func whole(rest []byte, err error) error {
	if err == nil && len(rest) > 0 {
		return errors.New("bytes are left over")
	}
	return err
}

// withStandardTimes returns a copy of v that keeps msgp from using its own extension for times.
func withStandardTimes(v any) any {
	switch v := v.(type) {
	case time.Time:
		return msgp.Raw(msgp.AppendTimeExt(nil, v))
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = withStandardTimes(v[i])
		}
		return list
	case map[string]any:
		members := map[string]any{}
		for k := range v {
			members[k] = withStandardTimes(v[k])
		}
		return members
	}
	return v
}
