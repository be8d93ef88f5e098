package jsonenc

import (
	"encoding"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A method is a way for a type to encode itself.
type method uint8

const (
	noMethod method = iota
	marshalText
	appendText
	marshalJSON
	marshalJSONTo
)

// The methods that write a value, and those that name a key, in the order of their precedence.
var (
	valueMethods = append([]schema.Method[method]{{As: marshalJSONTo, Set: compat.MarshalerTo}, {As: marshalJSON, Set: schema.JSONMarshaler}}, keyMethods...)
	keyMethods   = []schema.Method[method]{{As: appendText, Set: schema.JSONTextAppender}, {As: marshalText, Set: schema.TextMarshaler}}
)

// methodOf returns the method that writes a t, or noMethod.
func methodOf(t reflect.Type, addressable bool) method {
	chosen, _ := schema.ChooseMethod(t, schema.ReceiverOf(addressable), valueMethods...)
	return chosen
}

// methodFunc calls through *T even for a value that is not addressable. Its method then has
// a value receiver, and so is given a copy.
func methodFunc(typ reflect.Type, kind method, reportedType reflect.Type) encodeFunc {
	t := mem.TypeOf(typ)
	if kind == marshalJSON {
		methods := mem.MethodsOf[compat.Marshaler](t)
		return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
			return e.marshaler(dst, mem.Bind[compat.Marshaler](methods, p), reportedType, depth)
		}
	}
	textOf := textMethodOf(t, kind)
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		text, err := textOf(e, p)
		if err != nil {
			return e.failInMethod(kind, err, reportedType)
		}
		return e.quote(dst, mem.AsString(text))
	}
}

// appenderFunc gives the method room of its own, so that it can't reach the output before it.
func appenderFunc(t, reportedType reflect.Type) encodeFunc {
	methods := mem.MethodsOf[schema.Appender](mem.TypeOf(t))
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if len(e.buf) > mem.SmallBuffer {
			dst = e.shrink(dst, 0)
		}
		e.reserveNames(1 << 10)
		out, err := mem.Bind[schema.Appender](methods, p).AppendBriskJSON(e.names[len(e.names):])
		if err != nil {
			return e.failInMethod(marshalJSON, err, reportedType)
		}
		e.reserveNames(len(out)) // for the next time
		return e.writeRaw(dst, out, reportedType, depth)
	}
}

// A textMethod returns the text of the value at p, which lasts until names is next used.
type textMethod func(e *encoder, p unsafe.Pointer) ([]byte, error)

// appenders lists the standard packages whose AppendText gives what MarshalText does, without the allocation.
var appenders = []string{"log/slog", "math/big", "net", "net/netip"}

// textMethodOf binds t's MarshalText or AppendText once, for all its values.
func textMethodOf(t mem.Type, kind method) textMethod {
	if kind == appendText || slices.Contains(appenders, t.Type.PkgPath()) && schema.Has(t.Type, schema.TextAppender) {
		methods := mem.MethodsOf[encoding.TextAppender](t)
		return func(e *encoder, p unsafe.Pointer) ([]byte, error) {
			e.reserveNames(256)
			return mem.Bind[encoding.TextAppender](methods, p).AppendText(e.names[len(e.names):])
		}
	}
	write := schema.TextWriterOf(t, false)
	return func(_ *encoder, p unsafe.Pointer) ([]byte, error) { return write(p, nil) }
}

// callMethod is for an interface whose own method set has the method.
func (e *encoder) callMethod(dst unsafe.Pointer, kind method, v any, reportedType reflect.Type, depth int) unsafe.Pointer {
	if kind == marshalJSON {
		return e.marshaler(dst, v.(compat.Marshaler), reportedType, depth)
	}
	text, err := v.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return e.failInMethod(kind, err, reportedType)
	}
	return e.quote(dst, mem.AsString(text))
}

