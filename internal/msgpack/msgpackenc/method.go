package msgpackenc

import (
	"encoding"
	"errors"
	"fmt"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A method is the part of a plan for a type that writes itself.
type method struct {
	name     string
	call     func(p unsafe.Pointer, spare []byte) ([]byte, error)
	first    byte        // of the header around the result, or zero if the result is a whole value
	extType  mem.Methods // if first is wire.Ext8
	nullable bool        // the zero value is nil, as it is null in JSON
}

func methodOf(t mem.Type, all msgpacktype.Methods) *method {
	var m method
	switch all.Writer() {
	case msgpacktype.MarshalMsgpack:
		return &method{name: "MarshalMsgpack", call: marshaling(t, msgpacktype.Marshaler.MarshalMsgpack)}
	case msgpacktype.MarshalMsg:
		return &method{name: "MarshalMsg", call: appending(t, msgpacktype.MsgpMarshaler.MarshalMsg)}
	case msgpacktype.AppendBinary:
		m = method{name: "AppendBinary", call: appending(t, encoding.BinaryAppender.AppendBinary), first: wire.Bin8}
	case msgpacktype.MarshalBinary:
		m = method{name: "MarshalBinary", call: marshaling(t, encoding.BinaryMarshaler.MarshalBinary), first: wire.Bin8}
	case msgpacktype.AppendText:
		m = method{name: "AppendText", call: schema.TextWriterOf(t, true), first: wire.Str8}
	default:
		m = method{name: "MarshalText", call: schema.TextWriterOf(t, false), first: wire.Str8}
	}
	m.nullable = m.first == wire.Str8 && schema.IsNullable(t.Type) && schema.Has(t.Type, schema.JSONMarshaler)
	if all&msgpacktype.Extension != 0 {
		m.first, m.extType = wire.Ext8, mem.MethodsOf[msgpacktype.Extender](t)
	}
	return &m
}

func marshaling[I any](t mem.Type, call func(I) ([]byte, error)) func(unsafe.Pointer, []byte) ([]byte, error) {
	methods := mem.MethodsOf[I](t)
	return func(p unsafe.Pointer, _ []byte) ([]byte, error) { return call(mem.Bind[I](methods, p)) }
}

func appending[I any](t mem.Type, call func(I, []byte) ([]byte, error)) func(unsafe.Pointer, []byte) ([]byte, error) {
	methods := mem.MethodsOf[I](t)
	return func(p unsafe.Pointer, spare []byte) ([]byte, error) { return call(mem.Bind[I](methods, p), spare) }
}

// call has the value at p write itself.
func (e *encoder) call(dst, p unsafe.Pointer, t *plan, depth int) unsafe.Pointer {
	m := t.method
	if m.nullable && t.typ.At(p).IsZero() {
		return mem.Put(dst, wire.NilByte)
	}
	out, err := m.call(p, e.spare[:0])
	if err == nil && m.first == 0 {
		err = e.checkValue(out, depth)
	}
	if len(out) > firstBuffer {
		e.copied = true
	}
	switch {
	case err != nil:
		return e.fail(&prefixedError{prefix: m.name + " of " + t.typ.Type.String(), cause: err})
	case m.first == 0:
		return e.write(dst, mem.AsString(out))
	case m.first != wire.Ext8:
		return e.payload(dst, m.first, mem.AsString(out))
	case uint64(len(out)) > wire.MaxLength:
		return e.fail(errTooLong)
	}
	code := mem.Bind[msgpacktype.Extender](m.extType, p).MsgpackExtension()
	if code < 0 {
		return e.fail(fmt.Errorf("%v has the extension type %d, but those below zero are reserved", t.typ.Type, code))
	}
	return e.write(mem.Put(wire.PutLength(dst, wire.Ext8, len(out)), byte(code)), mem.AsString(out))
}

// checkValue makes sure that a method's result leaves the message well formed.
func (e *encoder) checkValue(out []byte, depth int) error {
	e.scanner.Start(0, wire.MaxDepth-depth, wire.Unlimited)
	err := e.scanner.Scan(out)
	if err == nil && e.scanner.Pos < len(out) {
		err = errors.New("more data follows the value")
	}
	if err != nil {
		return fmt.Errorf("bad result at offset %d: %w", e.scanner.Pos, err)
	}
	return nil
}
