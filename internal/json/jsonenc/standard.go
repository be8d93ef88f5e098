package jsonenc

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// checkedStandardFunc is standardFunc for a type without methods. It fails where the standard
// library would pass over one of brisk's additions in silence.
func checkedStandardFunc(t reflect.Type, m mode, overrides fieldOverrides) encodeFunc {
	if overrides != (fieldOverrides{}) {
		return failingFunc(fmt.Errorf("json: %v needs encoding/json's own engine, which can't honour a mask, brisk tag or union", t))
	}
	typ, traits, encode := mem.TypeOf(t), schema.TraitsOf(t), standardFunc(t, m)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		found := traits
		if traits&schema.Dynamic != 0 {
			found = schema.Survey(typ.Pointer(p))
		}
		if err := schema.CheckForeign(t, found); err != nil {
			return e.fail(fmt.Errorf("json: %w", err))
		}
		return encode(e, dst, p, depth)
	}
}

// standardFunc has the standard library encode a value.
func standardFunc(t reflect.Type, m mode) encodeFunc {
	typ := mem.TypeOf(t)
	isWrapped := m&quoted != 0 // as only a field can have the string option
	if isWrapped {
		typ = mem.TypeOf(compat.WrapperStruct(t, true))
	}
	hidesAddress := m&addressable == 0 && needsAddress(t)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := typ.Pointer(p)
		if hidesAddress {
			v = typ.At(p).Interface()
		}
		w := e.plans.writers.get()
		text, err := w.Encode(v, e.offset(dst) == 0 && !isWrapped)
		from := compat.Place{Offset: w.Start()}
		if isWrapped {
			from = compat.Place{Offset: from.Offset + len(compat.WrapperStart), Pointer: "/" + compat.WrapperField}
		}
		if err != nil {
			to := compat.Place{Offset: int(e.offset(dst))}
			if e.flushed == 0 {
				to = e.placeOf(e.used(dst))
			}
			compat.MoveError(err, from, to)
			return e.fail(err)
		}
		if isWrapped {
			text = text[len(compat.WrapperStart) : len(text)-len("}")]
		}
		if !e.fitsDepth(text, depth) {
			return e.failTooDeep(dst)
		}
		dst = e.write(dst, mem.AsString(text))
		e.plans.writers.put(w, len(text))
		return dst
	}
}

// viaStandard is standardFunc for encoding/json/v2. It writes what v points to.
func (e *encoder) viaStandard(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	if e.plans.v2.tentative {
		return e.fail(errGaveUp)
	}
	if depth >= cycleCheckDepth {
		return e.viaStandardDeep(dst, v, depth)
	}
	w := e.plans.writers.get()
	text, err := w.Encode(v, e.offset(dst) == 0)
	if err != nil {
		e.failure = &failure{at: e.used(dst), from: compat.Place{Offset: w.Start()}, partial: text}
		return e.fail(err)
	}
	if !e.fitsDepth(text, depth) {
		return e.viaStandardDeep(dst, new(compat.FailingJSON{Out: text}), depth)
	}
	dst = e.write(dst, mem.AsString(text))
	e.plans.writers.put(w, len(text))
	return dst
}

// viaStandardDeep is viaStandard where the depth matters: for cycles, or for the limit. It puts v as deep in arrays.
func (e *encoder) viaStandardDeep(dst unsafe.Pointer, v any, depth int) unsafe.Pointer {
	text, err := compat.StandardV2.Marshal(nest(v, depth), e.plans.writers.options())
	if err != nil {
		e.failure = &failure{at: e.used(dst), from: compat.Place{Offset: depth, Pointer: strings.Repeat("/0", depth)}, partial: text[depth:]}
		return e.fail(err)
	}
	return e.write(dst, mem.AsString(text[depth:len(text)-depth]))
}

// fitsDepth reports whether valid JSON stays within the limit on nesting, if it lies at depth.
func (e *encoder) fitsDepth(text []byte, depth int) bool {
	if depth == 0 || isShallow(text, depth) {
		return true
	}
	e.text.Load(text, false)
	defer e.releaseText()
	return e.text.Valid(depth)
}

// placeOf returns the place of the value that starts n bytes into the buffer, which holds all the output.
func (e *encoder) placeOf(n int) compat.Place {
	e.text.Load(e.buf[:n], true)
	return compat.Place{Offset: n, Pointer: e.text.Pointer(0, n)}
}

// writers are the standard encoders for one set of options.
type writers struct {
	pool    sync.Pool
	options func() compat.Options
}

func (all *writers) get() *compat.Writer {
	if w, ok := all.pool.Get().(*compat.Writer); ok {
		return w
	}
	return &compat.Writer{Options: all.options()}
}

// put takes back a writer that has written n bytes with no error.
func (all *writers) put(w *compat.Writer, n int) {
	if !mem.Oversized(w.Size()/4, n) {
		all.pool.Put(w)
	}
}

// optionsV1 returns the options with which the standard library writes what o asks for.
func (o Options) optionsV1() compat.Options {
	const nilAsNull = compat.FormatNilMapAsNull | compat.FormatNilSliceAsNull
	var off compat.Flags
	if o&RawHTML != 0 {
		off.Given |= compat.EscapeForHTML
	}
	if o&Unsorted != 0 {
		off.Given |= compat.Deterministic
	}
	if o&NilAsEmpty != 0 {
		off.Given |= nilAsNull
	}
	return off.OptionsV1(false)
}

// needsAddress reports whether a method of t, or of a value that lies within it, has a pointer receiver.
func needsAddress(root reflect.Type) bool {
	sets := []reflect.Type{compat.MarshalerTo, schema.JSONMarshaler, schema.TextAppender, schema.TextMarshaler, schema.IsZeroer}
	for t, enter := range schema.Walk(root) {
		if slices.ContainsFunc(sets, func(set reflect.Type) bool { return schema.Has(t, set) && !t.Implements(set) }) {
			return true
		}
		enter(schema.InlineParts(t)...)
	}
	return false
}
