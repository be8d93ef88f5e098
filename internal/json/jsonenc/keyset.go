package jsonenc

import (
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A shape is the sorted keys of a map seen before. A map of the same length that holds
// them all needs neither iteration nor sorting.
type shape []shapeKey

type shapeKey struct {
	text   [48]byte // ,"name":
	length int
	name   string // a copy, so that it pins nothing of the user's
}

const (
	maxShapeKeys = 64
	// learnEvery spreads the cost of building a shape over this many misses.
	learnEvery = 16
	// After coldAfter more misses than hits, a set is tried only once in retryEvery maps.
	coldAfter, retryEvery = 32, 64
)

// shapes holds an encoder's shapes by their length.
type shapes struct {
	sets   *[maxShapeKeys + 1]shapeSet
	misses uint
}

// A shapeSet holds the shapes of one length, the most used first.
type shapeSet struct {
	ways   [4]shape
	misses uint // less the hits
}

// match returns the shape of m, and its values in that order, or nil.
func match[V any](all *shapes, m map[string]V, values []V) shape {
	if all.sets == nil {
		return nil
	}
	set := &all.sets[len(values)]
	if set.misses++; set.misses > coldAfter && set.misses%retryEvery != 1 {
		return nil
	}
search:
	for w, s := range set.ways[:] {
		if s == nil {
			break
		}
		for i := range s {
			v, ok := m[s[i].name]
			if !ok {
				continue search
			}
			values[i] = v
		}
		if set.misses = max(min(set.misses, coldAfter/2), 2) - 2; w > 0 {
			set.ways[w], set.ways[w-1] = set.ways[w-1], s
		}
		return s
	}
	return nil
}

// wants reports whether to learn the shape of a map of n members that has matched none.
func (all *shapes) wants(n int) bool {
	if n > maxShapeKeys {
		return false
	}
	if all.sets == nil {
		all.sets = new([maxShapeKeys + 1]shapeSet)
	}
	if misses := all.sets[n].misses; misses > coldAfter {
		return misses%retryEvery == 0
	}
	all.misses++
	return all.misses%learnEvery == 0
}

func (all *shapes) learn(order []uint64, mask uint64, keys []string) {
	set := &all.sets[len(keys)]
	s, separator := make(shape, len(keys)), "{"
	for i, entry := range order {
		name := keys[entry&mask]
		if len(name)+len(`,"":`) > len(s[i].text) || strings.ContainsFunc(name, mayBeEscaped) {
			return
		}
		s[i].length, s[i].name = copy(s[i].text[:], separator+`"`+name+`":`), strings.Clone(name)
		separator = ","
	}
	copy(set.ways[1:], set.ways[:])
	set.ways[0] = s
}

// mayBeEscaped is for any Style, since they share encoders.
func mayBeEscaped(r rune) bool {
	return r < ' ' || strings.ContainsRune("\"\\<>&\u2028\u2029\ufffd", r)
}

func (k *shapeKey) put(dst unsafe.Pointer) unsafe.Pointer {
	mem.Copy32(dst, unsafe.Pointer(&k.text))
	*(*[16]byte)(unsafe.Add(dst, 32)) = [16]byte(k.text[32:])
	return unsafe.Add(dst, k.length)
}

// smallShape is how many values are worth a smaller array to wait in.
const smallShape = 8

func (e *encoder) stringMap(dst unsafe.Pointer, m map[string]string) unsafe.Pointer {
	if len(m) > smallShape {
		return e.wideStringMap(dst, m)
	}
	var values [smallShape]string
	return e.shapedStrings(dst, m, values[:len(m)])
}

func (e *encoder) wideStringMap(dst unsafe.Pointer, m map[string]string) unsafe.Pointer {
	if len(m) > maxShapeKeys {
		return e.shapedStrings(dst, m, nil)
	}
	var values [maxShapeKeys]string
	return e.shapedStrings(dst, m, values[:len(m)])
}

func (e *encoder) shapedStrings(dst unsafe.Pointer, m map[string]string, values []string) unsafe.Pointer {
	s := match(&e.shapes, m, values)
	if s == nil {
		return e.table(dst, &stringTable, mem.Unbox(m).Data, 0)
	}
	for i := range s {
		dst = e.quote(s[i].put(dst), values[i])
	}
	return mem.Put(dst, '}')
}

func (e *encoder) anyMap(dst unsafe.Pointer, m map[string]any, depth int) unsafe.Pointer {
	if len(m) > smallShape {
		return e.wideAnyMap(dst, m, depth)
	}
	var values [smallShape]any
	return e.shapedValues(dst, m, values[:len(m)], depth)
}

func (e *encoder) wideAnyMap(dst unsafe.Pointer, m map[string]any, depth int) unsafe.Pointer {
	if len(m) > maxShapeKeys {
		return e.shapedValues(dst, m, nil, depth)
	}
	var values [maxShapeKeys]any
	return e.shapedValues(dst, m, values[:len(m)], depth)
}

func (e *encoder) shapedValues(dst unsafe.Pointer, m map[string]any, values []any, depth int) unsafe.Pointer {
	s := match(&e.shapes, m, values)
	if s == nil {
		return e.table(dst, &anyTable, mem.Unbox(m).Data, depth)
	}
	for i := range s {
		if dst = e.dynamic(s[i].put(e.reserve(dst, 0)), values[i], depth+1); dst == nil {
			return nil
		}
	}
	return mem.Put(e.reserve(dst, 0), '}')
}
