package detach

import (
	"net/netip"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A class says what may be done with the values of a type.
type class struct {
	pointers bool // the collector scans it
	// linked: it can refer to something by address, so that a copy could be told from the original.
	linked bool
	// foreign: it is linked, and its own methods fill it in. Only they know what it shares.
	foreign bool
	// fixed: it is foreign or has a foreign part in line, which may have kept its address.
	fixed bool
	// locked: it has a lock in line, so it is made for sharing.
	locked bool
}

var (
	classes  sync.Map // reflect.Type -> class
	timeType = reflect.TypeFor[time.Time]()
	// An address points only to what all of its family and zone share, and must go on pointing there.
	addressType = reflect.TypeFor[netip.Addr]()
)

func classOf(t reflect.Type) class {
	if c, ok := classes.Load(t); ok {
		return c.(class)
	} else if t == addressType {
		return class{}
	}
	c := class{pointers: mem.HasPointers(t), linked: isLinked(t, map[reflect.Type]bool{})}
	c.foreign = c.linked && decodesItself(t)
	c.fixed, c.locked = c.foreign, t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
	include := func(part class) { c.fixed, c.locked = c.fixed || part.fixed, c.locked || part.locked }
	switch t.Kind() {
	case reflect.Array:
		include(classOf(t.Elem()))
	case reflect.Struct:
		for i := range t.NumField() {
			include(fieldClass(t, i))
		}
	}
	classes.Store(t, c)
	return c
}

// fieldClass counts a private field as foreign, since no codec of ours would fill it in.
func fieldClass(t reflect.Type, i int) class {
	f := t.Field(i)
	c := classOf(f.Type)
	if c.linked && !f.IsExported() && !f.Anonymous && t != timeType && !isOptional(t) {
		c.foreign, c.fixed = true, true
	}
	return c
}

func isLinked(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t == timeType || t == addressType {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Array, reflect.Slice:
		return isLinked(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if isLinked(f.Type, seen) {
				return true
			}
		}
		return false
	}
	return t.Kind() != reflect.String && mem.HasPointers(t)
}

// decodingMethods has those of other formats too, since the codec may be any.
var decodingMethods = []schema.MethodFinder{
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalJSON") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalJSONFrom") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalText") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalBinary") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMsgpack") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalXML") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalYAML") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalCBOR") },
	func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("GobDecode") },
}

func decodesItself(t reflect.Type) bool {
	return !isOptional(t) && slices.ContainsFunc(decodingMethods, func(find schema.MethodFinder) bool {
		_, ok := find(reflect.PointerTo(t))
		return ok
	})
}

func isOptional(t reflect.Type) bool {
	_, _, ok := schema.OptionalOf(t)
	return ok
}
