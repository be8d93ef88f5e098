package web

import (
	"reflect"
	"sync"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// Without a bound on elements, a body of nothing but {} would become gigabytes of structs.
const (
	// growth is how many times the limit on bytes a body's elements may take, if each is the largest.
	growth = 32
	// fewestElements are taken whatever their size, since most are fields, which take nothing more.
	fewestElements = 1_000_000
)

// bounded returns codec with the default bound on the elements of a t, unless it has a bound or size bytes
// can't hold that many. Counting slows JSON, and keeps json.UseStandard from the call.
func (s *settings) bounded(codec brisk.Codec, t reflect.Type, size int) brisk.Codec {
	if size <= fewestElements {
		return codec
	}
	own, ok := codec.(interface{ Limits() brisk.Limits })
	if !ok || own.Limits().MaxElements > 0 {
		return codec
	}
	if _, ok := codec.(jsonCodec); ok {
		size /= len("0,")
	}
	share := max(s.maxBytes(), defaultMaxBytes) / largestElement(t)
	if share >= size/growth || size <= fewestElements {
		return codec
	}
	return withLimits(codec, brisk.Limits{MaxElements: max(share*growth, fewestElements)})
}

var largestElements sync.Map // reflect.Type to int

// largestElement returns about the most memory that one more element in a body adds to a t.
func largestElement(t reflect.Type) int {
	size, ok := largestElements.Load(t)
	if !ok {
		size = max(1, costOf(t, false, map[costKey]bool{}))
		largestElements.Store(t, size)
	}
	return size.(int)
}

type costKey struct {
	t        reflect.Type
	repeated bool
}

// costOf is largestElement for a t that may be repeated, by lying in a slice or a map.
func costOf(t reflect.Type, repeated bool, seen map[costKey]bool) (cost int) {
	if seen[costKey{t, repeated}] {
		return 0
	}
	seen[costKey{t, repeated}] = true
	switch kind := t.Kind(); {
	case kind == reflect.Interface && schema.UnionOf(t) == nil:
		return costOf(reflect.TypeFor[map[string]any](), repeated, seen)
	case kind == reflect.Map: // a map and its first member are two elements, and get eight slots
		cost, repeated = 4*int(t.Key().Size()+t.Elem().Size()), true
	case kind == reflect.Slice || kind == reflect.Pointer && repeated:
		cost, repeated = int(t.Elem().Size()), true
	}
	for _, part := range partsOf(t) {
		cost = max(cost, costOf(part, repeated, seen))
	}
	return cost
}
