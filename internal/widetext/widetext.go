// Package widetext reads UTF-16 and UTF-32 as UTF-8 for the commands. Unlike package charset, it
// refuses malformed text itself, so that a parser doesn't put the fault down to another encoding.
package widetext

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// A Reader reads UTF-16 or UTF-32 as UTF-8. A byte order mark comes through as U+FEFF.
type Reader struct {
	src       *bufio.Reader
	size      int // of a unit
	order     binary.ByteOrder
	malformed func(offset int64, reason string) error
	offset    int64
	out       []byte // decoded, and not yet read
	buf       []byte
}

// Detect returns a Reader of in if that starts with a wide byte order mark or ASCII character,
// and otherwise nil. The Reader's error for text that it can't decode is made by malformed.
func Detect(in *bufio.Reader, malformed func(offset int64, reason string) error) *Reader {
	if start, _ := in.Peek(2); len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe {
		return nil
	}
	for _, size := range []int{4, 2} { // the start of UTF-32 may also read as UTF-16
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			w := &Reader{src: in, size: size, order: order, malformed: malformed}
			if start, _ := in.Peek(size); len(start) == size {
				if r := w.unit(start); r == '\ufeff' || r >= ' ' && r < 0x7f || r == '\t' || r == '\r' || r == '\n' {
					return w
				}
			}
		}
	}
	return nil
}

// Encoding returns a name such as UTF-16LE.
func (w *Reader) Encoding() string {
	if w.order == binary.BigEndian {
		return fmt.Sprintf("UTF-%dBE", 8*w.size)
	}
	return fmt.Sprintf("UTF-%dLE", 8*w.size)
}

func (w *Reader) unit(b []byte) rune {
	if w.size == 2 {
		return rune(w.order.Uint16(b))
	}
	return rune(w.order.Uint32(b))
}

func (w *Reader) Read(p []byte) (int, error) {
	if len(w.out) == 0 {
		if err := w.decode(); err != nil {
			return 0, err
		}
	}
	n := copy(p, w.out)
	w.out = w.out[n:]
	return n, nil
}

// decode takes at least one character.
func (w *Reader) decode() error {
	const longest = 4
	_, err := w.src.Peek(longest)
	raw, _ := w.src.Peek(w.src.Buffered())
	used := 0
	for w.buf = w.buf[:0]; used+w.size <= len(raw); {
		r, size := w.unit(raw[used:]), w.size
		if size == 2 && utf16.IsSurrogate(r) && used+longest <= len(raw) {
			if pair := utf16.DecodeRune(r, w.unit(raw[used+2:])); pair != utf8.RuneError {
				r, size = pair, longest
			}
		}
		if !utf8.ValidRune(r) {
			break
		}
		w.buf, used = utf8.AppendRune(w.buf, r), used+size
	}
	if used == 0 && len(raw) > 0 && (err == nil || err == io.EOF) {
		return w.malformed(w.offset, fmt.Sprintf("the text is not valid UTF-%d", 8*w.size))
	} else if used == 0 {
		return err
	}
	w.out, w.offset = w.buf, w.offset+int64(used)
	_, err = w.src.Discard(used)
	return err
}
