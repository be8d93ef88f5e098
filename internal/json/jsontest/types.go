package jsontest

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

func typesOf(values ...any) []reflect.Type {
	types := make([]reflect.Type, len(values))
	for i, v := range values {
		types[i] = reflect.TypeOf(v)
	}
	return types
}

var (
	anyType    = reflect.TypeFor[any]()
	stringType = reflect.TypeFor[string]()

	integerTypes = typesOf(0, int8(0), int16(0), int32(0), int64(0),
		uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0))
	basicTypes = slices.Concat(integerTypes, typesOf(0, "", "", "", "", false, false, 0.0, 0.0, float32(0)))
	// commonTypes are the ones that an implementation is likely to treat specially.
	commonTypes = append(typesOf(time.Time{}, &time.Time{}, time.Second, json.Number(""), json.RawMessage{},
		[]byte{}, []string{}, []int{}, []float64{}, []float32{}, []any{}, [4]byte{}, struct{}{}, [0]int{},
		map[string]any{}, map[string]string{}, map[string]int{}, map[string][]string{}, map[string]json.RawMessage{}),
		anyType, anyType, anyType)
	interfaceTypes = []reflect.Type{
		reflect.TypeFor[Anything](), reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[Zeroer](),
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	}
	unsupportedTypes = typesOf(complex64(0), complex128(0), make(chan int), func() {})

	declaredTypes = slices.Concat(methodTypes, shapeTypes, toolchainTypes, typesOf(big.Int{}, netip.Addr{}))

	keyTypes = slices.Concat(integerTypes, typesOf(Label(""), Count(0), json.Number(""), time.Time{},
		netip.Addr{}, StructKey{}, IntKey(0), StringKey(""), DecodeKey(0)))
	// oddKeyTypes are refused in at least one direction by at least one toolchain.
	oddKeyTypes = append(typesOf(false, 0.0, float32(0), [1]int{}, struct{}{}, PointerKey{}, &PointerKey{}),
		anyType, reflect.TypeFor[encoding.TextMarshaler]())
)

// Declared returns the named types in the pool, for tests that visit each one.
func Declared() []reflect.Type { return slices.Concat(declaredTypes, commonTypes, interfaceTypes) }

// Type returns a random type. Half are structs, as most real targets are.
func (g *Gen) Type() reflect.Type {
	g.budget = Pick(g, 2, 4, 8, 16, 40)
	switch {
	case g.OneIn(40):
		return g.deepType()
	case g.OneIn(20):
		return g.structType(Pick(g, 8, 9, 16, 17, 32, 33, 64, 65, 130, 260))
	case g.OneIn(2):
		return g.structType(1 + g.IntN(8))
	}
	return g.someType()
}

func (g *Gen) someType() reflect.Type {
	if !g.spend() || g.OneIn(2) {
		return g.leafType()
	}
	if g.OneIn(3) {
		return g.structType(g.IntN(6))
	}
	return g.around(g.someType())
}

func (g *Gen) leafType() reflect.Type {
	switch n := g.IntN(20); {
	case g.fault(40):
		return Pick(g, unsupportedTypes...)
	case n < 11:
		return Pick(g, basicTypes...)
	case n < 15:
		return Pick(g, commonTypes...)
	case n == 15 && g.Faulty:
		return Pick(g, interfaceTypes...)
	}
	return Pick(g, declaredTypes...)
}

// around returns a container of elem.
func (g *Gen) around(elem reflect.Type) reflect.Type {
	switch g.IntN(8) {
	case 0, 1:
		return reflect.PointerTo(elem)
	case 2, 3:
		return reflect.MapOf(g.keyType(), elem)
	case 4:
		if elem.Size() < 1024 {
			return reflect.ArrayOf(Pick(g, 0, 1, 1, 2, 3, 9), elem)
		}
	case 5:
		// With one pointer or map in it, a struct is stored directly in an interface.
		return reflect.StructOf([]reflect.StructField{{Name: "Only", Type: elem, Tag: g.tag(nil)}})
	}
	return reflect.SliceOf(elem)
}

func (g *Gen) keyType() reflect.Type {
	switch {
	case g.fault(4):
		return Pick(g, oddKeyTypes...)
	case g.OneIn(2):
		return stringType
	}
	return Pick(g, keyTypes...)
}

// deepType nests further than any fixed stack of inlined structs would allow.
func (g *Gen) deepType() reflect.Type {
	t := g.leafType()
	structsOnly := g.OneIn(2)
	for range 10 + g.IntN(30) {
		if structsOnly {
			t = reflect.StructOf([]reflect.StructField{{Name: "In", Type: t}, {Name: "N", Type: Pick(g, basicTypes...)}})
		} else {
			t = g.around(t)
		}
	}
	return t
}

