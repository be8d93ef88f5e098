package convert

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/brisk-go/brisk/internal/jsonscan"
	"github.com/brisk-go/brisk/internal/widetext"
)

// asUTF8 decodes in if it is UTF-16 or UTF-32. The result then has a byte order mark of its own.
func asUTF8(in *bufio.Reader) *bufio.Reader {
	wide := widetext.Detect(in, func(offset int64, reason string) error {
		return &InputError{fmt.Sprintf("byte %d", offset), reason}
	})
	if wide == nil {
		return in
	}
	return bufio.NewReaderSize(io.MultiReader(strings.NewReader(jsonscan.ByteOrderMark), wide), headSize)
}
