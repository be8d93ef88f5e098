package weight

import (
	"net/netip"
	"reflect"
	"slices"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A class is what the walk needs to know of a type.
type class struct {
	pointers      bool // the collector scans it
	decodesItself bool // so only its methods know what it shares
	locked        bool // it has a lock in line, so it is made for sharing
}

var (
	classes  mem.Memo[class]
	timeType = reflect.TypeFor[time.Time]()
	// An address points only to what all of its family and zone share.
	addressType = reflect.TypeFor[netip.Addr]()
)

func classOf(t reflect.Type) class {
	if t == addressType {
		return class{}
	}
	return classes.Load(t, newClass)
}

func newClass(t reflect.Type) class {
	if t.Name() == "MessageState" && t.PkgPath() == "google.golang.org/protobuf/internal/impl" {
		return class{} // a generated message's pointer to what all of its type share
	}
	locked := t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
	for _, part := range schema.InlineParts(t) {
		locked = locked || classOf(part).locked
	}
	return class{mem.HasPointers(t), decodesItself(t), locked}
}

// isPrivate reports whether only the methods of the struct t can have filled its field number i.
func isPrivate(t reflect.Type, i int) bool {
	f := t.Field(i)
	return !f.IsExported() && !f.Anonymous && !schema.IsOptional(t)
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
	return !schema.IsOptional(t) && slices.ContainsFunc(decodingMethods, func(find schema.MethodFinder) bool {
		_, ok := find(reflect.PointerTo(t))
		return ok
	})
}
