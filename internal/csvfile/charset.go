package csvfile

import (
	"bufio"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const bom = "\ufeff"

// badByte stands for what can't be decoded. It is not UTF-8, so the row that has it is refused.
const badByte = 0xff

// A decoder appends the whole characters of src to dst as UTF-8, and says how much of src they are.
type decoder func(dst, src []byte) (_ []byte, used int)

// A transcoder reads another character set as UTF-8.
type transcoder struct {
	src    *bufio.Reader
	decode decoder
	buf    []byte
	out    []byte // the part of buf not yet read
	err    error
}

func (t *transcoder) Read(p []byte) (int, error) {
	for need := 1; len(t.out) == 0; need++ {
		if t.err != nil {
			return 0, t.err
		}
		var raw []byte
		if raw, t.err = t.src.Peek(need); t.err == nil {
			raw, _ = t.src.Peek(t.src.Buffered())
		}
		var used int
		if t.buf, used = t.decode(t.buf[:0], raw); t.err == io.EOF && used < len(raw) {
			t.buf = append(t.buf, badByte)
		}
		t.out = t.buf
		_, _ = t.src.Discard(used) // it is buffered
	}
	n := copy(p, t.out)
	t.out = t.out[n:]
	return n, nil
}

// utf16Of returns the decoder for a file that starts with the bytes a and b, if those show it to
// be UTF-16: by a byte order mark, or by a first character with a zero half.
func utf16Of(a, b byte) decoder {
	switch {
	case a == 0xff && b == 0xfe, a != 0 && b == 0:
		return fromUTF16(binary.LittleEndian)
	case a == 0xfe && b == 0xff, a == 0 && b != 0:
		return fromUTF16(binary.BigEndian)
	}
	return nil
}

func fromUTF16(order binary.ByteOrder) decoder {
	return func(dst, src []byte) (_ []byte, i int) {
		for ; i+2 <= len(src); i += 2 {
			r := rune(order.Uint16(src[i:]))
			if !utf16.IsSurrogate(r) {
				dst = utf8.AppendRune(dst, r)
			} else if i+4 > len(src) {
				break
			} else if r = utf16.DecodeRune(r, rune(order.Uint16(src[i+2:]))); r == utf8.RuneError {
				dst = append(dst, badByte)
			} else {
				dst, i = utf8.AppendRune(dst, r), i+2
			}
		}
		return dst, i
	}
}

// windows1252 holds what Windows puts in place of Latin-1's control codes from 0x80 on.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

func fromLatin1(dst, src []byte) ([]byte, int) {
	for _, c := range src {
		r := rune(c)
		if c >= 0x80 && c < 0xa0 {
			r = windows1252[c-0x80]
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst, len(src)
}
