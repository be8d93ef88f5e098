package msgpackwire

import (
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
)

// Pointer returns the JSON Pointer of the token at target, before which data must be well formed.
// A key stands for its member. One that is neither text nor an integer is shown as "?".
func Pointer(data []byte, target int) string {
	type level struct {
		Token
		done uint64 // values before the current one
		key  int
	}
	var path []level
	for i := 0; i < target; {
		t := Next(data, i)
		if t.Kind < Nil {
			break
		}
		if i = t.End; t.Children() > 0 {
			path = append(path, level{Token: t, key: i})
			continue
		}
		for len(path) > 0 {
			l := &path[len(path)-1]
			if l.done++; l.done%2 == 0 {
				l.key = i
			}
			if l.done < l.Children() {
				break
			}
			path = path[:len(path)-1]
		}
	}
	var out strings.Builder
	for _, l := range path {
		switch key := Next(data, l.key); {
		case l.Kind == Array:
			out.WriteString(jsonpointer.Step(strconv.FormatUint(l.done, 10)))
		case key.IsText():
			out.WriteString(jsonpointer.Step(strings.ToValidUTF8(string(key.Payload(data)), "\ufffd")))
		case key.Kind == Uint:
			out.WriteString(jsonpointer.Step(strconv.FormatUint(key.Bits, 10)))
		case key.Kind == Negative:
			out.WriteString(jsonpointer.Step(strconv.FormatInt(int64(key.Bits), 10)))
		case key.Kind >= Nil:
			out.WriteString("/?")
		}
	}
	return out.String()
}
