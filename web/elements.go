package web

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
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
	share := max(s.maxBytes(), defaultMaxBytes) / largestElements.Load(t, largestElement)
	if share >= size/growth || size <= fewestElements {
		return codec
	}
	return withLimits(codec, brisk.Limits{MaxElements: max(share*growth, fewestElements)})
}

var largestElements mem.Memo[int]

// largestElement returns about the most memory that one more element in a body adds to a root, and at least 1.
func largestElement(root reflect.Type) int {
	cost := 1
	type place struct {
		reflect.Type
		repeated bool // it lies in a slice or a map
	}
	for t, enter := range schema.Walk(place{Type: root}) {
		parts := schema.Parts(t.Type)
		switch kind := t.Kind(); {
		case kind == reflect.Interface && schema.UnionOf(t.Type) == nil:
			parts = []reflect.Type{reflect.TypeFor[map[string]any]()}
		case kind == reflect.Map: // a map and its first member are two elements, and get eight slots
			cost = max(cost, 4*int(t.Key().Size()+t.Elem().Size()))
			parts, t.repeated = []reflect.Type{t.Elem()}, true
		case kind == reflect.Slice || kind == reflect.Pointer && t.repeated:
			cost = max(cost, int(t.Elem().Size()))
			t.repeated = true
		}
		for _, part := range parts {
			enter(place{part, t.repeated})
		}
	}
	return cost
}
