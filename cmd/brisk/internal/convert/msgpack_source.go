package convert

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A wireReader splits a stream into MessagePack's tokens.
type wireReader struct {
	window streamio.Window // which starts at the last token
	size   int             // of that
}

func newWireReader(src io.Reader) wireReader {
	return wireReader{window: streamio.NewWindow(src, streamio.UsualWindow, 0)}
}

// reset starts on another stream.
func (r *wireReader) reset(src io.Reader) {
	r.window.Reset(src)
	r.size = 0
}

// next returns a token of raw. At the end of the stream it is Truncated, and raw is what is left.
func (r *wireReader) next() (msgpackwire.Token, error) {
	r.window.Start += r.size
	for {
		t := msgpackwire.Next(r.window.Unread(), 0)
		if t.Kind != msgpackwire.Truncated {
			r.size = t.End
			return t, nil
		}
		r.size = len(r.window.Unread())
		if t.Bits > tokens.MaxToken+msgpackwire.Room {
			return t, &tokens.Error{Place: r.place(), Reason: tokens.TooLong}
		}
		if !r.window.Fill() {
			return t, r.window.Err
		}
	}
}

func (r *wireReader) raw() []byte { return r.window.Unread()[:r.size] }

func (r *wireReader) place() string { return fmt.Sprintf("byte %d", r.window.Offset()) }

// A msgpackSource reads MessagePack values, one after another.
type msgpackSource struct {
	wire     wireReader
	verbatim bool // the sink takes MessagePack
	nullNaN  bool
	trail    tokens.Trail
	sizes    []uint64 // the keys and values of each level
	scratch  []byte
}

func (s *msgpackSource) Next(t *tokens.Token) error {
	l := s.trail.Top()
	if l != nil && l.Begun == s.sizes[len(s.trail)-1] {
		if *t = (tokens.Token{Kind: tokens.EndArray}); l.Object {
			t.Kind = tokens.EndObject
		}
		s.trail.Add(t)
		return nil
	}
	w, err := s.wire.next()
	if err == io.EOF && (l != nil || len(s.wire.raw()) > 0) {
		return &tokens.Error{Place: s.wire.place(), Reason: "the input ends too early"}
	} else if err != nil {
		return err
	}
	isKey, reason := l != nil && l.WantsKey(), ""
	switch {
	case w.Kind == msgpackwire.Invalid:
		return &tokens.Error{Place: s.wire.place(), Reason: "the byte 0xc1 starts no value"}
	case w.Kind == msgpackwire.Array || w.Kind == msgpackwire.Map:
		if len(s.trail) == tokens.MaxDepth {
			return s.Fault(fmt.Sprintf("arrays and maps nest deeper than %d", tokens.MaxDepth))
		}
		if *t = (tokens.Token{Kind: tokens.BeginArray}); w.Kind == msgpackwire.Map {
			t.Kind = tokens.BeginObject
		}
		s.sizes = append(s.sizes[:len(s.trail)], w.Children())
	case w.Kind == msgpackwire.Str && simd.ValidUTF8(w.Payload(s.wire.raw())):
		*t = tokens.Token{Kind: tokens.String, Text: mem.AsString(w.Payload(s.wire.raw()))}
	case s.verbatim:
		*t = tokens.Token{Kind: tokens.Verbatim, Text: mem.AsString(s.wire.raw())}
	default:
		reason = s.spell(t, w)
	}
	if isKey && !s.verbatim {
		if t.Kind < tokens.Verbatim {
			t.Kind = tokens.String
		} else {
			reason = "a key is " + w.Kind.String() + ", which only MessagePack can hold"
		}
	}
	if s.trail.Add(t); reason != "" {
		return s.Fault(reason)
	}
	return nil
}

// nameKey gives the last token, a verbatim key, the name that it would have in JSON, if any.
func (s *msgpackSource) nameKey(t *tokens.Token) {
	var name tokens.Token
	if s.spell(&name, msgpackwire.Next(s.wire.raw(), 0)) == "" && name.Kind < tokens.Verbatim {
		t.Kind, t.Text = tokens.String, name.Text
	}
}

// spell makes t the scalar w as JSON has it, or says why it can't.
func (s *msgpackSource) spell(t *tokens.Token, w msgpackwire.Token) (reason string) {
	text, data := s.scratch[:0], s.wire.raw()
	*t = tokens.Token{Kind: tokens.Number}
	switch w.Kind {
	case msgpackwire.Nil:
		t.Kind, text = tokens.Null, append(text, "null"...)
	case msgpackwire.Bool:
		t.Kind, text = tokens.Bool, strconv.AppendBool(text, w.Bits != 0)
	case msgpackwire.Uint:
		text = strconv.AppendUint(text, w.Bits, 10)
	case msgpackwire.Negative:
		text = strconv.AppendInt(text, int64(w.Bits), 10)
	case msgpackwire.Float:
		f := math.Float64frombits(w.Bits)
		switch {
		case !math.IsNaN(f) && !math.IsInf(f, 0):
			text = appendFloat(text, f)
		case s.nullNaN:
			t.Kind, text = tokens.Null, append(text, "null"...)
		default:
			return fmt.Sprintf("the number is %v, which only MessagePack can hold (--null-nan writes null)", f)
		}
	case msgpackwire.Str:
		return "the string is not UTF-8"
	case msgpackwire.Bin:
		t.Kind, text = tokens.String, base64.StdEncoding.AppendEncode(text, w.Payload(data))
	default:
		if w.ExtType(data) != msgpackwire.Timestamp {
			text = fmt.Appendf(text, `{"type":%d,"data":"`, w.ExtType(data))
			t.Kind, text = tokens.Verbatim, append(base64.StdEncoding.AppendEncode(text, w.Payload(data)), `"}`...)
			break
		}
		when, ok := msgpackwire.ParseTime(w.Payload(data))
		if !ok || when.Year() < 0 || when.Year() > 9999 {
			return "the timestamp is malformed, or outside the years 0 to 9999"
		}
		t.Kind, text = tokens.String, when.AppendFormat(text, time.RFC3339Nano)
	}
	s.scratch, t.Text = text, mem.AsString(text)
	return ""
}

// appendFloat appends the shortest decimal that reads back as f, and as a float.
func appendFloat(dst []byte, f float64) []byte {
	start := len(dst)
	if size := math.Abs(f); size >= 1e16 || size != 0 && size < 1e-6 {
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	if dst = strconv.AppendFloat(dst, f, 'f', -1, 64); bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

func (s *msgpackSource) Fault(reason string) error {
	return &tokens.Error{Place: s.wire.place() + s.trail.Suffix(), Reason: reason}
}
