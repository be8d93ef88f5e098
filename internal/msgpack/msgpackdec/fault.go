package msgpackdec

import (
	"errors"
	"fmt"
	"io"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// An Error has the fields of a msgpack.DecodeError.
type Error struct {
	Offset  int64
	Pointer string
	Reason  string
	Err     error
}

func (e *Error) Error() string {
	text := fmt.Sprintf("msgpack: at offset %d", e.Offset)
	if e.Pointer != "" {
		text += fmt.Sprintf(", in %.200q", e.Pointer)
	}
	text += ": " + e.Reason
	if _, told := e.Err.(*brisk.LimitError); e.Err != nil && e.Err != io.ErrUnexpectedEOF && !told {
		text += ": " + e.Err.Error()
	}
	return text
}

// A fault is why decoding failed.
type fault struct {
	Error
	ours bool // the target's type is to blame, and not the input
}

// malformed fails on input that is no valid value within the limits. A scan will tell why.
func (d *decoder) malformed() int { return failed }

// refuse fails on the value at i, which its target can't hold.
func (d *decoder) refuse(i int, reason string, cause error) int {
	d.fault = fault{Error: Error{Offset: int64(i), Reason: reason, Err: cause}}
	return failed
}

// reject fails on the value at i, for which a method has returned err. The reason leaves out
// err's text, which may not be fit for a client.
func (d *decoder) reject(i int, err error) int {
	if errors.Is(err, io.EOF) { // it would pass for the clean end of a stream
		err = fmt.Errorf("%w: %s", io.ErrUnexpectedEOF, err.Error())
	}
	return d.refuse(i, "invalid value", err)
}

func (d *decoder) unsupported(i int, err error) int {
	d.fault = fault{Error{Offset: int64(i), Err: err}, true}
	return failed
}

var wanted = map[msgpacktype.Kind]string{
	msgpacktype.Bool: "a boolean", msgpacktype.Int: "an integer", msgpacktype.Uint: "an integer",
	msgpacktype.Float32: "a number", msgpacktype.Float64: "a number", msgpacktype.Number: "a number",
	msgpacktype.String: "a string", msgpacktype.Time: "a timestamp", msgpacktype.JSON: "JSON text",
	msgpacktype.Bytes: "binary data", msgpacktype.ByteArray: "binary data",
	msgpacktype.Slice: "an array", msgpacktype.Array: "an array", msgpacktype.Map: "a map", msgpacktype.Struct: "a map",
}

func (d *decoder) mismatch(i int, t *plan) int {
	want := wanted[t.kind]
	if want == "" {
		want = t.method.wanted()
	}
	return d.refuse(i, fmt.Sprintf("expected %s, found %v", want, wire.Next(d.data, i).Kind), nil)
}

// explain returns the error of a call that has failed. If the input is malformed, that comes
// before any other fault, so that the error doesn't depend on the target.
func (d *decoder) explain() error {
	f, o := d.fault, d.options
	d.fault, d.seen, d.hops = fault{}, d.seen[:0], 0
	d.slabs.Forget() // some may be open
	o.start(&d.scanner)
	if err := d.scanner.Scan(d.data); err != nil {
		return o.scanError(err, d.data, d.scanner.Pos)
	}
	if end := d.scanner.Pos; end < len(d.data) {
		return &Error{Offset: int64(end), Reason: "more data follows the value"}
	}
	f.Pointer = wire.Pointer(d.data, int(f.Offset))
	if f.ours {
		return fmt.Errorf("msgpack: can't decode the value at %.200q: %w", f.Pointer, f.Err)
	}
	return &f.Error
}

func (o *Options) start(s *wire.Scanner) { s.Start(0, o.limits.MaxDepth, o.limits.MaxElements) }

// scanError describes the error of a Scanner that stopped at the offset i.
func (o *Options) scanError(err error, data []byte, i int) *Error {
	e := &Error{Offset: int64(i), Pointer: wire.Pointer(data, i), Reason: err.Error()}
	switch err {
	case wire.ErrTruncated:
		e.Err = io.ErrUnexpectedEOF
	case wire.ErrDepth:
		e.exceeds("MaxDepth", o.limits.MaxDepth)
	case wire.ErrElements:
		e.exceeds("MaxElements", o.limits.MaxElements)
	}
	return e
}

func (o *Options) tooLong() *Error {
	e := &Error{Offset: int64(o.limits.MaxBytes)}
	e.exceeds("MaxBytes", o.limits.MaxBytes)
	return e
}

func (e *Error) exceeds(limit string, most int) {
	e.Err = &brisk.LimitError{Limit: limit, Max: most}
	e.Reason = e.Err.Error()
}
