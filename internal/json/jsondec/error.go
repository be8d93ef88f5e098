package jsondec

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file makes detailed errors, which give a line, a column and a JSON Pointer. All three are
// worked out from the text once there is an error, so valid input pays nothing for them.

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
	b.WriteString("json: ")
	if e.Line > 0 {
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

// errorAt is the *Error for the flaw f at p.
func errorAt(p jsonscan.Position, f *jsonscan.Flaw, pointer string) *Error {
	return &Error{p.Offset, p.Line + 1, p.Column + 1, 0, pointer, f.Reason, f.Err}
}

// innerError returns the json.DecodeError that err is or wraps, or nil.
func innerError(err error) *Error {
	if compat.BuiltIn { // to encoding/json, that is a method's error like any other
		return nil
	}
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
	if int64(f.At-d.inputAt) < d.counted.Offset {
		d.counted = jsonscan.Position{}
	}
	d.counted = d.counted.After(d.Bytes(d.inputAt+int(d.counted.Offset), f.At))
	return errorAt(d.counted, f, d.Pointer(start, f.At))
}

// recordRejection records an error that encoding/json has no counterpart of. Decoding goes on after it.
func (d *decoder) recordRejection(at int, reason func() string) {
	d.recordError(at, func() error {
		d.fault.reason = reason()
		return errRejected
	})
}

// errRejected holds the place of such an error until report makes it.
var errRejected = errors.New("json: rejected")

// detailedError makes an *Error of the completed fault f.
func (d *decoder) detailedError(f *fault) *Error {
	flaw := jsonscan.Flaw{At: f.at, Reason: f.reason, Err: f.err}
	_, flaw.At = d.Peek(f.at)
	if f.err == errRejected {
		flaw.Err = nil
	} else if f.reason == "" {
		flaw.At, flaw.Reason = d.explainError(flaw.At, f.err, f.external)
	}
	return d.locate(&flaw, d.start)
}

// explainError gives the reason for an error about the value at i. If that is from another decoder,
// which a user's method has run on the value, it may find a closer place too.
func (d *decoder) explainError(i int, err error, external bool) (int, string) {
	if inner := innerError(err); inner != nil {
		if j := i + int(inner.Offset); inner.Offset > 0 && inner.Offset < int64(d.Skip(i, 0)-i) && d.Pointer(i, j) == inner.Pointer {
			i = j
		}
		return i, inner.Reason
	}
	mismatch, ok := compat.AsTypeError(err)
	if !ok {
		return i, Reason(err)
	}
	if external {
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
func (d *decoder) findMismatch(i int, err *compat.TypeError) int {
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

// detailedError makes an *Error of err, if that is about the syntax of what is unread.
func (s *Stream) detailedError(err error) error {
	syntax, _ := compat.AsSyntaxError(err)
	if syntax != err && err != io.ErrUnexpectedEOF || !isEOF(cmp.Or(s.readErr, io.EOF)) {
		return err
	}
	d, ended := s.d, s.err != nil
	c, i := d.Peek(s.pos)
	separator, _ := s.separator()
	if c == separator {
		_, i = d.Peek(i + 1)
	}
	flaw := jsonscan.Flaw{At: i, Reason: Reason(err)}
	if (c == separator || separator == 0) && !s.wantsKey() && d.Skip(i, 0) < 0 {
		flaw = d.Diagnose(0, 0, s.base)
	}
	flaw.Err = err
	detailed := d.locate(&flaw, i)
	if s.position != topLevel {
		detailed.Pointer = "" // the way there is gone
	}
	err = s.countFromStreamStart(detailed)
	if ended {
		s.err = err
	}
	return err
}

// countFromStreamStart makes an *Error about the window count from the start of the stream.
// The lines before the window are gone, and counting them would slow every Stream.
func (s *Stream) countFromStreamStart(err error) error { return countFrom(s.base, err) }

// countFrom is that for a window that starts at the offset base.
func countFrom(base int64, err error) error {
	if e, ok := err.(*Error); ok && base > 0 {
		e.Offset, e.Line, e.Column = e.Offset+base, 0, 0
	}
	return err
}
