// Package charset reads the encodings that Windows programs save text in as UTF-8.
package charset

import (
	"io"
	"unicode/utf8"
)

// invalid stands for what can't be decoded. It is not UTF-8, so a parser refuses it at its place.
const invalid = 0xff

// A reader converts what another reads.
type reader struct {
	r io.Reader
	// convert appends the whole characters at the start of src to dst, and returns the rest of src.
	// If that starts with a malformed character, bad is its size.
	convert func(dst, src []byte) (_, rest []byte, bad int)
	// refuse makes the error for a malformed character. If it is nil, each is read as invalid.
	refuse  func(offset int64) error
	offset  int64 // of in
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
		r.fill(r.in[:r.waiting+n])
	}
	n := copy(p, r.out[r.taken:])
	r.taken += n
	return n, nil
}

// fill replaces out with the text of src, and leaves an unfinished character waiting.
func (r *reader) fill(src []byte) {
	r.out, r.taken = r.out[:0], 0
	for {
		out, rest, bad := r.convert(r.out, src)
		r.out, r.offset = out, r.offset+int64(len(src)-len(rest))
		if bad == 0 && r.err == io.EOF {
			bad = len(rest)
		}
		switch {
		case bad == 0:
			r.waiting = copy(r.in[:], rest)
			return
		case r.refuse != nil:
			r.err = r.refuse(r.offset)
			return
		}
		r.out, r.offset, src = append(r.out, invalid), r.offset+int64(bad), rest[bad:]
	}
}

// Windows1252 reads r as Windows-1252, which is Latin-1 with signs in place of most of the control codes from 0x80 on.
func Windows1252(r io.Reader) io.Reader {
	signs := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	return &reader{r: r, convert: func(dst, src []byte) (_, rest []byte, bad int) {
		for _, c := range src {
			if i := int(c - 0x80); i < len(signs) {
				dst = utf8.AppendRune(dst, signs[i])
			} else {
				dst = utf8.AppendRune(dst, rune(c))
			}
		}
		return dst, nil, 0
	}}
}
