package briskproto

import (
	"fmt"
	"reflect"
	"strings"

	_ "github.com/brisk-go/brisk/contrib/protobuf/internal/lockstep" // checks the version of brisk
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

var (
	messageType  = reflect.TypeFor[proto.Message]()
	messageTypes mem.Memo[bool]
)

// isMessage reports whether t is a message, or leads to one by pointers. A method that is only promoted
// doesn't count, since the fields beside the embedded message would be lost.
func isMessage(t reflect.Type) bool {
	return t != nil && messageTypes.Load(t, func(t reflect.Type) bool {
		for t != schema.Indirect(t) {
			t = t.Elem()
		}
		if t.Kind() == reflect.Interface {
			return t.Implements(messageType)
		}
		return reflect.PointerTo(t).Implements(messageType) &&
			schema.Declares(t, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("ProtoReflect") })
	})
}

// sourceOf returns the message that v is or points to. Generic code, such as web's, may hold a
// message by value, or pass the address of its pointer.
func sourceOf(v any) (proto.Message, error) {
	if !isMessage(reflect.TypeOf(v)) {
		return nil, fmt.Errorf("briskproto: %T is not a generated message", v)
	}
	if m, ok := v.(proto.Message); ok {
		return m, nil
	}
	value := reflect.ValueOf(v)
	switch {
	case value.Kind() != reflect.Pointer:
		return mem.CopyOf(value).Addr().Interface().(proto.Message), nil
	case value.IsNil():
		return sourceOf(reflect.Zero(value.Type().Elem()).Interface())
	}
	return sourceOf(value.Elem().Interface())
}

// appendMessage is Append for either codec.
func appendMessage(dst []byte, v any, marshalAppend func([]byte, proto.Message) ([]byte, error)) ([]byte, error) {
	m, err := sourceOf(v)
	if err != nil {
		return dst, err
	}
	out, err := marshalAppend(dst, m)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// targetOf returns the message that v points to, and makes it if a pointer on the way is nil.
func targetOf(v any) (proto.Message, error) {
	value := reflect.ValueOf(v)
	if value.Kind() != reflect.Pointer || value.IsNil() || !isMessage(value.Type()) {
		return nil, fmt.Errorf("briskproto: %T doesn't point to a generated message", v)
	}
	if m, ok := v.(proto.Message); ok {
		return m, nil
	}
	inner := value.Elem()
	if inner.Kind() == reflect.Pointer && inner.IsNil() {
		inner.Set(reflect.New(inner.Type().Elem()))
	}
	return targetOf(inner.Interface())
}

// An inputError is the fault of the bytes that were decoded, and not of the program.
type inputError struct{ error }

func blameInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func (e inputError) Unwrap() error { return e.error }

// Is holds also for a limit, which the official runtime knows nothing of.
func (e inputError) Is(target error) bool { return target == proto.Error }

// Reason returns what web tells the client. It names only the input and the schema.
func (e inputError) Reason() string {
	return strings.TrimSpace(strings.TrimPrefix(e.Error(), "proto:"))
}
