package brisk

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// RegisterText makes text the form of a type that you can't give methods, in JSON, CSV, XML,
// MessagePack and Protobuf. The two functions then stand for MarshalText and UnmarshalText, and come
// before any method that the type has. They must be safe for concurrent use.
//
// If T is a pointer, that registers the type that it points to. Its values are copied, and a nil
// from parse is the zero one.
//
// Call it in an init function. It panics if the type has been registered, encoded or decoded before,
// if no package declares it, or if it is one that brisk gives a form itself, such as time.Time.
func RegisterText[T any](format func(T) string, parse func(string) (T, error)) {
	t := reflect.TypeFor[T]()
	if format == nil || parse == nil {
		panic(fmt.Sprintf("brisk: RegisterText of %v: a function is nil", t))
	}
	load := func(p unsafe.Pointer) T { return *(*T)(p) }
	store := func(p unsafe.Pointer, v T) { *(*T)(p) = v }
	if target := schema.Indirect(t); target != t {
		t = target
		load, store = copyOut[T], copyIn[T]
	}
	err := schema.RegisterText(t, &schema.Text{
		Write: func(p unsafe.Pointer, dst []byte) ([]byte, error) { return append(dst, format(load(p))...), nil },
		Read: func(p unsafe.Pointer, text []byte) error {
			v, err := parse(string(text))
			if err == nil {
				store(p, v)
			}
			return err
		},
	})
	if err != nil {
		panic(fmt.Sprintf("brisk: RegisterText of %v: %v", t, err))
	}
}

// copyOut returns a pointer to a copy of the value at p, which may be an encoder's scratch space.
func copyOut[Pointer any](p unsafe.Pointer) Pointer {
	t := reflect.TypeFor[Pointer]().Elem()
	return mem.CopyOf(reflect.NewAt(t, p).Elem()).Addr().Interface().(Pointer)
}

// copyIn sets the value at p to the one that v points to.
func copyIn[Pointer any](p unsafe.Pointer, v Pointer) {
	source := reflect.ValueOf(v)
	target := reflect.NewAt(source.Type().Elem(), p).Elem()
	if source.IsNil() {
		target.SetZero()
	} else {
		target.Set(source.Elem())
	}
}
