package msgpackdec

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

type reader = func(p unsafe.Pointer, data []byte) error

// A method is the part of a plan for a type that reads itself. A nil reader takes nothing.
type method struct {
	whole, bin, str, ext reader
	extType              mem.Methods
	msgp                 *msgpMethod // comes before the others, but for whole
	// unregistered reads what was written of a type before its text was registered.
	unregistered *plan
	// byKindToo says that the type is written by its kind, so it must be read that way as well.
	byKindToo bool
}

func methodOf(t mem.Type, d *msgpacktype.Type) *method {
	m := usualMethodOf(t, d.Kind, d.Methods&^msgpacktype.Msgp)
	if d.Methods&msgpacktype.UnmarshalMsg != 0 {
		if m == nil {
			m = &method{byKindToo: true}
		}
		m.msgp = msgpMethodOf(t)
	}
	return m
}

func usualMethodOf(t mem.Type, kind msgpacktype.Kind, methods msgpacktype.Methods) *method {
	has := func(m msgpacktype.Methods) bool { return methods&m != 0 }
	var m method
	if has(msgpacktype.UnmarshalBinary) {
		m.bin = reading(t, encoding.BinaryUnmarshaler.UnmarshalBinary)
	}
	if has(msgpacktype.UnmarshalText) {
		m.str = schema.TextReaderOf(t)
	}
	switch {
	case has(msgpacktype.UnmarshalMsgpack):
		return &method{whole: reading(t, msgpacktype.Unmarshaler.UnmarshalMsgpack)}
	case !has(msgpacktype.Readers):
		return nil
	case has(msgpacktype.Extension):
		return &method{ext: m.bin, extType: mem.MethodsOf[msgpacktype.Extender](t)}
	}
	m.byKindToo = !has(msgpacktype.Writers) && kind != msgpacktype.Unsupported
	// Writers differ on whether text is a string, and older ones have no binary data.
	// But what the type writes in one form must never be read as the other.
	switch writer := methods.Writer(); {
	case m.byKindToo:
	case m.bin == nil && writer&msgpacktype.BinaryWriters == 0:
		m.bin = m.str
	case m.str == nil && writer&msgpacktype.TextWriters == 0:
		m.str = m.bin
	}
	return &m
}

func reading[I any](t mem.Type, call func(I, []byte) error) reader {
	methods := mem.MethodsOf[I](t)
	return func(p unsafe.Pointer, data []byte) error { return call(mem.Bind[I](methods, p), data) }
}

func (m *method) wanted() string {
	switch {
	case m.ext != nil:
		return "an extension"
	case m.bin == nil:
		return "a string"
	case m.str == nil:
		return "binary data"
	}
	return "a string or binary data"
}

// call has p read the value at i, if it has a method for one like that.
func (d *decoder) call(i int, p unsafe.Pointer, t *plan) (end int, handled bool) {
	m, token := t.method, wire.Next(d.data, i)
	var err error
	switch end = token.End; {
	case m.whole != nil:
		if end = d.skip(i); end != failed {
			err = m.whole(p, d.data[i:end:end])
		}
	case m.msgp != nil && !d.ignoreMsgp:
		return d.callMsgp(i, p, t), true
	case m.str != nil && token.Kind == wire.Str:
		err = m.str(p, token.Payload(d.data))
	case m.unregistered != nil && token.Kind != wire.Nil && !d.isUndefined(i, t):
		return d.callUnregistered(i, p, t), true
	case m.bin != nil && token.Kind == wire.Bin:
		err = m.bin(p, token.Payload(d.data))
	case m.ext != nil && token.Kind == wire.Ext:
		want, found := mem.Bind[msgpacktype.Extender](m.extType, p).MsgpackExtension(), token.ExtType(d.data)
		if want != found {
			return d.refuse(i, fmt.Sprintf("expected an extension of type %d, found one of type %d", want, found), nil), true
		}
		err = m.ext(p, token.Payload(d.data))
	default:
		return i, false
	}
	switch {
	case err == nil:
	case token.IsText() && writesForZero(t.typ, token.Payload(d.data), token.Kind):
		t.typ.At(p).SetZero()
	default:
		return d.reject(i, err), true
	}
	return end, true
}

// callUnregistered reads the value at i in the form that t has without its registration. The result
// passes through its text, so that no input gets around the function that parses that.
func (d *decoder) callUnregistered(i int, p unsafe.Pointer, t *plan) int {
	old := t.typ.New()
	end := d.value(i, old, t.method.unregistered)
	if end == failed {
		return failed
	}
	if err := throughText(schema.RegisteredText(t.typ.Type), old, p); err != nil {
		return d.reject(i, err)
	}
	return end
}

func throughText(form *schema.Text, from, to unsafe.Pointer) (err error) {
	defer func() {
		if recover() != nil { // a function that formats need not expect what no parser would make
			err = errors.New("the value has no text")
		}
	}()
	text, err := form.Write(from, nil)
	if err != nil {
		return err
	}
	return form.Read(to, text)
}

// writesForZero reports whether the zero t writes itself as payload, a Str or a Bin as kind says.
// Many types can't read that back: an enum that starts at 1, or a nullable UUID.
func writesForZero(t mem.Type, payload []byte, kind wire.Kind) (same bool) {
	defer func() { _ = recover() }() // a method need not expect a zero value, and then never writes one
	var written []byte
	err := errors.ErrUnsupported
	zero := reflect.New(t.Type).Interface()
	if binary, ok := zero.(encoding.BinaryMarshaler); ok && kind == wire.Bin {
		written, err = binary.MarshalBinary()
	} else if schema.Has(t.Type, schema.TextMarshaler) {
		written, err = schema.TextWriterOf(t, false)(t.New(), nil)
	}
	return err == nil && bytes.Equal(written, payload)
}
