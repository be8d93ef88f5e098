package web

import (
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
)

// explain returns the problem for err, with which codec i has failed to decode data into a t.
func (s *settings) explain(r *http.Request, i int, err error, data []byte, t reflect.Type) *Problem {
	p := blameInput(s.codecs[i], err, data, t)
	switch {
	case p != nil && len(data) == 0:
		return badRequest("the body is empty", err)
	case p != nil:
		return p
	case i == s.home || !takesAtTop(s.codecs[s.home], t):
		return internal(err)
	}
	return s.refuseFormat(r, i, t, err)
}

// refuseFormat is the problem for a t in the format of codec i, which is unfit for it.
func (s *settings) refuseFormat(r *http.Request, i int, t reflect.Type, cause error) *Problem {
	var others []mediaType
	for j, other := range s.types {
		if j == s.home || j != i && s.guards[j].CheckType(t, schema.Decoding) == nil && takes(s.codecs[j], t) {
			others = append(others, other)
		}
	}
	return refuseType(r, others, "this body has no form in "+s.types[i].name, cause)
}

// takesAtTop is takes, but for JSON it overlooks fields that have no form, as decoding does until one is sent.
func takesAtTop(codec brisk.Codec, t reflect.Type) bool {
	if _, ok := codec.(jsonCodec); ok {
		return !takesNoJSON(schema.Core(t))
	}
	return takes(codec, t)
}

// takes reports whether codec has a form for t, as far as it can tell.
func takes(codec brisk.Codec, t reflect.Type) bool {
	own, ok := codec.(interface{ Prewarm(...any) error })
	return !ok || own.Prewarm(reflect.Zero(reflect.PointerTo(t)).Interface()) == nil
}

// blameInput returns the problem for err, or nil if t is at fault and not data.
func blameInput(codec brisk.Codec, err error, data []byte, t reflect.Type) *Problem {
	if own, ok := codec.(jsonCodec); ok {
		// Detailed errors from the start would keep json.UseStandard and shadowing from these calls.
		if _, detailed := err.(*json.DecodeError); !detailed {
			again := own.WithDetailedErrors(true).Unmarshal(data, reflect.New(t).Interface())
			if _, detailed = again.(*json.DecodeError); detailed {
				err = again
			} else if again != nil {
				return nil
			}
		}
	}
	if e, ok := err.(*json.DecodeError); ok {
		if mismatch, ok := e.Err.(*json.UnmarshalTypeError); ok && (takesNoJSON(mismatch.Type) || takesNoJSON(schema.Indirect(t)) ||
			isAboutBadKey(mismatch, data, e.Offset, t)) {
			return nil
		}
		return misfit(e.Pointer, safeReason(e), err)
	}
	for _, f := range ownFormats {
		if f.locate == nil {
			continue
		}
		if pointer, reason, ok := f.locate(err); ok {
			return misfit(pointer, reason, err)
		} else if f.codec.is(codec) { // it has no other error about input
			return nil
		}
	}
	if e, ok := err.(interface{ Reason() string }); ok { // by which any codec may speak to the client
		return misfit("", e.Reason(), err)
	}
	if !takes(codec, t) || t.Kind() == reflect.Interface && takesNoJSON(t) {
		return nil
	}
	return misfit("", "the value could not be decoded", err)
}

// takesNoJSON reports whether no JSON but null can be decoded into t.
func takesNoJSON(t reflect.Type) bool {
	if t == nil || schema.DecodesItself(t) {
		return false
	}
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return true
	case reflect.Interface:
		return t.NumMethod() > 0 && schema.UnionOf(t) == nil
	case reflect.Map:
		return takesNoName(t.Key())
	}
	return false
}

// takesNoName reports whether no member's name can be decoded into a map's key of type t.
func takesNoName(t reflect.Type) bool {
	if compat.V2 {
		t = schema.Indirect(t)
	}
	switch class := schema.ClassOf(t); {
	case schema.Has(t, schema.TextUnmarshaler):
		return false
	case class == schema.Float || t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return !compat.V2
	default:
		return class == schema.Other || class == schema.Bool
	}
}

// isAboutBadKey reports whether mismatch, at offset in data, comes of a map in t whose keys take no name.
// Go 1.27 blames the key's type for that, as it would for a string in place of a value of that type.
func isAboutBadKey(mismatch *json.UnmarshalTypeError, data []byte, offset int64, t reflect.Type) bool {
	return mismatch.Value == "string" && offset >= 0 && offset < int64(len(data)) && data[offset] == '{' &&
		mismatch.Type != nil && takesNoName(mismatch.Type) && hasKey(t, mismatch.Type)
}

// hasKey reports whether t leads to a map with keys of the type key.
func hasKey(t, key reflect.Type) bool {
	for part, enter := range schema.Walk(t) {
		if part.Kind() == reflect.Map && schema.Indirect(part.Key()) == key {
			return true
		}
		enter(schema.Parts(part)...)
	}
	return false
}

// safeReason returns e's reason, unless that is the text of a user's method, which may name anything.
func safeReason(e *json.DecodeError) string {
	if inner, ok := errors.AsType[*json.DecodeError](e.Err); ok { // from a decoder that a method has run
		return safeReason(inner)
	}
	switch e.Err.(type) {
	case nil, *json.SyntaxError, *json.UnmarshalTypeError, *brisk.LimitError:
		return e.Reason
	}
	quoted := e.Reason == jsondec.Reason(e.Err) && strings.HasSuffix(e.Err.Error(), e.Reason)
	if !quoted || e.Err == io.ErrUnexpectedEOF || strings.HasPrefix(e.Err.Error(), `json: unknown field "`) {
		return e.Reason
	}
	return "invalid value"
}

// maxEcho bounds a pointer or a reason, either of which may repeat a name from the body.
const maxEcho = 1 << 10

// shortPointer returns pointer, or if that is too long, the pointer of a value around it.
func shortPointer(pointer string) string {
	if len(pointer) <= maxEcho {
		return pointer
	}
	return pointer[:max(strings.LastIndexByte(pointer[:maxEcho+1], '/'), 0)]
}

// misfit is the problem for a body that can't be decoded at pointer.
func misfit(pointer, reason string, cause error) *Problem {
	pointer = shortPointer(pointer)
	if len(reason) > maxEcho {
		reason = strings.ToValidUTF8(reason[:maxEcho], "") + "..."
	}
	if _, own := errors.AsType[*Problem](cause); own {
		return told(cause)
	}
	fields := appendFieldErrors(nil, cause)
	for i := range fields { // a method knows only its own value
		fields[i].Pointer = pointer + fields[i].Pointer
	}
	if fields == nil {
		fields = []FieldError{{pointer, reason}}
	}
	p := badRequest(fields[0].Error(), cause)
	p.Errors = fields
	// Depth is left at 400, which is what JSON's own bound on it gives.
	if limit, ok := errors.AsType[*brisk.LimitError](cause); ok && limit.Limit != "MaxDepth" {
		p.Status = http.StatusRequestEntityTooLarge
	}
	return p
}
