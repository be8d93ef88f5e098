//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"bytes"
	"encoding/json/jsontext"
)

// A Reader is a standard decoder that reads a text in place. What it has yet to come to may still be changed.
type Reader struct {
	dec    jsontext.Decoder
	source bytes.Buffer
}

// Reset starts on text.
func (r *Reader) Reset(text []byte, options Options) {
	r.source = *bytes.NewBuffer(text)
	r.dec.Reset(&r.source, options)
}

// PassToken reads a token, and reports whether it could.
func (r *Reader) PassToken() bool {
	_, err := r.dec.ReadToken()
	return err == nil
}

// PassValue reads a value, and reports whether it could.
func (r *Reader) PassValue() bool {
	_, err := r.dec.ReadValue()
	return err == nil
}

// Decode has the standard library decode the next value into the target that v points to.
func (r *Reader) Decode(v any, options ...Options) error {
	return StandardV2.UnmarshalDecode(&r.dec, v, options...)
}

// Offset returns the end of what has been read.
func (r *Reader) Offset() int { return int(r.dec.InputOffset()) }

// Place returns how many arrays and objects are open, whether the innermost is an object, and whether it has had a token.
func (r *Reader) Place() (depth int, inObject, begun bool) {
	depth = r.dec.StackDepth()
	kind, length := r.dec.StackIndex(depth)
	return depth, kind == '{', length > 0
}

// NewDuplicateNameError returns the error for a name, at the given place, whose field has had a value.
func NewDuplicateNameError(offset int, pointer string) error {
	return &jsontext.SyntacticError{ByteOffset: int64(offset), JSONPointer: jsontext.Pointer(pointer), Err: jsontext.ErrDuplicateName}
}
