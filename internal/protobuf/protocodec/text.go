package protocodec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A textForm is the plan of a type that is written as its text. These are the only calls of a user's
// code. They never get the address of scratch space or of the input, which they might keep.
type textForm struct {
	typ       mem.Type
	write     schema.TextWriter
	read      schema.TextReader
	byAddress bool // MarshalText has a pointer receiver
	// zeroText returns the text of the zero value. It is empty unless that can be read back.
	zeroText func() []byte
}

func newTextForm(t mem.Type) *textForm {
	form := &textForm{
		typ: t, write: schema.TextWriterOf(t, false), read: schema.TextReaderOf(t),
		byAddress: !schema.Offers(t.Type, schema.OnValue, schema.TextMarshaler),
	}
	form.zeroText = sync.OnceValue(form.findZeroText)
	return form
}

func (t *textForm) findZeroText() []byte {
	defer func() { _ = recover() }() // a method need not expect a zero value
	text, err := t.write(t.typ.New(), nil)
	if err != nil || t.read(t.typ.New(), bytes.Clone(text)) != nil {
		return nil
	}
	return bytes.Clone(text)
}

func (t *textForm) textOf(p unsafe.Pointer) ([]byte, error) {
	value := t.typ.At(p)
	if value.IsZero() {
		return t.zeroText(), nil
	}
	if t.byAddress {
		p = t.typ.New()
		t.typ.At(p).Set(value)
	}
	return t.write(p, nil)
}

// compare orders the keys of a map. An error is left for the writing of the key.
func (t *textForm) compare(a, b unsafe.Pointer) int {
	first, _ := t.textOf(a)
	second, _ := t.textOf(b)
	return bytes.Compare(first, second)
}

// textField writes the value at p as a string. It is left out only if that is empty, so that
// a reader gets "0" for a zero decimal.
func (e *encoder) textField(dst, p unsafe.Pointer, f *field) unsafe.Pointer {
	text, err := f.text.textOf(p)
	if err != nil {
		return e.fail(fmt.Errorf("MarshalText of %v: %w", f.typ.Type, err))
	}
	if len(text) == 0 && !f.always {
		return dst
	}
	s := mem.AsString(text)
	if len(s) >= minPiece { // which may be copied only later, when the method has used its buffer again
		s = string(text)
	}
	if dst = e.text(dst, s); dst == nil {
		return nil
	}
	return f.putTag(dst)
}

// textField replaces the value at p with the one whose text is the n bytes at i. An empty string is
// what Protobuf has for none, and so stands for the zero value.
func (d *decoder) textField(i, n int, p unsafe.Pointer, t *textForm) bool {
	if n == 0 {
		t.typ.At(p).SetZero()
		return true
	}
	text := make([]byte, n)
	if !simd.CopyUTF8(mem.BytesData(text), mem.String(d.base, i, n)) {
		return d.invalidUTF8(i, n)
	}
	fresh := t.typ.New()
	if err := t.read(fresh, text); err != nil {
		if errors.Is(err, io.EOF) { // it would pass for the clean end of a stream
			err = fmt.Errorf("%w: %s", io.ErrUnexpectedEOF, err.Error())
		}
		d.fault = &Fault{Offset: int64(i), Reason: InvalidText, Err: err}
		return false
	}
	t.typ.At(p).Set(t.typ.At(fresh))
	return true
}

// InvalidText is the Reason of a Fault whose Err is from a user's code, and may not be fit for a client.
const InvalidText = "invalid value"
