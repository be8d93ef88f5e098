package proto

import (
	official "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Message is the interface of all messages. It is the official package's type.
type Message = official.Message

// Error matches, by [errors.Is], all errors of this package and of the official runtime.
var Error = official.Error

// MessageName returns the full name of m's type, or "" if m is nil.
func MessageName(m Message) protoreflect.FullName { return official.MessageName(m) }

// CheckInitialized returns an error if a required field is unset anywhere in m.
func CheckInitialized(m Message) error { return official.CheckInitialized(m) }

// Equal reports whether x and y have the same type and contents.
func Equal(x, y Message) bool { return official.Equal(x, y) }

// Reset clears every field of m.
func Reset(m Message) { official.Reset(m) }

// Merge copies the fields that are set in src to dst. It appends to lists, and merges maps and messages.
func Merge(dst, src Message) { official.Merge(dst, src) }

// Clone returns a deep copy of m.
func Clone(m Message) Message { return official.Clone(m) }

// CloneOf is [Clone] with a result of m's type.
func CloneOf[M Message](m M) M { return official.Clone(m).(M) }

// HasExtension reports whether the extension xt is set in m.
func HasExtension(m Message, xt protoreflect.ExtensionType) bool { return official.HasExtension(m, xt) }

// GetExtension returns the value of the extension xt in m, or its default.
func GetExtension(m Message, xt protoreflect.ExtensionType) any { return official.GetExtension(m, xt) }

// SetExtension sets the extension xt in m. It panics if v has the wrong type.
func SetExtension(m Message, xt protoreflect.ExtensionType, v any) { official.SetExtension(m, xt, v) }

// ClearExtension unsets the extension xt in m.
func ClearExtension(m Message, xt protoreflect.ExtensionType) { official.ClearExtension(m, xt) }

// RangeExtensions calls f for each extension that is set in m, in any order, until f returns false.
func RangeExtensions(m Message, f func(protoreflect.ExtensionType, any) bool) {
	official.RangeExtensions(m, f)
}

// ValueOrNil returns a pointer to the result of getter if has is true, and otherwise nil.
func ValueOrNil[T any](has bool, getter func() T) *T { return official.ValueOrNil(has, getter) }

// ValueOrDefault returns val, or an empty message if val is nil.
func ValueOrDefault[T interface {
	*P
	Message
}, P any](val T) T {
	return official.ValueOrDefault(val)
}

// ValueOrDefaultBytes returns val, or an empty slice if val is nil.
func ValueOrDefaultBytes(val []byte) []byte { return official.ValueOrDefaultBytes(val) }

// Bool returns a pointer to a copy of v.
func Bool(v bool) *bool { return &v }

// Int32 returns a pointer to a copy of v.
func Int32(v int32) *int32 { return &v }

// Int64 returns a pointer to a copy of v.
func Int64(v int64) *int64 { return &v }

// Uint32 returns a pointer to a copy of v.
func Uint32(v uint32) *uint32 { return &v }

// Uint64 returns a pointer to a copy of v.
func Uint64(v uint64) *uint64 { return &v }

// Float32 returns a pointer to a copy of v.
func Float32(v float32) *float32 { return &v }

// Float64 returns a pointer to a copy of v.
func Float64(v float64) *float64 { return &v }

// String returns a pointer to a copy of v.
func String(v string) *string { return &v }
