// Package charset reads the encodings that Windows programs save text in as UTF-8.
package charset

import (
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// invalid stands for what can't be decoded. It is not UTF-8, so a parser refuses it at its place.
const invalid = 0xff

// A reader converts what another reads.
type reader struct {
	r io.Reader
	// convert appends the whole characters of src to dst, and returns the rest of src.
	convert func(dst, src []byte) (_, rest []byte)

	in      [4096]byte
	waiting int // bytes of an unfinished character, at the start of in
	out     []byte
	taken   int // from out
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	for r.taken == len(r.out) {
		if r.err != nil {
			return 0, r.err
		}
		var n int
		if n, r.err = r.r.Read(r.in[r.waiting:]); n == 0 && r.err == nil {
			return 0, nil // the caller decides when to give up
		}
		out, rest := r.convert(r.out[:0], r.in[:r.waiting+n])
		if r.waiting = copy(r.in[:], rest); r.waiting > 0 && r.err == io.EOF {
			out = append(out, invalid)
		}
		r.out, r.taken = out, 0
	}
	n := copy(p, r.out[r.taken:])
	r.taken += n
	return n, nil
}

// UTF16Order returns the byte order of a text that starts with a and b, or nil if they don't show
// it to be UTF-16. They do if they are a byte order mark, or if one of them is zero.
func UTF16Order(a, b byte) binary.ByteOrder {
	switch {
	case a == 0xff && b == 0xfe || b == 0:
		return binary.LittleEndian
	case a == 0xfe && b == 0xff || a == 0:
		return binary.BigEndian
	}
	return nil
}

// UTF16 reads r as UTF-16. A byte order mark comes through as U+FEFF.
func UTF16(r io.Reader, order binary.ByteOrder) io.Reader {
	return &reader{r: r, convert: func(dst, src []byte) (_, rest []byte) {
		for len(src) >= 2 {
			c, size := rune(order.Uint16(src)), 2
			if utf16.IsSurrogate(c) {
				if size = 4; len(src) < size {
					break
				}
				if c = utf16.DecodeRune(c, rune(order.Uint16(src[2:]))); c == utf8.RuneError {
					dst, src = append(dst, invalid), src[2:]
					continue
				}
			}
			dst, src = utf8.AppendRune(dst, c), src[size:]
		}
		return dst, src
	}}
}

// Windows1252 reads r as Windows-1252, which is Latin-1 with signs in place of most of the control codes from 0x80 on.
func Windows1252(r io.Reader) io.Reader {
	signs := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	return &reader{r: r, convert: func(dst, src []byte) (_, rest []byte) {
		for _, c := range src {
			if i := int(c - 0x80); i < len(signs) {
				dst = utf8.AppendRune(dst, signs[i])
			} else {
				dst = utf8.AppendRune(dst, rune(c))
			}
		}
		return dst, nil
	}}
}
