package web

import (
	"bytes"
	"net/http"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/http/bypass"
	"github.com/brisk-go/brisk/internal/http/httpbody"
)

// Bind is [Decode] that answers a failure itself. If ok is false, the handler has only to return.
func Bind[T any](w http.ResponseWriter, r *http.Request, c Config) (v T, ok bool) {
	v, err := Decode[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
	}
	return v, err == nil
}

// Decode reads all of r's body as one T, in the format that its Content-Type names, and validates it.
// The body may be compressed with gzip or zstd. If T is a pointer, the result is never nil.
//
// Validation calls the function given to [Config.WithValidator], and then the method
// Validate() error of T and of each of its parts that has one. The client is told the [FieldError]s or
// the [*Problem] that an error is or wraps, and no other text.
//
// An error comes with the zero T, and is a [*Problem] for [Fail], with one of these statuses:
//
//	400  the body is malformed, cut short or partial, has bad UTF-8 or more after the value, or doesn't fit T
//	408  the server's read timeout has passed
//	413  the body is past a limit
//	415  its type, charset or coding is missing or unknown, or is one that has no form for T
//	422  validation has failed
//	500  T can't be decoded into, or has Gin's binding tags and no validator that reads them
func Decode[T any](r *http.Request, c Config) (T, error) {
	s, target := c.forType(reflect.TypeFor[T]()).settings(), new(T)
	p := s.decode(r, target)
	if p == nil {
		p = s.check(r.Context(), target)
	}
	if p != nil {
		return *new(T), p
	}
	return *target, nil
}

func (s *settings) decode(r *http.Request, target any) *Problem {
	if r.Method == http.MethodPut && r.Header["Content-Range"] != nil { // RFC 9110, section 14.5
		return badRequest("a PUT must have the whole value, and so no Content-Range", nil)
	}
	i, p := s.codecOf(r)
	if p != nil {
		return p
	}
	t := reflect.TypeOf(target).Elem()
	if p := s.admit(r, i, t); p != nil {
		return p
	}
	data, p := readBody(r, s.maxBytes())
	if p != nil {
		return p
	}
	defer httpbody.Free(data)
	if s.types[i].json {
		data = bytes.TrimPrefix(data, []byte(byteOrderMark))
		if p := checkJSONText(data); p != nil {
			return p
		}
	}
	codec := s.bounded(s.codecs[i], t, len(data))
	if lendsInput(codec, t) {
		data = bytes.Clone(data)
	}
	if err := codec.Unmarshal(data, target); err != nil {
		return s.explain(r, i, err, data, t)
	}
	if s.types[i].json || s.guards[i].Serves(t) {
		return nil
	}
	if err := s.guards[i].CheckDecoded(target); err != nil {
		pointer := ""
		if e, ok := err.(*bypass.ValueError); ok {
			pointer = e.Pointer
		}
		return misfit(pointer, "invalid value", err)
	}
	return checkDecodedText(codec, data, target)
}

// admit returns the problem for a t that is not to be read by codec i, whatever the body.
func (s *settings) admit(r *http.Request, i int, t reflect.Type) *Problem {
	if err := s.checkBindingTags(t); err != nil {
		return internal(err)
	}
	err := s.guards[i].CheckType(t, schema.Decoding)
	if err == nil {
		return nil
	}
	if s.guards[s.home].CheckType(t, schema.Decoding) != nil {
		return internal(err)
	}
	return s.refuseFormat(r, i, t, err)
}

// lendsInput reports whether codec may show its input to code that isn't brisk's. A method
// that wrongly keeps those bytes must not come to hold another request's.
func lendsInput(codec brisk.Codec, t reflect.Type) bool {
	switch codec.(type) {
	case protobuf.Config:
		return false
	case jsonCodec:
		return schema.TraitsOf(t)&(schema.UserMethods|schema.OptedIn) != 0
	}
	return true
}

// codecOf returns the index of the codec for r's Content-Type.
func (s *settings) codecOf(r *http.Request) (int, *Problem) {
	name, p := typeOfBody(r, s.types)
	if p != nil {
		return 0, p
	}
	i := indexOfType(s.types, name)
	if i < 0 && hasJSONSuffix(name) {
		i = indexOfType(s.types, "application/json")
	}
	if i < 0 {
		return 0, refuseType(r, s.types, unknownType, nil)
	}
	return i, nil
}

const unknownType = "the Content-Type is not supported"

func indexOfType(types []mediaType, name string) int {
	for i := range types {
		if types[i].alias(name) != "" {
			return i
		}
	}
	return -1
}

// typeOfBody returns the name in r's Content-Type. A problem recommends the types that are taken.
func typeOfBody(r *http.Request, taken []mediaType) (string, *Problem) {
	lines := r.Header["Content-Type"]
	if len(lines) == 0 || lines[0] == "" {
		if r.ContentLength == 0 && (r.Body == nil || r.Body == http.NoBody || r.ProtoMajor > 1) {
			return "", badRequest("the body is empty", nil)
		}
		// To guess would let a page on another site post JSON with no preflight.
		return "", refuseType(r, taken, "the Content-Type is missing", nil)
	}
	name, params, ok := cutMediaType(lines[0])
	for _, line := range lines[1:] {
		ok = ok && line == lines[0]
	}
	for ok && params != "" {
		var key, value string
		key, value, params, ok = cutParameter(params)
		if strings.EqualFold(key, "charset") && !isUTF8(value) && !strings.EqualFold(value, "us-ascii") {
			return "", refuseType(r, taken, "the charset is not UTF-8", nil)
		}
	}
	if !ok {
		return "", refuseType(r, taken, "the Content-Type is malformed", nil)
	}
	return name, nil
}

func refuseType(r *http.Request, taken []mediaType, why string, cause error) *Problem {
	header := "Accept"
	if r.Method == http.MethodPatch {
		header = "Accept-Patch"
	}
	return unsupported(why+"; use "+names(taken), header, names(taken), cause)
}
