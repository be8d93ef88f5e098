package textbench

import (
	"bytes"
	stdascii85 "encoding/ascii85"
	stdbase32 "encoding/base32"
	stdbase64 "encoding/base64"
	stdhex "encoding/hex"
	"errors"
	"io"
	"unsafe"

	"github.com/cloudwego/base64x"
	asmbase64 "github.com/segmentio/asm/base64"

	"github.com/brisk-go/brisk/encoding/ascii85"
	"github.com/brisk-go/brisk/encoding/base32"
	"github.com/brisk-go/brisk/encoding/base64"
	"github.com/brisk-go/brisk/encoding/hex"
)

var presized = []form{
	{name: "base64", libraries: map[string]calls{
		standard: radix(stdbase64.StdEncoding), segmentio: radix(asmbase64.StdEncoding),
		cloudwego: unchecked(), brisk: radix(base64.StdEncoding),
	}},
	{name: "hex", libraries: map[string]calls{standard: counting(stdhex.Encode, stdhex.Decode), brisk: counting(hex.Encode, hex.Decode)}},
	{name: "base32", libraries: map[string]calls{standard: radix(stdbase32.StdEncoding), brisk: radix(base32.StdEncoding)}},
	{name: "ascii85", libraries: map[string]calls{
		standard: flushing(stdascii85.Encode, stdascii85.Decode), brisk: flushing(ascii85.Encode, ascii85.Decode),
	}},
}

var otherForms = []form{
	{name: "base64-append", libraries: map[string]calls{standard: appending(stdbase64.RawURLEncoding), brisk: appending(base64.RawURLEncoding)}},
	{name: "base64-string", libraries: map[string]calls{
		standard: viaStrings(stdbase64.StdEncoding.EncodeToString, stdbase64.StdEncoding.DecodeString),
		brisk:    viaStrings(base64.StdEncoding.EncodeToString, base64.StdEncoding.DecodeString),
	}},
	{name: "hex-string", libraries: map[string]calls{
		standard: viaStrings(stdhex.EncodeToString, stdhex.DecodeString), brisk: viaStrings(hex.EncodeToString, hex.DecodeString),
	}},
	{name: "base64-stream", libraries: map[string]calls{
		standard: streaming(stdbase64.StdEncoding, stdbase64.NewEncoder, stdbase64.NewDecoder),
		brisk:    streaming(base64.StdEncoding, base64.NewEncoder, base64.NewDecoder),
	}},
	{name: "base64-lines", libraries: presized[0].libraries, lineLength: 76},
	{name: "ascii85-lines", libraries: presized[3].libraries, lineLength: 72},
}

type encoding interface {
	EncodedLen(n int) int
	Encode(dst, src []byte)
	Decode(dst, src []byte) (int, error)
}

func radix(e encoding) calls {
	return calls{
		func(dst, src []byte) ([]byte, error) {
			e.Encode(dst, src)
			return dst[:e.EncodedLen(len(src))], nil
		},
		func(dst, src []byte) ([]byte, error) {
			n, err := e.Decode(dst, src)
			return dst[:n], err
		},
	}
}

func unchecked() calls {
	var out []byte // its address escapes, which mustn't cost an allocation each time
	return calls{
		func(dst, src []byte) ([]byte, error) {
			out = dst[:0]
			base64x.StdEncoding.EncodeUnsafe(&out, src)
			return out, nil
		},
		func(dst, src []byte) ([]byte, error) {
			out = dst[:0]
			_, err := base64x.StdEncoding.DecodeUnsafe(&out, src)
			return out, err
		},
	}
}

func counting(encode func(dst, src []byte) int, decode func(dst, src []byte) (int, error)) calls {
	return calls{
		func(dst, src []byte) ([]byte, error) { return dst[:encode(dst, src)], nil },
		func(dst, src []byte) ([]byte, error) {
			n, err := decode(dst, src)
			return dst[:n], err
		},
	}
}

func flushing(encode func(dst, src []byte) int, decode func(dst, src []byte, flush bool) (int, int, error)) calls {
	return counting(encode, func(dst, src []byte) (int, error) {
		n, _, err := decode(dst, src, true)
		return n, err
	})
}

type appender interface {
	AppendEncode(dst, src []byte) []byte
	AppendDecode(dst, src []byte) ([]byte, error)
}

func appending(e appender) calls {
	return calls{
		func(dst, src []byte) ([]byte, error) { return e.AppendEncode(dst[:0], src), nil },
		func(dst, src []byte) ([]byte, error) { return e.AppendDecode(dst[:0], src) },
	}
}

// viaStrings converts without a copy, so that just the calls are timed. Nothing writes to either side.
func viaStrings(encode func([]byte) string, decode func(string) ([]byte, error)) calls {
	return calls{
		func(_, src []byte) ([]byte, error) {
			text := encode(src)
			return unsafe.Slice(unsafe.StringData(text), len(text)), nil
		},
		func(_, src []byte) ([]byte, error) { return decode(unsafe.String(unsafe.SliceData(src), len(src))) },
	}
}

// streaming opens a stream for each message.
func streaming[E any](e E, newEncoder func(E, io.Writer) io.WriteCloser, newDecoder func(E, io.Reader) io.Reader) calls {
	return calls{
		func(dst, src []byte) ([]byte, error) {
			out := bytes.NewBuffer(dst[:0])
			w := newEncoder(e, out)
			_, err := w.Write(src)
			err = errors.Join(err, w.Close())
			return out.Bytes(), err
		},
		func(dst, src []byte) ([]byte, error) {
			n, err := io.ReadFull(newDecoder(e, bytes.NewReader(src)), dst)
			if err == io.ErrUnexpectedEOF { // dst is longer than the data
				err = nil
			}
			return dst[:n], err
		},
	}
}
