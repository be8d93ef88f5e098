package bench

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

const byteOrderMark = '\uFEFF'

// toUTF8 returns data as UTF-8 without a byte order mark, and says what it changed, if anything.
func toUTF8(data []byte) (text []byte, conversion string, err error) {
	mark := []byte(string(byteOrderMark))
	if wide, name := tokens.DecodeWide(bufio.NewReader(bytes.NewReader(data))); wide != nil {
		text, err := io.ReadAll(wide)
		return bytes.TrimPrefix(text, mark), "converted from " + name + " to UTF-8", err
	}
	if text, found := bytes.CutPrefix(data, mark); found {
		return text, "removed a UTF-8 byte order mark", nil
	}
	return data, "", nil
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
