package schema

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// An Appender is json.Appender.
type Appender interface {
	AppendBriskJSON(dst []byte) ([]byte, error)
}

var appender = Method[bool]{
	Set:        reflect.TypeFor[Appender](),
	Unpromoted: func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AppendBriskJSON") },
}

// Appends reports whether t, or *t if addressable, is an Appender by a method of its own.
// One that is promoted from an embedded field would write that field alone.
func Appends(t reflect.Type, addressable bool) bool {
	if compat.BuiltIn || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return false
	}
	_, ok := ChooseMethod(t, ReceiverOf(addressable), appender)
	return ok
}

// HasOwnForm reports whether t decides by a method how it is written or read as JSON.
func HasOwnForm(t reflect.Type) bool { return HasCodecMethods(t) || Appends(t, true) }
