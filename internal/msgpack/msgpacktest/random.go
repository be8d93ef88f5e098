// Package msgpacktest makes random Go types and values for the tests of MessagePack.
// Each value decodes from its own encoding to one that is deeply equal.
package msgpacktest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// Gen makes the same material for the same seed.
type Gen struct {
	*rand.Rand
	// Portable keeps to what other libraries read back unchanged: no omitted fields,
	// no interfaces, and only strings and integers as keys.
	Portable bool
	budget   int
}

// New returns the generator for a seed.
func New(seed uint64) *Gen { return &Gen{Rand: rand.New(rand.NewPCG(seed, 0x6d7367))} }

func pick[T any](g *Gen, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *Gen) spend() bool {
	g.budget--
	return g.budget > 0
}

var (
	integers = []any{0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0)}
	leaves   = append([]any{"", "", "", false, 0.0, float32(0), []byte{}, time.Time{}, [3]byte{}, map[string]string{}}, integers...)
	timeType = reflect.TypeFor[time.Time]()
	anyType  = reflect.TypeFor[any]()
)

// examples has the values of the types that can't be filled part by part.
var examples = map[reflect.Type][]any{
	reflect.TypeFor[Grade]():                  {Grade(0), Grade('A'), Grade('F')},
	reflect.TypeFor[netip.Addr]():             {netip.Addr{}, netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("2001:db8::1:2345")},
	reflect.TypeFor[brisk.Optional[int]]():    {brisk.Optional[int]{}, brisk.Null[int](), brisk.Some(0), brisk.Some(-300)},
	reflect.TypeFor[brisk.Optional[string]](): {brisk.Optional[string]{}, brisk.Null[string](), brisk.Some("")},
}

// A Grade is a letter. Like many enums, it can't read what it writes for zero.
type Grade int16

// MarshalText returns the letter.
func (g Grade) MarshalText() ([]byte, error) { return []byte{byte(g)}, nil }

// UnmarshalText reads a capital letter.
func (g *Grade) UnmarshalText(text []byte) error {
	if len(text) != 1 || text[0] < 'A' || text[0] > 'Z' {
		return fmt.Errorf("%q is no grade", text)
	}
	*g = Grade(text[0])
	return nil
}

// Type returns a random type.
func (g *Gen) Type() reflect.Type {
	g.budget = pick(g, 3, 8, 30)
	if g.IntN(10) == 0 {
		return g.structType(pick(g, 15, 16, 17, 63, 64, 65, 130))
	}
	return g.someType()
}

func (g *Gen) someType() reflect.Type {
	if !g.spend() || g.IntN(3) == 0 {
		if !g.Portable && g.IntN(5) == 0 {
			return pick(g, anyType, reflect.TypeFor[map[string]any](), reflect.TypeFor[Grade](), reflect.TypeFor[netip.Addr]())
		}
		return reflect.TypeOf(pick(g, leaves...))
	}
	if g.IntN(2) == 0 {
		return g.structType(g.IntN(7))
	}
	switch elem := g.someType(); g.IntN(5) {
	case 0:
		return reflect.ArrayOf(g.IntN(4), elem)
	case 1:
		return reflect.MapOf(g.keyType(), elem)
	case 2:
		if k := elem.Kind(); k != reflect.Pointer && k != reflect.Slice && k != reflect.Map && k != reflect.Interface {
			return reflect.PointerTo(elem) // a pointer to a nil would come back as a nil
		}
		fallthrough
	default:
		return reflect.SliceOf(elem)
	}
}

func (g *Gen) keyType() reflect.Type {
	if !g.Portable && g.IntN(4) == 0 {
		return reflect.TypeOf(pick[any](g, false, 0.0, [2]int8{}, time.Time{}, struct{ A, B string }{}))
	}
	return reflect.TypeOf(pick(g, "", pick(g, integers...)))
}

func (g *Gen) fieldType() reflect.Type {
	if !g.Portable && g.IntN(12) == 0 {
		return reflect.TypeOf(pick[any](g, brisk.Optional[int]{}, brisk.Optional[string]{}))
	}
	return g.someType()
}

