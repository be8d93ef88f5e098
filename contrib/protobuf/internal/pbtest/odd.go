package pbtest

import (
	"math/rand/v2"
	"reflect"

	"google.golang.org/protobuf/proto"
)

// MakeOdd gives m some of the states that a Go program can make and no decoder does: nil among the
// messages of a list, a map or a oneof, a nil wrapper in a oneof, and empty slices and maps that aren't nil.
func MakeOdd(r *rand.Rand, m proto.Message) { makeOdd(r.Uint64(), reflect.ValueOf(m)) }

// makeOdd gives each part a seed of its own, so that the order of a map's entries doesn't matter.
func makeOdd(seed uint64, v reflect.Value) {
	r := NewRand(seed)
	odd := v.CanSet() && r.IntN(8) == 0
	switch v.Kind() {
	case reflect.Pointer:
		if odd {
			v.SetZero()
		} else if !v.IsNil() {
			makeOdd(r.Uint64(), v.Elem())
		}
	case reflect.Interface:
		if odd && !v.IsNil() {
			v.Set(reflect.Zero(v.Elem().Type()))
		} else {
			makeOdd(r.Uint64(), v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Tag.Get("protobuf")+field.Tag.Get("protobuf_oneof") != "" && field.IsExported() {
				makeOdd(r.Uint64(), value)
			}
		}
	case reflect.Slice:
		if odd && v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		} else if odd && v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetZero()
		}
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			makeOdd(r.Uint64(), v.Index(i))
		}
	case reflect.Map:
		if odd && v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		entrySeed := r.Uint64()
		for _, key := range v.MapKeys() {
			if odd {
				v.SetMapIndex(key, reflect.Zero(v.Type().Elem()))
			} else {
				makeOdd(entrySeed, v.MapIndex(key))
			}
		}
	}
}
