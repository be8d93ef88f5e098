package jsondec

import (
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file finds the place of an error after the fact, for callers that decoded without detail.

// Explain finds the place of err in data, by decoding that again into new values of the type t,
// which may be nil. data may hold several values. It returns nil if none of them gives err.
func Explain(err error, data []byte, t reflect.Type, o Options) *Error {
	message := err.Error()
	o.Flags |= Detailed
	if strings.Contains(message, "unknown field ") {
		o.Flags |= RejectUnknown
	}
	if t == nil {
		t = compat.RawMessage
	}
	syntaxErr, _ := compat.AsSyntaxError(err)
	syntax := syntaxErr != nil || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	var origin jsonscan.Position
	for _, piece := range pieces(data, strings.Contains(message, "after top-level value")) {
		found, malformed := Check(piece, Options{}).(*Error)
		if !malformed {
			found, _ = Unmarshal(piece, reflect.New(t).Interface(), &o).(*Error)
		}
		if found != nil && (syntax && malformed || found.Err != nil && alike(found.Err, err)) {
			return found.move(origin)
		}
		origin = origin.After(piece)
	}
	return explainByOffset(err, data)
}

// alike reports whether two errors say the same, though the second may be wrapped.
func alike(found, given error) bool {
	a, ok := compat.AsTypeError(found)
	if b, both := compat.AsTypeError(given); ok && both {
		return a.Value == b.Value && a.Type == b.Type && a.Field == b.Field
	}
	return errors.Is(given, found) || strings.Contains(given.Error(), found.Error())
}

// pieces cuts data after each valid value that isn't the last thing in it, unless it is to stay whole.
func pieces(data []byte, whole bool) (all [][]byte) {
	d := decoders.Get().(*decoder)
	defer d.release()
	d.Load(data, false)
	start := 0
	for !whole {
		end := d.Skip(start, 0)
		if end < 0 || d.EndsAt(end) {
			break
		}
		all, start = append(all, data[start:end]), end
	}
	return append(all, data[start:])
}

// explainByOffset is for a mismatch that depends on what the target held, or whose target isn't known.
func explainByOffset(err error, data []byte) *Error {
	mismatch, ok := compat.AsTypeError(err)
	d := decoders.Get().(*decoder)
	defer d.release()
	d.Load(data, true)
	if !ok || d.Skip(0, 0) < 0 {
		return nil
	}
	at := d.findMismatch(0, mismatch)
	if at < 0 {
		return nil
	}
	_, reason := d.explainError(at, err, false)
	return d.locate(&jsonscan.Flaw{At: at, Reason: reason, Err: err}, 0)
}

// Check returns the *Error for data that isn't one JSON value within the options' rules, or nil.
func Check(data []byte, o Options) error {
	o.Flags |= Detailed
	return Unmarshal(data, new(ignored), &o)
}

// ignored takes any value, and keeps nothing.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }
