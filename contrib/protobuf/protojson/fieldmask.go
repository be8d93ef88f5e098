package protojson

import (
	"strings"
	"unsafe"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A FieldMask is one string, in which the paths a.b_c and d are "a.bC,d".

const caseBit = 'a' - 'A'

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// pathsOf returns the field of the FieldMask at p.
func pathsOf(p unsafe.Pointer, t *plan) *[]string {
	return (*[]string)(unsafe.Add(p, t.fields[0].offset))
}

// fieldMask refuses a path that would read back as another.
func (e *encoder) fieldMask(dst unsafe.Pointer, paths []string) unsafe.Pointer {
	dst = mem.Put(dst, '"')
	for _, path := range paths {
		if !protoreflect.FullName(path).IsValid() {
			return nil
		}
		dst = e.reserve(dst, len(path))
		for i := 0; i < len(path); i++ {
			switch c := path[i]; {
			case c == '_' && i+1 < len(path) && isLower(path[i+1]):
				i++
				dst = mem.Put(dst, path[i]-caseBit)
			case c == '_' || isUpper(c):
				return nil
			default:
				dst = mem.Put(dst, c)
			}
		}
		dst = mem.Put(dst, ',')
	}
	return closeWith(e.reserve(dst, 0), '"')
}

func (d *decoder) fieldMask(i int, paths *[]string) int {
	text, end := d.borrow(i)
	if text == "" {
		return end
	}
	*paths = make([]string, 0, strings.Count(text, ",")+1)
	path := make([]byte, 0, 64)
	for written := range strings.SplitSeq(text, ",") {
		path = path[:0]
		for _, c := range []byte(written) {
			if isUpper(c) {
				path = append(path, '_', c+caseBit)
			} else {
				path = append(path, c)
			}
		}
		if strings.Contains(written, "_") || !protoreflect.FullName(path).IsValid() {
			return declined
		}
		*paths = append(*paths, string(path))
	}
	return end
}
