package jsonenc

import (
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A keySet is the sorted keys of a map seen before. A map of the same length that holds
// them all needs neither iteration nor sorting.
type keySet []knownKey

// A knownKey is a key that needs no escape, with the text that goes before its value.
type knownKey struct {
	text   [48]byte // ,"name":
	length int
	name   string // a copy, so that it pins nothing of the user's
}

const (
	maxKeySet = 64
	// maxKnownKeys bounds a cache to some 64 KiB, which an encoder holds even while it waits.
	maxKnownKeys = 640
	// learnEvery spreads the cost of building a key set over this many misses.
	learnEvery = 16
	// After coldAfter more misses than hits, a set is tried only once in retryEvery maps.
	coldAfter, retryEvery = 32, 64
)

// A keySetCache holds an encoder's key sets by their length.
type keySetCache struct {
	buckets *[maxKeySet + 1]keySetBucket
	misses  uint
	keys    int // in all the sets
}

// A keySetBucket holds the key sets of one length, the most used first.
type keySetBucket struct {
	recent [4]keySet
	misses uint // less the hits
}

// matchKeySet returns the key set of m, and puts its values in that order, or returns nil.
func matchKeySet[V any](all *keySetCache, m map[string]V, values []V) keySet {
	if all.buckets == nil {
		return nil
	}
	bucket := &all.buckets[len(values)]
	bucket.misses++ // until it turns out to be a hit
	if bucket.misses > coldAfter && bucket.misses%retryEvery != 1 {
		return nil
	}
search:
	for w, s := range bucket.recent[:] {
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
		// A hit takes back the miss that was counted above and one more, and warms a cold bucket.
		bucket.misses = max(min(bucket.misses, coldAfter/2), 2) - 2
		if w > 0 {
			bucket.recent[w], bucket.recent[w-1] = bucket.recent[w-1], s
		}
		return s
	}
	return nil
}

// wants reports whether to learn the key set of a map of n members that has matched none.
func (all *keySetCache) wants(n int) bool {
	if n > maxKeySet {
		return false
	}
	if all.buckets == nil {
		all.buckets = new([maxKeySet + 1]keySetBucket)
	}
	misses := all.buckets[n].misses
	if misses > coldAfter {
		return misses%retryEvery == 0
	}
	all.misses++
	return all.misses%learnEvery == 0
}

// learn remembers the keys that SortKeys has ordered, unless one is long or may need an escape.
func (all *keySetCache) learn(order []uint64, mask uint64, keys []string) {
	bucket := &all.buckets[len(keys)]
	s, separator := make(keySet, len(keys)), "{"
	for i, entry := range order {
		name := keys[entry&mask]
		if len(name)+len(`,"":`) > len(s[i].text) || strings.ContainsFunc(name, mayBeEscaped) {
			return
		}
		s[i].length, s[i].name = copy(s[i].text[:], separator+`"`+name+`":`), strings.Clone(name)
		separator = ","
	}
	all.keys += len(s) - len(bucket.recent[len(bucket.recent)-1])
	if all.keys > maxKnownKeys {
		clear(all.buckets[:])
		all.keys = len(s)
	}
	copy(bucket.recent[1:], bucket.recent[:])
	bucket.recent[0] = s
}

// mayBeEscaped is for any PlanSet, since they share encoders.
func mayBeEscaped(r rune) bool {
	return r < ' ' || strings.ContainsRune("\"\\<>&\u2028\u2029\ufffd", r)
}

// put copies all 48 bytes, which is quicker than copying length of them.
func (k *knownKey) put(dst unsafe.Pointer) unsafe.Pointer {
	mem.Copy32(dst, unsafe.Pointer(&k.text))
	*(*[16]byte)(unsafe.Add(dst, 32)) = [16]byte(k.text[32:])
	return unsafe.Add(dst, k.length)
}

// smallKeySet is how many values are worth a smaller array to wait in.
const smallKeySet = 8

// stringMap encodes m by a known key set if there is one. The values wait on the stack meanwhile.
func (e *encoder) stringMap(dst unsafe.Pointer, m map[string]string) unsafe.Pointer {
	if len(m) > smallKeySet {
		return e.wideStringMap(dst, m)
	}
	var values [smallKeySet]string
	return e.stringMembers(dst, m, values[:len(m)])
}

// wideStringMap is apart so that small maps don't pay to clear its array.
func (e *encoder) wideStringMap(dst unsafe.Pointer, m map[string]string) unsafe.Pointer {
	if len(m) > maxKeySet {
		return e.stringMembers(dst, m, nil)
	}
	var values [maxKeySet]string
	return e.stringMembers(dst, m, values[:len(m)])
}

// stringMembers is given room for m's values, or none if they are too many for a key set.
func (e *encoder) stringMembers(dst unsafe.Pointer, m map[string]string, values []string) unsafe.Pointer {
	s := matchKeySet(&e.keySets, m, values)
	if s == nil {
		return e.writeMap(dst, &stringMapPlan, mem.Unbox(m).Data, 0)
	}
	for i := range s {
		dst = e.quote(s[i].put(dst), values[i])
	}
	return mem.Put(dst, '}')
}

// anyMap and its two helpers are stringMap and its own, for values of any type.
func (e *encoder) anyMap(dst unsafe.Pointer, m map[string]any, depth int) unsafe.Pointer {
	if len(m) > smallKeySet {
		return e.wideAnyMap(dst, m, depth)
	}
	var values [smallKeySet]any
	return e.anyMembers(dst, m, values[:len(m)], depth)
}

func (e *encoder) wideAnyMap(dst unsafe.Pointer, m map[string]any, depth int) unsafe.Pointer {
	if len(m) > maxKeySet {
		return e.anyMembers(dst, m, nil, depth)
	}
	var values [maxKeySet]any
	return e.anyMembers(dst, m, values[:len(m)], depth)
}

func (e *encoder) anyMembers(dst unsafe.Pointer, m map[string]any, values []any, depth int) unsafe.Pointer {
	s := matchKeySet(&e.keySets, m, values)
	if s == nil {
		return e.writeMap(dst, &anyMapPlan, mem.Unbox(m).Data, depth)
	}
	for i := range s {
		dst = e.writeAny(s[i].put(e.reserve(dst, 0)), values[i], depth+1)
		if dst == nil {
			return nil
		}
	}
	return mem.Put(e.reserve(dst, 0), '}')
}
