package charset

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// A Wide is UTF-16 or UTF-32 in one byte order. Its readers pass a byte order mark on as U+FEFF.
type Wide struct {
	size  int // of a unit
	order binary.ByteOrder
}

// UTF16Of returns the UTF-16 of a text that starts with a and b, if they show it to be that.
// They do if they are a byte order mark, or if one of them is zero.
func UTF16Of(a, b byte) (_ Wide, ok bool) {
	switch {
	case a == 0xff && b == 0xfe || b == 0:
		return Wide{2, binary.LittleEndian}, true
	case a == 0xfe && b == 0xff || a == 0:
		return Wide{2, binary.BigEndian}, true
	}
	return Wide{}, false
}

// Detect returns the encoding of in, if that starts with a wide byte order mark or ASCII character.
// Unlike [UTF16Of], it suits input that may be binary.
func Detect(in *bufio.Reader) (_ Wide, ok bool) {
	if start, _ := in.Peek(2); len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe {
		return Wide{}, false
	}
	for _, size := range []int{4, 2} { // the start of UTF-32 may also read as UTF-16
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			w := Wide{size, order}
			if start, _ := in.Peek(size); len(start) == size {
				if c := w.unit(start); c == '\ufeff' || c >= ' ' && c < 0x7f || c == '\t' || c == '\r' || c == '\n' {
					return w, true
				}
			}
		}
	}
	return Wide{}, false
}

// String returns a name such as UTF-16LE.
func (w Wide) String() string {
	if w.order == binary.BigEndian {
		return fmt.Sprintf("UTF-%dBE", 8*w.size)
	}
	return fmt.Sprintf("UTF-%dLE", 8*w.size)
}

// Reader reads r as UTF-8, with a byte that isn't UTF-8 in place of each malformed character.
func (w Wide) Reader(r io.Reader) io.Reader { return &reader{r: r, convert: w.convert} }

// StrictReader is [Wide.Reader], but ends at a malformed character with the error that malformed
// makes, so that a parser doesn't put the fault down to another encoding.
func (w Wide) StrictReader(r io.Reader, malformed func(offset int64, reason string) error) io.Reader {
	return &reader{r: r, convert: w.convert, refuse: func(offset int64) error {
		return malformed(offset, fmt.Sprintf("the text is not valid UTF-%d", 8*w.size))
	}}
}

func (w Wide) unit(b []byte) rune {
	if w.size == 2 {
		return rune(w.order.Uint16(b))
	}
	return rune(w.order.Uint32(b))
}

func (w Wide) convert(dst, src []byte) (_, rest []byte, bad int) {
	for len(src) >= w.size {
		c, size := w.unit(src), w.size
		if size == 2 && utf16.IsSurrogate(c) {
			if size = 4; len(src) < size {
				break
			}
			if c = utf16.DecodeRune(c, w.unit(src[2:])); c == utf8.RuneError {
				return dst, src, w.size
			}
		} else if !utf8.ValidRune(c) {
			return dst, src, w.size
		}
		dst, src = utf8.AppendRune(dst, c), src[size:]
	}
	return dst, src, 0
}
