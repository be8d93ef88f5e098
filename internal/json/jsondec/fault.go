package jsondec

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file records errors as decoding meets them, and completes the one that is returned.
// The methods that record one are named for their effect on decoding; see the package's doc.

// A fault is the error that a call will return: the first one, or the one that stopped it.
// Decoding keeps no path as it goes. Go 1.27's is read from the text afterwards, and
// Go 1.26's is gathered on the way out of the objects around the error.
type fault struct {
	err      error
	at       int // where the value or key at fault starts, or -1
	count    int // errors met so far
	stopped  bool
	reason   string // if it doesn't follow from err
	external bool   // err comes from a user's method or the standard library
	misuse   bool   // err is about the target, and not the input

	unplaced bool     // Go 1.27: err is an UnmarshalTypeError whose Field counts from at
	outer    bool     // Go 1.26: its Type is that of the outermost pointer or interface
	owner    string   // Go 1.26: the innermost struct
	trail    []string // Go 1.26: the fields, innermost first
}

// recordError records an error that decoding goes on after. Only the first is ever built.
func (d *decoder) recordError(at int, build func() error) {
	d.fault.count++
	if d.fault.err == nil {
		d.fault.at, d.fault.err = at, build()
	}
}

// abortWith records an error that ends decoding.
func (d *decoder) abortWith(at int, err error) int {
	// A syntax error anywhere in the text comes first, as encoding/json validates before it decodes.
	if d.validate() {
		d.fault = fault{err: err, at: at, count: d.fault.count + 1, stopped: true}
	}
	return d.Len
}

// abortForTarget ends decoding with an error that no input is to blame for.
func (d *decoder) abortForTarget(at int, err error) int {
	end := d.abortWith(at, err)
	d.fault.misuse = d.fault.stopped
	return end
}

// A typeError is an UnmarshalTypeError that is yet to be built.
type typeError struct {
	value, text string // Value is both together
	typ         reflect.Type
	offset      int
	cause       error // Go 1.27 only
	outer       bool  // see fault
}

// recordTypeError records an UnmarshalTypeError about the value at the offset at.
func (d *decoder) recordTypeError(at int, c typeError) {
	d.recordError(at, func() error {
		err := &compat.TypeError{Value: c.value + c.text, Type: c.typ, Offset: int64(c.offset - d.origin)}
		compat.SetCause(err, c.cause)
		d.fault.unplaced, d.fault.outer = true, c.outer
		return compat.NewTypeError(err)
	})
}

// kindName returns what encoding/json calls the value that starts with first.
func kindName(first byte) string {
	switch first {
	case '"':
		return "string"
	case '{':
		return "object"
	case '[':
		return "array"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

func isContainer(first byte) bool { return jsonscan.IsOpener(first) }

func isNumber(first byte) bool { return first == '-' || first-'0' < 10 }

// skipMismatch skips the value at i, which t can't hold.
func (d *decoder) skipMismatch(i int, t *plan) int {
	return d.skipWithTypeError(i, typeError{typ: t.typ.Type})
}

// skipWithTypeError skips the value at i, and completes c with its kind and place.
func (d *decoder) skipWithTypeError(i int, c typeError) int {
	if d.isV2() {
		return d.refuse(i, c.typ)
	}
	end, first := d.skip(i), d.At(i)
	c.value, c.offset = kindName(first), end
	if isContainer(first) {
		c.offset = i + 1
	}
	d.recordTypeError(i, c)
	return end
}

// skipBadNumber skips the value at i, which the number type t can't hold.
func (d *decoder) skipBadNumber(i int, t *plan) int {
	if !isNumber(d.At(i)) || d.isV2() {
		return d.skipMismatch(i, t)
	}
	end := d.skip(i)
	d.recordTypeError(i, typeError{value: "number ", text: d.String(i, end), typ: t.typ.Type, offset: end})
	return end
}

// recordUnknownField records the error for the member whose name is at the offset at.
func (d *decoder) recordUnknownField(at int, name string) {
	d.recordError(at, func() error { return fmt.Errorf("json: unknown field %q", name) })
}

// methodFailed handles the error of a user's method on the value from i to end.
func (d *decoder) methodFailed(i, end int, err error, text bool) int {
	defer func() { d.fault.external = d.fault.external || d.fault.at == i }()
	// Go 1.26 stops at the first error of a method. Go 1.27 goes on, unless that is a syntax error.
	if !compat.V2 {
		return d.abortWith(i, err)
	}
	if fatal := compat.SyntaxErrorOf(err); fatal != nil {
		return d.abortWith(i, fatal)
	}
	d.recordError(i, func() error { return d.translate(err, text) })
	return end
}

// translate passes a method's error through Go 1.27, which replaces a few special ones.
func (d *decoder) translate(err error, text bool) error {
	var stub any = &compat.FailingJSON{Err: err}
	if text {
		stub = &compat.FailingText{Err: err}
	}
	out := compat.Unmarshal([]byte(`""`), stub)
	if syntax, offset := compat.AsSyntaxError(out); syntax != nil && errors.Is(err, io.EOF) && !errors.Is(err, syntax) {
		*offset = int64(d.inputEnd() - d.origin)
	}
	if mismatch, ok := compat.AsTypeError(out); ok && mismatch.Struct != "" && !errors.Is(err, compat.NewTypeError(mismatch)) {
		mismatch.Struct = d.root.plan.typ.Type.Name()
	}
	return out
}

// addToErrorPath adds to Go 1.26's path the field f of the struct t, in whose value the fault lies.
func (d *decoder) addToErrorPath(t *plan, f *field) {
	if d.fault.trail == nil {
		d.fault.owner = t.typ.Type.Name()
	}
	d.fault.trail = append(d.fault.trail, f.info.Name)
	for _, parent := range slices.Backward(f.info.Parents) {
		d.fault.trail = append(d.fault.trail, parent)
	}
}

// setErrorType names t in the error about the value at i, if that is to name the outermost type.
func (d *decoder) setErrorType(i int, t reflect.Type) {
	if !compat.V2 && d.fault.at == i && d.fault.outer {
		d.fault.mismatch().Type = t
	}
}

// mismatch returns the error if it is an UnmarshalTypeError itself, and not a wrapper of one.
func (f *fault) mismatch() *compat.TypeError {
	return compat.TypeErrorOf(f.err)
}

// takeError completes the error and clears the fault.
func (d *decoder) takeError() error {
	if _, first := d.Peek(d.start); d.fault.outer {
		d.setErrorType(first, d.root.pointer)
	}
	f := d.fault
	d.fault = fault{}
	if d.isV2() {
		return f.err
	}
	switch err := f.mismatch(); {
	case err == nil:
	// Go 1.27 names the root type, and the path as the text has it.
	case compat.V2 && f.unplaced:
		if path := d.Pointer(d.start, f.at) + err.Field; path != "" {
			err.Struct, err.Field = d.root.plan.typ.Type.Name(), strings.ReplaceAll(path[1:], "/", ".")
		}
	// Go 1.26 names the innermost struct, and the path of fields.
	case f.trail != nil:
		slices.Reverse(f.trail)
		if err.Field != "" {
			f.trail = append(f.trail, err.Field)
		}
		err.Struct, err.Field = f.owner, strings.Join(f.trail, ".")
	}
	// Errors that encoding/json lacks are always detailed, and so are those that a method has passed on in detail.
	if !f.misuse && (f.err == errRejected || d.has(Detailed) || f.external && innerError(f.err) != nil) {
		return d.detailedError(&f)
	}
	return f.err
}
