package jsonscan

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
)

// Pointer returns the JSON Pointer of the value, or the member's name, that starts at
// target, within the value at i. That must be valid up to target.
func (t *Text) Pointer(i, target int) string {
	type level struct {
		object bool
		index  int
		key    int // offset of the current member's name, or -1 before it
	}
	var path []level
	for ; i < target || i == target && t.At(i) == '"'; i++ {
		last := len(path) - 1
		switch c := t.At(i); c {
		case '"':
			if last >= 0 && path[last].key < 0 {
				path[last].key = i
			}
			i = t.StringEnd(i) - 1
		case '{', '[':
			path = append(path, level{c == '{', 0, -1})
		case '}', ']':
			path = path[:last]
		case ',':
			path[last].index, path[last].key = path[last].index+1, -1
		}
	}
	var out strings.Builder
	for _, l := range path {
		if !l.object {
			out.WriteString("/" + strconv.Itoa(l.index))
		} else if l.key >= 0 {
			if name, end := t.Borrow(l.key); end >= 0 {
				out.WriteString(jsonpointer.Step(name))
			}
		}
	}
	return out.String()
}

// TokenAt returns the start of the token that has the byte at target, in the valid value at i.
func (t *Text) TokenAt(i, target int) int {
	for {
		c, start := t.Peek(i)
		i = start + 1
		if c == '"' || c == '-' || c-'0' < 10 || c-'a' < 26 {
			i = t.Skip(start, 0)
		}
		if i > target {
			return start
		}
	}
}

// A Path is what is left of a JSON Pointer to follow.
type Path string

// ParsePath checks a JSON Pointer.
func ParsePath(pointer string) (Path, error) {
	if pointer != "" && pointer[0] != '/' {
		return "", fmt.Errorf("json: the pointer %q doesn't start with a slash", pointer)
	}
	for rest := pointer; ; {
		i := strings.IndexByte(rest, '~')
		if i < 0 {
			return Path(pointer), nil
		}
		rest = rest[i+1:]
		if rest == "" || rest[0] != '0' && rest[0] != '1' {
			return "", fmt.Errorf("json: the pointer %q has a ~ that is neither ~0 nor ~1", pointer)
		}
	}
}

// Cut returns the first name of a path that is not empty, and the rest.
func (p Path) Cut() (name string, rest Path) {
	n := 1
	for n < len(p) && p[n] != '/' && p[n] != '~' {
		n++
	}
	if n == len(p) || p[n] == '/' {
		return string(p[1:n]), p[n:]
	}
	name, _, _ = strings.Cut(string(p[1:]), "/")
	return jsonpointer.Unescape(name), p[1+len(name):]
}

// IndexOf returns the index in an array that a name of a path stands for, or -1.
func IndexOf(name string) int {
	if name == "" || name[0]-'0' > 9 || name[0] == '0' && len(name) > 1 {
		return -1
	}
	if n, err := strconv.Atoi(name); err == nil {
		return n
	}
	return -1
}

// ErrNotFound is json.ErrNotFound.
var ErrNotFound = errors.New("json: nothing at the pointer")

// NotFound is the error for a pointer that leads nowhere. It is often expected, so its text is made late.
type NotFound string

func (pointer NotFound) Error() string { return fmt.Sprintf("%v %q", ErrNotFound, string(pointer)) }

func (NotFound) Unwrap() error { return ErrNotFound }
