package tokens

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/brisk-go/brisk/internal/base/transcode"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// wideEncodings has UTF-32 first, since its start may also read as UTF-16.
var wideEncodings = []struct {
	encoding.Encoding
	bits int
}{
	{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 32},
	{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 32},
	{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 16},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 16},
}

// AsUTF8 decodes in if it starts with a byte order mark or an ASCII character in UTF-16 or UTF-32.
// The result then has a byte order mark of its own.
func AsUTF8(in *bufio.Reader) *bufio.Reader {
	if start, _ := in.Peek(2); len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe {
		return in
	}
	for _, wide := range wideEncodings {
		unit, _ := in.Peek(wide.bits / 8)
		first, _ := wide.NewDecoder().Bytes(unit) // which makes U+FFFD of what is malformed
		c, _ := utf8.DecodeRune(first)
		if c == '\ufeff' || c >= ' ' && c < 0x7f || c == '\t' || c == '\r' || c == '\n' {
			text := transcode.StrictReader(in, wide, func(offset int64) error {
				return &Error{Place: fmt.Sprintf("byte %d", offset), Reason: fmt.Sprint("the text is not valid UTF-", wide.bits)}
			})
			return bufio.NewReaderSize(io.MultiReader(strings.NewReader(jsonscan.ByteOrderMark), text), in.Size())
		}
	}
	return in
}
