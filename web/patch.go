package web

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/http/bypass"
	"github.com/brisk-go/brisk/internal/http/httpbody"
	"github.com/brisk-go/brisk/internal/json/mergepatch"
)

// A Patch is a request's JSON Merge Patch (RFC 7396) for a T. It is read first and applied later,
// so that no lock is held while a client sends it.
type Patch[T any] struct {
	document *mergepatch.Document
	request  *http.Request
	config   Config
}

// BindPatch is [DecodePatch] that answers a failure itself. If ok is false, the handler has only to return.
func BindPatch[T any](w http.ResponseWriter, r *http.Request, c Config) (p Patch[T], ok bool) {
	p, err := DecodePatch[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
	}
	return p, err == nil
}

// DecodePatch reads r's body, whose type is application/merge-patch+json or application/json.
// Its limits and errors are those of [Decode].
func DecodePatch[T any](r *http.Request, c Config) (Patch[T], error) {
	document, p := c.settings().readPatch(r, reflect.TypeFor[T]())
	if p != nil {
		return Patch[T]{}, p
	}
	return Patch[T]{document, r, c}, nil
}

var patchTypes = []mediaType{newMediaType("application/merge-patch+json"), asArray.mediaType}

func (s *settings) readPatch(r *http.Request, t reflect.Type) (*mergepatch.Document, *Problem) {
	name, p := typeOfBody(r, patchTypes)
	if p != nil {
		return nil, p
	}
	if indexOfType(patchTypes, name) < 0 {
		return nil, refuseType(r, patchTypes, unknownType, nil)
	}
	if err := errors.Join(s.checkBindingTags(t), bypass.JSON.CheckType(t, schema.Decoding)); err != nil {
		return nil, internal(err)
	}
	body, p := readBody(r, s.maxBytes())
	if p != nil {
		return nil, p
	}
	defer httpbody.Free(body)
	data := bytes.Clone(bytes.TrimPrefix(body, []byte(byteOrderMark)))
	if p := checkJSONText(data); p != nil {
		return nil, p
	}
	if len(data) == 0 {
		return nil, badRequest("the body is empty", nil)
	}
	// Its elements take the room of a T's in the end, and of an any's meanwhile.
	for _, sized := range [...]reflect.Type{t, reflect.TypeFor[map[string]any]()} {
		codec := s.bounded(withLimits(s.json, s.limits), sized, len(data))
		if err := codec.Unmarshal(data, new(anyValue)); err != nil {
			return nil, cmp.Or(blameInput(codec, err, data, reflect.TypeFor[anyValue]()), internal(err))
		}
	}
	document := mergepatch.Parse(data)
	if document == nil || document.IsNull() && schema.Indirect(t).Kind() == reflect.Struct {
		return nil, misfit("", "expected a value, found null", nil)
	}
	return document, nil
}

// Apply returns current with the patch applied: a member of the patch replaces its field, an object is
// merged into it, and null removes it, which leaves a field zero. It never changes current, though the
// result shares the parts that the patch leaves alone. So call it under the lock or in the transaction
// that guards the value, and store the result unless there is an error.
//
// Fields that JSON doesn't have, being unexported or tagged json:"-", keep their values. An error is a
// [*Problem] for [Fail], and comes with the zero T:
//
//	400  the patched JSON doesn't fit T
//	412  the request's If-Match is not for current: see [CheckIfMatch]
//	422  the result fails validation, as in [Decode], or the patch would drop a value that has such a field set
//	500  current can't be encoded, or its JSON decoded
func (p Patch[T]) Apply(current T) (T, error) {
	if p.document == nil {
		return *new(T), internal(errors.New("web: the Patch has not been read from a request"))
	}
	if err := CheckIfMatch(p.request, current, p.config); err != nil {
		return *new(T), err
	}
	s, result := p.config.settings(), new(T)
	if err := mergepatch.Apply(s.json, p.document, &current, result); err != nil {
		return *new(T), patchProblem(err, reflect.TypeFor[T]())
	}
	if problem := s.check(p.request.Context(), result); problem != nil {
		return *new(T), problem
	}
	return *result, nil
}

func patchProblem(err error, t reflect.Type) *Problem {
	switch e := err.(type) {
	case *mergepatch.MisfitError:
		if p := blameInput(e.Config, e.Err, e.Data, t); p != nil {
			return p
		}
	case *mergepatch.HiddenError:
		return invalid([]FieldError{{shortPointer(e.Pointer), "has data that only the server sees, which this patch would drop"}}, err)
	}
	return internal(err)
}
