package jsondec

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/brisk-go/brisk/internal/jsonscan"
	"github.com/brisk-go/brisk/internal/number"
	"github.com/brisk-go/brisk/internal/schema"
)

// An Error is the layout of a json.DecodeError.
type Error struct {
	Offset       int64
	Line, Column int
	Index        int
	Pointer      string
	Reason       string
	Err          error
}

func (e *Error) Error() string {
	var b strings.Builder
	if b.WriteString("json: "); e.Line > 0 {
		fmt.Fprintf(&b, "line %d, column %d", e.Line, e.Column)
	} else if e.Offset >= 0 {
		fmt.Fprintf(&b, "offset %d", e.Offset)
	} else {
		return b.String() + e.Reason
	}
	if e.Pointer != "" {
		fmt.Fprintf(&b, ", at %.200q", e.Pointer)
	}
	return b.String() + ": " + e.Reason
}

// newError places a flaw in text.
func newError(f *jsonscan.Flaw, text []byte, pointer string) *Error {
	return errorAt(jsonscan.Position{}.After(text[:f.At]), f, pointer)
}

func errorAt(p jsonscan.Position, f *jsonscan.Flaw, pointer string) *Error {
	return &Error{p.Offset, p.Line + 1, p.Column + 1, 0, pointer, f.Reason, f.Err}
}

// innerError returns the json.DecodeError that err is or wraps, or nil.
func innerError(err error) *Error {
	for layout := reflect.TypeFor[*Error](); err != nil; err = errors.Unwrap(err) {
		if v := reflect.ValueOf(err); v.CanConvert(layout) {
			return v.Convert(layout).Interface().(*Error)
		}
	}
	return nil
}

// move makes e count from origin, where the text that it counts in begins.
func (e *Error) move(origin jsonscan.Position) *Error {
	if e.Line == 1 {
		e.Column += origin.Column
	}
	e.Offset, e.Line = e.Offset+origin.Offset, e.Line+origin.Line
	return e
}

// locate places a flaw in the value at start. It counts lines on from the last error in the
// same text, as a stream's window may have very many.
func (d *decoder) locate(f *jsonscan.Flaw, start int) *Error {
	if int64(f.At) < d.counted.Offset {
		d.counted = jsonscan.Position{}
	}
	d.counted = d.counted.After(d.Bytes(int(d.counted.Offset), f.At))
	return errorAt(d.counted, f, d.Pointer(start, f.At))
}

// reject records an error that encoding/json has no counterpart of. Decoding goes on after it.
func (d *decoder) reject(at int, reason func() string) {
	d.note(at, func() error {
		d.fault.reason = reason()
		return errRejected
	})
}

// errRejected holds the place of such an error until report makes it.
var errRejected = errors.New("json: rejected")

// detail makes an *Error of the completed fault f.
func (d *decoder) detail(f *fault) *Error {
	flaw := jsonscan.Flaw{At: f.at, Reason: f.reason, Err: f.err}
	if _, flaw.At = d.Peek(f.at); f.err == errRejected {
		flaw.Err = nil
	} else if f.reason == "" {
		flaw.At, flaw.Reason = d.interpret(flaw.At, f.err, f.foreign)
	}
	return d.locate(&flaw, d.start)
}

// interpret gives the reason for an error about the value at i. If that is from another decoder,
// which a user's method has run on the value, it may find a closer place too.
func (d *decoder) interpret(i int, err error, foreign bool) (int, string) {
	if inner := innerError(err); inner != nil {
		if j := i + int(inner.Offset); inner.Offset > 0 && inner.Offset < int64(d.Skip(i, 0)-i) && d.Pointer(i, j) == inner.Pointer {
			i = j
		}
		return i, inner.Reason
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return i, Reason(err)
	}
	if foreign {
		j := d.findMismatch(i, mismatch)
		if j < 0 {
			return i, Reason(err)
		}
		i = j
	}
	text := d.String(i, d.Skip(i, 0))
	if text[0] == '"' {
		text, _ = d.Borrow(i)
	}
	return i, mismatchReason(mismatch, d.At(i), text)
}

