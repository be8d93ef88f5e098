// Package transcode reads text as UTF-8 through the decoders of golang.org/x/text.
//
// Those put U+FFFD in place of what is malformed, which would pass for text. This package only
// tells that from a U+FFFD that the input has, so that it can be an error.
package transcode

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/brisk-go/brisk/internal/base/streamio"
)

// UTF16Of returns the UTF-16 of a text that starts with a byte order mark or a zero in a and b,
// and otherwise nil. It reads a mark as U+FEFF.
func UTF16Of(a, b byte) encoding.Encoding {
	switch {
	case a == 0xff && b == 0xfe || b == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case a == 0xfe && b == 0xff || a == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// Reader reads r, with bytes that are not UTF-8 for each malformed character. So a parser refuses
// that at its place. Windows-1252 is read as by Latin1.
func Reader(r io.Reader, e encoding.Encoding) io.Reader {
	if e == charmap.Windows1252 {
		return Latin1(r)
	}
	if _, err := e.NewEncoder().Bytes(replacement); err != nil {
		return transform.NewReader(steadyReader{r}, spoiler{e.NewDecoder()})
	}
	return newReader(r, e, func([]byte, int64) (string, error) { return "\xff", nil })
}

// StrictReader reads r up to a malformed character, for whose offset refuse makes the error.
func StrictReader(r io.Reader, e encoding.Encoding, refuse func(offset int64) error) io.Reader {
	return newReader(r, e, func(_ []byte, offset int64) (string, error) { return "", refuse(offset) })
}

// Latin1 reads r as browsers read Latin-1: as Windows-1252, with control codes for the five bytes that it lacks.
func Latin1(r io.Reader) io.Reader {
	return newReader(r, charmap.Windows1252, func(c []byte, _ int64) (string, error) { return string(rune(c[0])), nil })
}

// A mender returns what stands for a malformed character, in at most the three bytes of U+FFFD.
type mender func(character []byte, offset int64) (string, error)

var replacement = []byte(string(utf8.RuneError))

func newReader(r io.Reader, e encoding.Encoding, mend mender) io.Reader {
	genuine, _ := e.NewEncoder().Bytes(replacement) // nil if e has no such character
	return transform.NewReader(steadyReader{r}, &checker{Transformer: e.NewDecoder(), genuine: genuine, mend: mend})
}

// A steadyReader gives up on a reader that is stuck, which the package transform would ask for ever.
type steadyReader struct{ io.Reader }

func (r steadyReader) Read(p []byte) (int, error) { return streamio.Read(r.Reader, p) }

// A spoiler is the decoder of an encoding that has no U+FFFD of its own, and makes each one invalid.
type spoiler struct{ transform.Transformer }

func (s spoiler) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = s.Transformer.Transform(dst, src, atEOF)
	if bytes.Contains(dst[:written], replacement) {
		written = copy(dst, bytes.ReplaceAll(dst[:written], replacement, []byte{0xff}))
	}
	return written, read, err
}

// A checker is a decoder that has malformed characters mended. It decodes some text twice, so the decoder must have no state.
type checker struct {
	transform.Transformer
	genuine []byte // U+FFFD in the encoding
	mend    mender
	offset  int64
}

func (c *checker) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = c.Transformer.Transform(dst, src, atEOF)
	if !bytes.Contains(dst[:written], replacement) {
		c.offset += int64(read)
		return written, read, err
	}
	// Decoding again into just enough room shows where each U+FFFD has come from.
	runs := bytes.Split(dst[:written], replacement)
	written, read = 0, 0
	for i, run := range runs {
		if i > 0 {
			n, size, _ := c.Transformer.Transform(dst[written:][:len(replacement)], src[read:], atEOF)
			if character := src[read:][:size]; !bytes.Equal(character, c.genuine) {
				text, refusal := c.mend(character, c.offset+int64(read))
				if refusal != nil {
					return written, read, refusal
				}
				n = copy(dst[written:], text)
			}
			written, read = written+n, read+size
		}
		n, size, _ := c.Transformer.Transform(dst[written:][:len(run)], src[read:], atEOF)
		written, read = written+n, read+size
	}
	c.offset += int64(read)
	return written, read, err
}
