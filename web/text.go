package web

import (
	"bytes"
	"errors"
	"reflect"
	"unicode/utf8"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// Bad UTF-8 in a request is an error, where JSON would replace a letter in silence. Each check
// first takes a quick look at the bytes, which clears nearly all of them.

const byteOrderMark = "\ufeff"

// checkJSONText refuses a body with bad UTF-8 or half a surrogate pair. To have the codec reject
// those would keep json.UseStandard and shadowing from every call.
func checkJSONText(data []byte) *Problem {
	if simd.ValidUTF8(data) && !bytes.Contains(data, []byte(`\ud`)) && !bytes.Contains(data, []byte(`\uD`)) {
		return nil
	}
	err := textChecker.Unmarshal(data, new(anyValue))
	if e, ok := err.(*json.DecodeError); ok {
		return misfit(e.Pointer, e.Reason, err)
	}
	return nil
}

var textChecker = json.Config{}.WithRejectInvalidUTF8(true).WithDetailedErrors(true)

// An anyValue takes any JSON, and keeps none.
type anyValue struct{}

func (*anyValue) UnmarshalJSON([]byte) error { return nil }

// checkDecodedText refuses a string with bad UTF-8, which a codec other than JSON's has decoded from
// data into target. Only the target tells text from bytes: some writers of MessagePack send both alike.
func checkDecodedText(codec brisk.Codec, data []byte, target any) *Problem {
	switch codec.(type) {
	case protobuf.Config: // which checks its own
		return nil
	case msgpack.Config:
		if isAllText(data) {
			return nil
		}
	}
	if e, ok := findBadText(target).(FieldError); ok {
		return misfit(e.Pointer, e.Detail, errors.New(e.Error()))
	}
	return nil
}

// isAllText reports whether each string and each run of bytes in valid MessagePack is UTF-8.
func isAllText(data []byte) bool {
	for t := msgpackwire.Next(data, 0); t.Kind != msgpackwire.Truncated; t = msgpackwire.Next(data, t.End) {
		if t.IsText() && !utf8.Valid(t.Payload(data)) {
			return false
		}
	}
	return true
}

var textParts = &partFinder{wants: isString, inAny: true}

func isString(t reflect.Type) bool { return t.Kind() == reflect.String }

// findBadText returns a FieldError for the first string in v that is not UTF-8, or nil.
func findBadText(v any) error {
	return textParts.find(reflect.ValueOf(v), func(part reflect.Value, pointer func() string) error {
		if utf8.ValidString(part.String()) {
			return nil
		}
		return FieldError{pointer(), "a string is not valid UTF-8"}
	})
}
