package jsonenc

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file and the others named v2 encode as encoding/json/v2 does.
//
// The engine takes only what succeeds. Any other value goes to a standard encoder, and so does a stub
// that repeats the result of a method which has failed. Its error and its partial output are then
// moved to the value's place. So no user's method runs twice.

// PlansV2 encode with one set of encoding/json/v2's options.
type PlansV2 struct {
	set   PlanSet
	flags compat.Flags
	roots mem.TypeCache[rootV2]

	// tentative plans are for options with which a part can't be written by itself. They give up
	// where others would turn to a standard encoder or a user's method, and the standard library makes the whole call.
	tentative bool
}

// A rootV2 says which calls with one type of argument are the standard library's.
type rootV2 struct {
	standard bool // all
	streams  bool // those with a writer, as a MarshalJSONTo may be there to give an endless output piece by piece
}

// NewPlansV2 returns the plans for flags.
func NewPlansV2(flags compat.Flags) *PlansV2 {
	v := &PlansV2{flags: flags, tentative: flags.Has(compat.Multiline | compat.AllowInvalidUTF8)}
	s := &v.set
	s.v2, s.escapes = v, simd.NewEscapes(flags.Has(compat.EscapeForHTML), "")
	if flags.Has(compat.EscapeForHTML) {
		s.raw |= jsonscan.HTML
	}
	if flags.Has(compat.EscapeForJS) {
		s.raw |= jsonscan.Separators
	} else {
		s.escapes.KeepSeparators()
	}
	if !flags.Has(compat.Deterministic) {
		s.options |= Unsorted
	}
	if !flags.Has(compat.FormatNilSliceAsNull) {
		s.options |= NilAsEmpty
	}
	s.writers.options = flags.Options
	return v
}

// rootOf must not be given nil.
func (v *PlansV2) rootOf(value any) *rootV2 {
	if r := v.roots.Find(mem.Unbox(value).Type); r != nil {
		return r
	}
	return v.roots.Load(value, func(t reflect.Type) rootV2 {
		return rootV2{
			standard: v.isStandard(schema.Indirect(t)) || v.tentative && schema.TraitsOf(t)&schema.UserMethods != 0,
			streams:  leadsToStreaming(t),
		}
	})
}

// errGaveUp is the error of tentative plans.
var errGaveUp = errors.New("json: the call is the standard library's")

// Marshal is json.Marshal, unless it says that the call is the standard library's.
func (v *PlansV2) Marshal(value any, s *compat.Settings) (out []byte, done bool, err error) {
	if value == nil || v.rootOf(value).standard {
		return nil, false, nil
	}
	words := mem.Unbox(value)
	r := v.set.boxedPlans.Find(words.Type)
	triesSmall := !v.tentative && r.isSmall(words.Data)
	if triesSmall {
		if out = v.set.trySmall(r.small, words.Data); out != nil {
			return out, true, nil
		}
	}
	e := v.set.newEncoder()
	text, err := e.encodeV2(value, s)
	if triesSmall && len(text) > smallBuffer {
		r.small.outgrown.Store(true)
	}
	if err != errGaveUp {
		out = exactCopy(text)
	}
	if err != nil {
		_ = e.releaseWithError()
		return out, err != errGaveUp, err
	}
	e.release(len(text))
	return out, true, nil
}

// encodeV2 returns the JSON of v, or the part of it before an error. That lasts until e is released.
func (e *encoder) encodeV2(v any, s *compat.Settings) ([]byte, error) {
	end := e.encodeOrUnwind(v)
	switch {
	case end == nil && e.failure == nil:
		return nil, e.err
	case end == nil:
		return e.completeFailure(), e.err
	case !s.Has(compat.Multiline):
		return e.output(end), nil
	}
	prefix, indent := s.Layout()
	return e.indented(e.fit(end, indentGrowth*e.used(end)), prefix, indent)
}

