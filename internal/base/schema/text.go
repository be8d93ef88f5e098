package schema

import (
	"encoding"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A type's text comes from its methods, or from brisk.RegisterText. To [Has] and [ChooseMethod], a
// registered type has MarshalText and UnmarshalText, and no method for JSON. So a format that gets
// its calls from [TextWriterOf] and [TextReaderOf] need not tell the two apart.

type (
	// A TextWriter returns the text of the value at p. It may build that in spare, which is empty.
	TextWriter func(p unsafe.Pointer, spare []byte) ([]byte, error)
	// A TextReader sets the value at p from its text.
	TextReader func(p unsafe.Pointer, text []byte) error
)

// A Text is the form that has been registered for a type.
type Text struct {
	Write TextWriter
	Read  TextReader
}

var (
	// texts also has a nil entry for each type that has been taken for an ordinary one.
	texts   sync.Map // reflect.Type to *Text
	anyText atomic.Bool
)

// RegisteredText returns the form that is registered for t, or nil. The answer never changes.
func RegisteredText(t reflect.Type) *Text {
	if compat.BuiltIn || t.PkgPath() == "" {
		return nil
	}
	text, ok := texts.Load(t)
	if !ok {
		text, _ = texts.LoadOrStore(t, (*Text)(nil))
	}
	return text.(*Text)
}

// AnyText reports whether a form has been registered for any type.
func AnyText() bool { return anyText.Load() }

// RegisterText gives t its form.
func RegisterText(t reflect.Type, text *Text) error {
	switch {
	case t.PkgPath() == "" || t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer:
		return errors.New("it is no concrete type that a package declares")
	case t == Time || t == Duration:
		return errors.New("a format tag gives its form")
	case t == compat.Number || t == compat.RawMessage || IsOptional(t) || IsMasked(t) || IsFragment(t):
		return errors.New("its form is fixed")
	}
	if _, known := texts.LoadOrStore(t, text); known {
		return errors.New("it has been registered, encoded or decoded before")
	}
	anyText.Store(true)
	return nil
}

// replacedByText lists the methods that a registered type is taken not to have.
var replacedByText = []reflect.Type{JSONMarshaler, JSONUnmarshaler, compat.MarshalerTo, compat.UnmarshalerFrom, TextAppender, appender.Set}

// byRegistration reports whether t has the methods of set, if a registration settles that.
func byRegistration(t, set reflect.Type) (has, settled bool) {
	has = set == TextMarshaler || set == TextUnmarshaler
	settled = (has || slices.Contains(replacedByText, set)) && RegisteredText(t) != nil
	return has && settled, settled
}

// TextWriterOf returns what calls t's AppendText if appends is set, and otherwise its MarshalText.
func TextWriterOf(t mem.Type, appends bool) TextWriter {
	if text := RegisteredText(t.Type); text != nil {
		return text.Write
	}
	if appends {
		methods := mem.MethodsOf[encoding.TextAppender](t)
		return func(p unsafe.Pointer, spare []byte) ([]byte, error) {
			return mem.Bind[encoding.TextAppender](methods, p).AppendText(spare)
		}
	}
	methods := mem.MethodsOf[encoding.TextMarshaler](t)
	return func(p unsafe.Pointer, _ []byte) ([]byte, error) {
		return mem.Bind[encoding.TextMarshaler](methods, p).MarshalText()
	}
}

// TextReaderOf returns what calls t's UnmarshalText.
func TextReaderOf(t mem.Type) TextReader {
	if text := RegisteredText(t.Type); text != nil {
		return text.Read
	}
	methods := mem.MethodsOf[encoding.TextUnmarshaler](t)
	return func(p unsafe.Pointer, text []byte) error {
		return mem.Bind[encoding.TextUnmarshaler](methods, p).UnmarshalText(text)
	}
}

// IsNullable reports whether t has the shape of sql.Null, or only embeds a type that has: a value and
// the flag Valid. Its zero value is null, if it has a MarshalJSON to say so.
func IsNullable(t reflect.Type) bool {
	for t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Anonymous {
		t = t.Field(0).Type
	}
	return t.Kind() == reflect.Struct && t.NumField() == 2 && t.Field(1).Name == "Valid" && t.Field(1).Type.Kind() == reflect.Bool
}
