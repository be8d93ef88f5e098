package tokens

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/brisk-go/brisk/internal/charset"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// AsUTF8 decodes in if it is UTF-16 or UTF-32. The result then has a byte order mark of its own.
func AsUTF8(in *bufio.Reader) *bufio.Reader {
	wide, ok := charset.Detect(in)
	if !ok {
		return in
	}
	text := wide.StrictReader(in, func(offset int64, reason string) error {
		return &Error{Place: fmt.Sprintf("byte %d", offset), Reason: reason}
	})
	return bufio.NewReaderSize(io.MultiReader(strings.NewReader(jsonscan.ByteOrderMark), text), in.Size())
}