// marshaler writes what m's method returns.
func (e *encoder) marshaler(dst unsafe.Pointer, m compat.Marshaler, reportedType reflect.Type, depth int) unsafe.Pointer {
	if len(e.buf) > mem.SmallBuffer {
		dst = e.shrink(dst, 0)
	}
	out, err := m.MarshalJSON()
	if err != nil {
		return e.failInMethod(marshalJSON, err, reportedType)
	}
	if len(out) > 0 && (out[0] == '{' || out[0] == '[') && e.isInnerResult(out, depth) {
		return e.write(dst, mem.AsString(out))
	}
	return e.writeRaw(dst, out, reportedType, depth)
}

// failInMethod reports that a method has returned cause. A stub that returns the same
// has the standard library word the error, so that the user's method runs only once.
func (e *encoder) failInMethod(kind method, cause error, reportedType reflect.Type) unsafe.Pointer {
	stub := [...]any{
		marshalText: compat.FailingText{Err: cause},
		appendText:  compat.FailingAppender{Err: cause},
		marshalJSON: compat.FailingJSON{Err: cause},
	}[kind]
	return e.fail(standardError(stub, reportedType))
}

// standardError returns the standard library's error for a value whose method fails, as if its type were reportedType.
func standardError(v any, reportedType reflect.Type) error {
	_, err := compat.Marshal(v)
	if typ, _ := compat.AsMarshalerError(err); typ != nil {
		*typ = reportedType
	}
	return err
}

// writeRaw validates the JSON that a marshaler returned, and writes it compactly.
func (e *encoder) writeRaw(dst unsafe.Pointer, raw []byte, reportedType reflect.Type, depth int) unsafe.Pointer {
	dst, done := e.writeRawScalar(dst, raw)
	if done {
		return dst
	}
	if !compat.V2 {
		depth = 0 // Go 1.26 limits the depth of each result by itself
	}
	e.text.Load(raw, false)
	if !e.text.Valid(depth) {
		return e.failInvalidJSON(dst, raw, reportedType, depth)
	}
	return e.writeLoaded(dst)
}

// writeRawScalar writes raw if it is a plain string or a number. Otherwise it returns where dst has moved to.
func (e *encoder) writeRawScalar(dst unsafe.Pointer, raw []byte) (_ unsafe.Pointer, done bool) {
	// Most return a plain string, which is valid if quoting its contents changes nothing.
	n := len(raw)
	if n >= 2 && raw[0] == '"' && raw[n-1] == '"' {
		inner := mem.AsString(raw[1 : n-1])
		if e.fits(dst, inner) {
			end := simd.QuoteVector(dst, inner, e.escapes)
			if end == unsafe.Add(dst, n) {
				return end, true
			}
		}
	}
	// Many others return a number.
	if len(raw) > 0 && raw[0] <= '9' {
		return e.writeNumber(dst, mem.AsString(raw))
	}
	return dst, false
}

// writeLoaded writes e.text, which is valid, compactly.
func (e *encoder) writeLoaded(dst unsafe.Pointer) unsafe.Pointer {
	room := e.text.Len + (simd.QuoteGrowth-1)*min(e.text.Len, simd.MaxQuoted)
	dst = e.reserve(dst, room)
	out := e.text.AppendCompact(mem.Bytes(dst, 0, room)[:0], e.plans.raw)
	e.releaseText()
	if mem.BytesData(out) != dst { // escapes have made it outgrow the room
		return e.write(dst, mem.AsString(out))
	}
	return e.reserve(unsafe.Add(dst, len(out)), 0)
}

// releaseText gives a large text's buffer back to package mem, where the call around this one will find it.
func (e *encoder) releaseText() {
	if e.text.Len > mem.SmallBuffer/2 {
		e.text.Clear()
		e.text.Release()
	}
}

// failInvalidJSON reports that a method has returned raw, which isn't JSON or nests too deep.
func (e *encoder) failInvalidJSON(dst unsafe.Pointer, raw []byte, reportedType reflect.Type, depth int) unsafe.Pointer {
	err := standardError(nest(compat.FailingJSON{Out: raw}, depth), reportedType)
	if _, offset := compat.AsSyntaxError(err); offset != nil && compat.V2 {
		*offset += e.offset(dst) - int64(depth)
	}
	return e.fail(err)
}