// findMismatch returns the start of what err is about, if its offset counts from the value at i, or -1.
func (d *decoder) findMismatch(i int, err *json.UnmarshalTypeError) int {
	if err.Offset <= 0 || err.Offset > int64(d.Skip(i, 0)-i) {
		return -1
	}
	j := d.TokenAt(i, i+int(err.Offset)-1)
	name := err.Field[strings.LastIndexByte(err.Field, '.')+1:]
	if !startsToken(d.At(j)) || isCloser(d.At(j)) || !strings.HasPrefix(err.Value, kindName(d.At(j))) ||
		j > i && !strings.Contains(fold(d.Pointer(i, j)), fold(name)) {
		return -1
	}
	return j
}

// Reason puts an error of decoding into plain words, as far as it can without the input.
func Reason(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kind, text, _ := strings.Cut(mismatch.Value, " ")
		return mismatchReason(mismatch, map[string]byte{"string": '"', "object": '{', "array": '[', "bool": 't', "null": 'n', "number": '0'}[kind], text)
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return "a string that isn't base64"
	}
	if bad, ok := errors.AsType[*time.ParseError](err); ok && bad.Layout == time.RFC3339 || strings.HasPrefix(err.Error(), "Time.UnmarshalJSON") {
		return "expected " + wanted(schema.Time)
	}
	switch text := strings.TrimPrefix(err.Error(), "json: "); {
	case strings.HasPrefix(text, "invalid use of ,string"):
		return "expected a value of the right kind inside a string"
	case strings.HasPrefix(text, "invalid number literal"):
		return "expected a number, found a string"
	default:
		return text
	}
}

// GuardedReason is Reason for an error that may not be about the input, and so may name Go types or hosts.
func GuardedReason(err error) string {
	reason := Reason(err)
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax || !strings.HasSuffix(err.Error(), reason) || strings.HasPrefix(reason, "unknown field ") {
		return reason
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return "the input ends too early"
	}
	return "the input could not be decoded"
}

// mismatchReason is for a value with the given first byte and text, unquoted.
func mismatchReason(err *json.UnmarshalTypeError, first byte, text string) string {
	if err.Type == nil {
		return "unexpected " + err.Value
	}
	t := schema.Indirect(err.Type)
	class := schema.ClassOf(t)
	numeric := class == schema.Int || class == schema.Uint || class == schema.Float
	switch {
	case schema.HasCodecMethods(t):
	case numeric && strings.HasPrefix(err.Value, "number "):
		return numberReason(t, err.Value[len("number "):])
	case numeric && first == '"' && number.Valid(text):
		return "a number in quotes"
	case class == schema.Bool && first == '"' && (text == "true" || text == "false"):
		return text + " in quotes"
	case first == '"' && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string that isn't base64"
	case wanted(t) == valueName(first), numeric && isNumber(first): // it has the string option
		return "expected a value of the right kind inside a string"
	}
	return "expected " + wanted(t) + ", found " + valueName(first)
}

func numberReason(t reflect.Type, text string) string {
	switch class := schema.ClassOf(t); {
	case !number.Valid(text):
		return "expected " + wanted(t) + ", found other text"
	case class == schema.Float:
		return "a number that is too large"
	case strings.ContainsAny(text, ".eE"):
		return "expected an integer, found a number with a fraction or an exponent"
	case class == schema.Int:
		return fmt.Sprintf("an integer outside the range %d to %d", int64(-1)<<(t.Bits()-1), uint64(1)<<(t.Bits()-1)-1)
	}
	return fmt.Sprintf("an integer outside the range 0 to %d", ^uint64(0)>>(64-t.Bits()))
}

// wanted names the JSON that t holds.
func wanted(t reflect.Type) string {
	switch class, kind := schema.ClassOf(t), t.Kind(); {
	case t == schema.Time:
		return `a time such as "2006-01-02T15:04:05Z"`
	case t == schema.Number, class == schema.Float && !schema.HasCodecMethods(t):
		return "a number"
	case class == schema.String, schema.Has(t, schema.TextUnmarshaler):
		return "a string"
	case class == schema.Bool:
		return "true or false"
	case class != schema.Other:
		return "an integer"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "a string of base64"
	case kind == reflect.Slice, kind == reflect.Array:
		return "an array"
	case kind == reflect.Struct, kind == reflect.Map, schema.UnionOf(t) != nil:
		return "an object"
	}
	return "null"
}

func valueName(first byte) string {
	switch kind := kindName(first); kind {
	case "object", "array":
		return "an " + kind
	case "bool":
		return "true or false"
	case "null":
		return kind
	default:
		return "a " + kind
	}
}