func (g *Gen) structType(n int) reflect.Type {
	fields := make([]reflect.StructField, n)
	for i := range fields {
		t, tag := g.fieldType(), strings.Repeat("k", pick(g, 0, 0, 3, 6, 13, 14, 15, 29, 30, 31))+fmt.Sprint(i)
		if k := t.Kind(); !g.Portable && g.IntN(3) == 0 {
			if tag += ",omitzero"; k != reflect.Slice && k != reflect.Map { // an empty one would come back as nil
				tag = strings.Replace(tag, "omitzero", pick(g, "omitzero", "omitempty"), 1)
			}
		}
		key := "msgpack"
		if !g.Portable {
			key = pick(g, key, "json", "msg", "codec")
		}
		tag = key + `:"` + tag + `"`
		if !g.Portable && g.IntN(8) == 0 && canBeRequired(t) {
			tag += ` brisk:"required"`
		}
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: t, Tag: reflect.StructTag(tag)}
	}
	return reflect.StructOf(fields)
}

// canBeRequired reports whether every t comes back from a required field, where a nil slice or map is written as empty.
func canBeRequired(t reflect.Type) bool {
	return t.Kind() != reflect.Slice && t.Kind() != reflect.Map && !schema.IsOptional(t)
}

// Value returns a pointer to a random value of type t.
func (g *Gen) Value(t reflect.Type) any {
	g.budget = pick(g, 20, 100, 400)
	p := reflect.New(t)
	g.fill(p.Elem())
	return p.Interface()
}

func (g *Gen) fill(v reflect.Value) {
	switch t := v.Type(); {
	case g.IntN(8) == 0 && (t.Kind() != reflect.Struct || t == timeType):
	case examples[t] != nil:
		v.Set(reflect.ValueOf(pick(g, examples[t]...)))
	case v.CanInt():
		v.SetInt(g.integer() >> (64 - t.Bits()))
	case v.CanUint():
		v.SetUint(g.Uint64() >> (64 - 1 - g.IntN(t.Bits())))
	case v.CanFloat():
		v.SetFloat(g.float())
	case t.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(g.text())
	case t == timeType:
		v.Set(reflect.ValueOf(g.time()))
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			g.fill(field)
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			g.fill(v.Index(i))
		}
	case g.spend():
		g.fillReference(v)
	}
}

func (g *Gen) fillReference(v reflect.Value) {
	switch t, n := v.Type(), g.count(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, n, n))
		for i := range n {
			g.fill(v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range n {
			key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			g.fill(key)
			g.fill(elem)
			v.SetMapIndex(key, elem)
		}
	default:
		*v.Addr().Interface().(*any) = g.dynamic()
	}
}

// Any returns a random value of the types that an interface gets, with strings for keys.
func (g *Gen) Any() any {
	g.budget = pick(g, 3, 30, 300)
	return g.dynamic()
}

func (g *Gen) dynamic() any {
	switch kind := g.IntN(4); {
	case kind > 1 || !g.spend():
		return pick[any](g, nil, true, false, g.integer(), g.Uint64()|1<<63, g.float(), g.text(), []byte(g.text()), g.time())
	case kind == 0:
		list := make([]any, g.count())
		for i := range list {
			list[i] = g.dynamic()
		}
		return list
	}
	members := map[string]any{}
	for range g.count() {
		members[g.text()] = g.dynamic()
	}
	return members
}

func (g *Gen) count() int {
	n := max(0, min(g.budget, pick(g, 0, 1, 2, 3, 3, 4, 9, 15, 16, 70)))
	g.budget -= n / 2
	return n
}

func (g *Gen) integer() int64 { return int64(g.Uint64()) >> pick(g, 0, g.IntN(64), g.IntN(32)) }

func (g *Gen) float() float64 {
	return pick(g, g.NormFloat64(), g.NormFloat64()*1e30, float64(g.IntN(100)), math.Inf(1))
}

func (g *Gen) text() string {
	var b strings.Builder
	for n := pick(g, g.IntN(8), g.IntN(20), g.IntN(40), g.IntN(40), g.IntN(300)); b.Len() < n; {
		b.WriteRune(pick(g, 'a'+g.Int32N(26), '0'+g.Int32N(10), 'A'+g.Int32N(26), 'é'))
	}
	return b.String()
}

func (g *Gen) time() time.Time {
	return time.Unix(pick(g, g.Int64N(1<<32), g.Int64N(1<<34), g.Int64N(1<<37)-1<<35), pick(g, 0, g.Int64N(1e9))).UTC()
}