// goNames is short so that fields collide, within a struct and across embedding.
var goNames = strings.Fields("A B C ID Id Name NAME Key Kind Size S K X_y Xy Élan Σ CreatedAt")

func (g *Gen) structType(n int) reflect.Type {
	fields := make([]reflect.StructField, n)
	var names []string
	sparse := g.OneIn(6) // long runs of omitempty have their own code
	for i := range fields {
		f := &fields[i]
		if f.Name = Pick(g, goNames...); slices.Contains(names, f.Name) {
			f.Name += strconv.Itoa(i)
		}
		names = append(names, f.Name)
		switch {
		case g.OneIn(8) && g.spend():
			f.Type, f.Anonymous = g.embeddedType(), true
			if g.OneIn(5) {
				f.Tag = g.tag(names)
			}
		case g.OneIn(20):
			f.Name, f.PkgPath = "hidden"+f.Name, "jsontest"
			f.Type, f.Tag = g.someType(), g.tag(names)
		case sparse:
			f.Type, f.Tag = g.someType(), reflect.StructTag(g.TagKey+`:",omitempty"`)
		default:
			f.Type, f.Tag = g.someType(), g.tag(names)
		}
	}
	return reflect.StructOf(fields)
}

// embeddedType has no methods, since reflect.StructOf promotes them unreliably.
// The declared types cover that.
func (g *Gen) embeddedType() reflect.Type {
	t := Pick(g, typesOf(Point{}, Point3{}, Tagged{}, Label(""), Count(0))...)
	if !g.OneIn(3) {
		t = g.structType(g.IntN(4))
	}
	if g.OneIn(2) {
		return reflect.PointerTo(t)
	}
	return t
}

var (
	// tagNames includes the Kelvin sign and the long s, which fold to ASCII letters.
	tagNames = []string{
		"a", "A", "b", "id", "ID", "name", "Name", "key", "\u212aey", "size", "\u017fize", "x_y", "x-y", "xy",
		"created_at", "élan", "ÉLAN", "σ", "ς", "ß", "ǅ", "İ", "ı", "名前", "0", "-1", "a b", "a.b", "a/b", "a~b",
		"$ref", "@type", "<&>", "[", "{", "^", "-", "omitempty",
	}
	invalidTagNames = []string{`a"b`, `a\b`, "a'b", "'a,b'", "'a'", "a`", "€", "🍎", "a\n", "\u2028", "\xff", " "}
	usualOptions    = []string{
		"", "", "", "", "", ",omitempty", ",omitempty", ",omitzero", ",omitzero", ",string", ",string",
		",omitempty,omitzero", ",string,omitempty", ",omitzero,string",
	}
	oddOptions = []string{
		",", ",,omitempty", ", omitempty", ",omitEmpty", ",omit_empty", ",omitempty,omitempty", ",String",
		",required", ",inline", ",unknown", ",case:strict", ",case:ignore",
	}
	// riskyOptions mean nothing to Go 1.26 and can be errors in Go 1.27.
	riskyOptions = []string{
		",embed", ",embed", ",embed,omitempty", ",format:unix", ",format:hex", ",format:", ",case", ",case:strict,case:ignore",
	}
)

// tag returns a field's tag. It may claim the name of one of the siblings.
func (g *Gen) tag(siblings []string) reflect.StructTag {
	var name string
	switch n := g.IntN(40); {
	case n < 8:
		return ""
	case n == 8:
		return reflect.StructTag(Pick(g, g.TagKey+`:"-"`, g.TagKey+`:"-"`, g.TagKey+`:a`, g.TagKey+`:""`, `other:"a"`))
	case n == 9:
		name = Pick(g, invalidTagNames...)
	case n < 12 && len(siblings) > 0:
		name = g.recase(Pick(g, siblings...))
	case n < 15:
		// Long names that differ only in the last byte defeat a comparison of prefixes.
		name = strings.Repeat("long_name_", 14)[:Pick(g, 4, 5, 6, 7, 12, 13, 14, 15, 29, 31, 61, 63, 130)] + g.word(1)
	case n < 22:
		name = Pick(g, tagNames...)
	case n < 32:
		name = g.word(1 + g.IntN(18))
	}
	options := Pick(g, usualOptions...)
	switch {
	case g.OneIn(15):
		options += Pick(g, oddOptions...)
	case g.fault(20):
		options = Pick(g, riskyOptions...)
	}
	return reflect.StructTag(g.TagKey + ":" + strconv.Quote(name+options))
}
