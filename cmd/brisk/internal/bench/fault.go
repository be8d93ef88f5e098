package bench

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
)

const whitespace = " \t\r\n"

// diagnose says where and why a Decoder has failed on the value at text[start:].
func diagnose(text []byte, start int, err error) (offset int, cause string) {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		number := strings.TrimPrefix(mismatch.Value, "number ")
		offset = start + max(0, bytes.Index(text[start:], []byte(number)))
		return offset, fmt.Sprintf("the number %.40s is too large for a float64", number)
	}
	value := bytes.TrimRight(text[start:], whitespace)
	explained := json.Explain(err, value, new(json.RawMessage))
	return start + int(max(0, explained.Offset)), explained.Reason
}
