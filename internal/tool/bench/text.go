package bench

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = '\uFEFF'

// A wideEncoding is UTF-16 or UTF-32 in one byte order.
type wideEncoding struct {
	name     string
	unitSize int
	order    binary.ByteOrder
}

// UTF-32 comes first, since its little-endian start also reads as UTF-16.
var wideEncodings = []wideEncoding{
	{"UTF-32LE", 4, binary.LittleEndian},
	{"UTF-32BE", 4, binary.BigEndian},
	{"UTF-16LE", 2, binary.LittleEndian},
	{"UTF-16BE", 2, binary.BigEndian},
}

// toUTF8 returns data as UTF-8 without a byte order mark, and says what it changed, if anything.
func toUTF8(data []byte) (text []byte, conversion string, err error) {
	mark := []byte(string(byteOrderMark))
	for _, encoding := range wideEncodings {
		if encoding.starts(data) {
			text, err := encoding.decode(data)
			return bytes.TrimPrefix(text, mark), "converted from " + encoding.name + " to UTF-8", err
		}
	}
	if text, found := bytes.CutPrefix(data, mark); found {
		return text, "removed a UTF-8 byte order mark", nil
	}
	return data, "", nil
}

// starts relies on JSON beginning with an ASCII character, which shows the encoding even without a mark.
func (e wideEncoding) starts(data []byte) bool {
	if len(data) < e.unitSize {
		return false
	}
	first := e.unit(data)
	return first == byteOrderMark || 0 < first && first < utf8.RuneSelf
}

func (e wideEncoding) unit(data []byte) rune {
	if e.unitSize == 2 {
		return rune(e.order.Uint16(data))
	}
	return rune(e.order.Uint32(data))
}

func (e wideEncoding) decode(data []byte) ([]byte, error) {
	if len(data)%e.unitSize != 0 {
		return nil, fmt.Errorf("starts as %s but ends in the middle of a character", e.name)
	}
	text := make([]byte, 0, len(data)/e.unitSize)
	for len(data) > 0 {
		r := e.unit(data)
		data = data[e.unitSize:]
		if utf16.IsSurrogate(r) && len(data) > 0 {
			if pair := utf16.DecodeRune(r, e.unit(data)); pair != utf8.RuneError {
				r, data = pair, data[e.unitSize:]
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, nil
}

// position returns the line and column of text[offset], counting characters from 1.
// A line ends in LF, CRLF or CR.
func position(text []byte, offset int) (line, column int) {
	before := text[:offset]
	count := func(ending string) int { return bytes.Count(before, []byte(ending)) }
	lineStart := bytes.LastIndexAny(before, "\r\n") + 1
	return 1 + count("\n") + count("\r") - count("\r\n"), 1 + utf8.RuneCount(before[lineStart:])
}

// firstInvalidUTF8 returns the offset of the first byte that is not UTF-8, or len(text).
func firstInvalidUTF8(text []byte) (offset int) {
	for offset < len(text) {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		offset += size
	}
	return offset
}
