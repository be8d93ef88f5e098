//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Writer is a standard encoder that writes parts of an engine's output, each as a value of its own.
// It is seldom reset, as that costs as much as a short method does.
type Writer struct {
	Options Options

	enc   jsontext.Encoder
	out   bytes.Buffer
	start int // of the last value
}

const (
	// lead is written before the first value. An error with a smaller offset isn't the encoder's, and must not be moved.
	lead = 4 << 10
	// maxWritten is how much output a Writer gathers before it starts anew.
	maxWritten = 64 << 10
)

var leadText = jsontext.String(strings.Repeat(" ", lead))

// Encode returns the JSON of v, or as much as was written before an error. It lasts until the next call.
// If v is the whole output, its methods and errors are shown their true offsets.
func (w *Writer) Encode(v any, whole bool) ([]byte, error) {
	if written := w.out.Len(); whole || written < lead || written > maxWritten {
		w.reset(whole)
	}
	w.start = w.out.Len()
	err := StandardV2.MarshalEncode(&w.enc, v)
	if err == nil {
		return w.out.Bytes()[w.start : w.out.Len()-len("\n")], nil
	}
	return bytes.TrimSuffix(slices.Concat(w.out.Bytes()[w.start:], w.unflushed()), []byte("\n")), err
}

// unflushed returns what the encoder still holds. After an error, no call would make it give that up.
func (w *Writer) unflushed() []byte {
	held := reflect.ValueOf(&w.enc).Elem().Field(0).FieldByName("Buf")
	if held.Kind() != reflect.Slice { // a later release may keep it elsewhere
		return nil
	}
	return held.Bytes()
}

func (w *Writer) reset(whole bool) {
	w.out.Reset()
	w.enc.Reset(&w.out, w.Options)
	if !whole {
		_ = w.enc.WriteToken(leadText) // a bytes.Buffer never fails
	}
}

// Start returns the offset that the last value has in its errors.
func (w *Writer) Start() int { return w.start }

// Size returns how many bytes w holds.
func (w *Writer) Size() int { return w.out.Cap() }

// MoveError makes an error about the value at from, or a part of that, be about the value at to.
func MoveError(err error, from, to Place) {
	move := func(offset *int64, pointer *string) bool {
		if offset == nil || *offset < int64(from.Offset) {
			return false
		}
		*offset += int64(to.Offset - from.Offset)
		*pointer = to.Pointer + strings.TrimPrefix(*pointer, from.Pointer)
		return true
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if e, ok := err.(*jsontext.SyntacticError); ok {
			// What follows a value in an array is no element's fault.
			if move(&e.ByteOffset, (*string)(&e.JSONPointer)) && to.InArray && string(e.JSONPointer) == to.Pointer && isTrailing(e) {
				e.JSONPointer = e.JSONPointer.Parent()
			}
		} else if fields := StandardV2.SemanticErrorOf(err); fields.ByteOffset != nil {
			move(fields.ByteOffset, fields.JSONPointer)
		} else if Number != nil { // which is nil if a program from brisk go lacks encoding/json
			moveV1Error(err, move)
		}
	}
}

func isTrailing(e *jsontext.SyntacticError) bool {
	return e.Err != nil && strings.HasSuffix(e.Err.Error(), "after top-level value")
}

// moveV1Error is MoveError for the errors of encoding/json.
func moveV1Error(err error, move func(offset *int64, pointer *string) bool) {
	if syntax, offset := AsSyntaxError(err); syntax != nil && syntax == err {
		move(offset, new(string))
	}
	text := AsUnsupportedValueError(err)
	if text == nil || errors.Unwrap(err) != nil {
		return
	}
	// Only the text of this error has the place.
	before, number, _ := strings.Cut(strings.TrimPrefix(*text, "jsontext: "), " after offset ")
	cause, quoted, _ := strings.Cut(before, " within ")
	pointer, _ := strconv.Unquote(quoted)
	var offset int64
	if _, err := fmt.Sscan(number, &offset); err == nil && move(&offset, &pointer) {
		*text = (&jsontext.SyntacticError{ByteOffset: offset, JSONPointer: jsontext.Pointer(pointer), Err: errors.New(cause)}).Error()
	}
}

// Writable reports whether encoding/json/v2 accepts the fields and tags of the struct type t, which has no method to write it.
func Writable(t reflect.Type) bool {
	// It judges the type first, and then finds that an object can't be a name. So it comes to no field.
	enc := jsontext.NewEncoder(new(bytes.Buffer))
	_ = enc.WriteToken(jsontext.BeginObject) // a bytes.Buffer never fails
	err := StandardV2.MarshalEncode(enc, reflect.New(t).Interface())
	return errors.Is(err, jsontext.ErrNonStringName)
}