// encodeOrUnwind is encode, and the place that unwind comes back to.
func (e *encoder) encodeOrUnwind(v any) unsafe.Pointer {
	defer func() {
		if e.unwinding { // any other panic is a user's, and goes on with its stack
			_ = recover()
		}
	}()
	return e.encode(v)
}

// checkUTF8 ends the call if s, which is to be written at dst, has bad UTF-8.
func (e *encoder) checkUTF8(dst unsafe.Pointer, s string) {
	if utf8.ValidString(s) {
		return
	}
	e.viaStandard(dst, new(strings.Clone(s)), 0)
	e.unwind()
}

// unwind ends a call that has failed where callers expect no failure, as a check after each string and
// each reserve would slow every other call. No user code is on the stack.
func (e *encoder) unwind() {
	e.unwinding = true
	panic(e.err)
}

// A failure is a value that a standard encoder has failed on. Its place is worked out at the very end,
// as until then the text before it may not be JSON; see writeCatchAll.
type failure struct {
	at      int
	from    compat.Place // in that encoder's output
	partial []byte
}

// completeFailure moves the error to its place, and returns the output that comes with it.
func (e *encoder) completeFailure() []byte {
	f := e.failure
	text := e.buf[:f.at:f.at]
	e.trail.follow(text, len(text))
	compat.MoveError(e.err, f.from, e.trail.place(int(e.flushed)+f.at))
	// A comma or a colon is only written with the token after it.
	if len(f.partial) == 0 && f.at > 0 && (text[f.at-1] == ',' || text[f.at-1] == ':') {
		text = text[:f.at-1]
	}
	return append(text, f.partial...)
}

// failNotFiniteV2 reports that the float of type t at p, which was to be written at dst, is NaN or infinite.
func (e *encoder) failNotFiniteV2(dst unsafe.Pointer, t reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	if e.used(dst) > 0 && mem.Load8(dst, -1) == '"' { // of the string option
		dst = unsafe.Add(dst, -1)
	}
	return e.viaStandard(dst, reflect.NewAt(t, p).Interface(), 0)
}

// viaStub has the standard library write what a method of the type t has returned, which stub returns again.
func (e *encoder) viaStub(dst unsafe.Pointer, stub any, t reflect.Type, depth int) unsafe.Pointer {
	if raw, _ := stub.(*compat.FailingJSON); raw != nil && !isShallow(raw.Out, depth) && !e.plans.v2.tentative {
		dst = e.viaStandardDeep(dst, stub, depth)
	} else {
		dst = e.viaStandard(dst, stub, depth)
	}
	e.err = compat.Rename(e.err, reflect.TypeOf(stub).Elem(), t)
	return dst
}

// rawV2 writes raw, which a method of the type t has returned.
func (e *encoder) rawV2(dst unsafe.Pointer, raw []byte, t reflect.Type, depth int) unsafe.Pointer {
	dst, done := e.writeRawScalar(dst, raw)
	if done {
		return dst
	}
	if e.loadCanonical(raw, depth) {
		return e.writeLoaded(dst)
	}
	return e.viaStub(dst, &compat.FailingJSON{Out: raw}, t, depth)
}

// loadCanonical makes raw the text, and reports whether it is surely valid and needs no string spelt anew.
func (e *encoder) loadCanonical(raw []byte, depth int) bool {
	if bytes.IndexByte(raw, '\\') >= 0 && (bytes.Contains(raw, []byte(`\u`)) || bytes.Contains(raw, []byte(`\/`))) {
		return false
	}
	e.text.Load(raw, true)
	e.text.Watch(jsonscan.Rules{UniqueKeys: true, ValidUTF8: true}, depth, 0)
	ok := e.text.Valid(depth) && !e.text.HasDoubt()
	e.text.Unwatch()
	return ok
}

// writeNilMap writes a map that is nil.
func (e *encoder) writeNilMap(dst unsafe.Pointer) unsafe.Pointer {
	switch {
	case !e.plans.isV2():
		return e.putNil(dst, "{}")
	case e.plans.v2.flags.Has(compat.FormatNilMapAsNull):
		return putNull(dst)
	}
	return putEmpty(dst, '{')
}
