package jsonscan

import (
	"strconv"
	"strings"
)

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Pointer returns the JSON Pointer of the value, or the member's name, that starts at
// target, within the valid value at i.
func (t *Text) Pointer(i, target int) string {
	type level struct {
		object bool
		index  int
		key    int // offset of the current member's name, or -1 before it
	}
	var path []level
	for ; i <= target; i++ {
		last := len(path) - 1
		switch c := t.At(i); c {
		case '"':
			if last >= 0 && path[last].key < 0 {
				path[last].key = i
			}
			i = t.StringEnd(i) - 1
		case '{', '[':
			if i < target {
				path = append(path, level{c == '{', 0, -1})
			}
		case '}', ']':
			path = path[:last]
		case ',':
			path[last].index, path[last].key = path[last].index+1, -1
		}
	}
	var out strings.Builder
	for _, l := range path {
		out.WriteByte('/')
		if l.object {
			name, _ := t.Borrow(l.key)
			out.WriteString(pointerEscapes.Replace(name))
		} else {
			out.WriteString(strconv.Itoa(l.index))
		}
	}
	return out.String()
}
