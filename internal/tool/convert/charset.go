package convert

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/jsonscan"
)

// A wideReader reads UTF-16 or UTF-32 as UTF-8. It refuses what is malformed, where the usual
// decoders put U+FFFD.
type wideReader struct {
	src    *bufio.Reader
	size   int // of a unit
	order  binary.ByteOrder
	offset int64
	out    []byte // decoded, and not yet read
	buf    []byte
}

// asUTF8 decodes in if it starts with a wide byte order mark or ASCII character.
// The result then has a mark of its own.
func asUTF8(in *bufio.Reader) *bufio.Reader {
	if start, _ := in.Peek(2); len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe {
		return in
	}
	for _, size := range []int{4, 2} { // the start of UTF-32 may also read as UTF-16
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			w := &wideReader{src: in, size: size, order: order, out: []byte(jsonscan.ByteOrderMark)}
			if start, _ := in.Peek(size); len(start) == size {
				if r := w.unit(start); r == '\ufeff' || r >= ' ' && r < 0x7f || r == '\t' || r == '\r' || r == '\n' {
					return bufio.NewReaderSize(w, headSize)
				}
			}
		}
	}
	return in
}

func (w *wideReader) unit(b []byte) rune {
	if w.size == 2 {
		return rune(w.order.Uint16(b))
	}
	return rune(w.order.Uint32(b))
}

func (w *wideReader) Read(p []byte) (int, error) {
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
func (w *wideReader) decode() error {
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
		return &InputError{fmt.Sprintf("byte %d", w.offset), fmt.Sprintf("the text is not valid UTF-%d", 8*w.size)}
	} else if used == 0 {
		return err
	}
	w.out, w.offset = w.buf, w.offset+int64(used)
	_, err = w.src.Discard(used)
	return err
}
