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
	order string
	bits  int
}{
	{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "LE", 32},
	{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "BE", 32},
	{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "LE", 16},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "BE", 16},
}

// DecodeWide reads in as UTF-8, if it starts with a byte order mark or an ASCII character in UTF-16
// or UTF-32, and gives a name such as UTF-16LE. Otherwise text is nil.
func DecodeWide(in *bufio.Reader) (text io.Reader, name string) {
	if start, _ := in.Peek(2); len(start) < 2 || start[0] != 0 && start[1] != 0 && start[0] < 0xfe {
		return nil, ""
	}
	for _, wide := range wideEncodings {
		unit, _ := in.Peek(wide.bits / 8)
		first, _ := wide.NewDecoder().Bytes(unit) // which makes U+FFFD of what is malformed
		c, _ := utf8.DecodeRune(first)
		if c == '\ufeff' || c >= ' ' && c < 0x7f || c == '\t' || c == '\r' || c == '\n' {
			return transcode.StrictReader(in, wide, func(offset int64) error {
				return &Error{Place: fmt.Sprintf("byte %d", offset), Reason: fmt.Sprint("the text is not valid UTF-", wide.bits)}
			}), fmt.Sprintf("UTF-%d%s", wide.bits, wide.order)
		}
	}
	return nil, ""
}

// AsUTF8 decodes in if it is UTF-16 or UTF-32. The result then has a byte order mark of its own.
func AsUTF8(in *bufio.Reader) *bufio.Reader {
	text, _ := DecodeWide(in)
	if text == nil {
		return in
	}
	return bufio.NewReaderSize(io.MultiReader(strings.NewReader(jsonscan.ByteOrderMark), text), in.Size())
}
