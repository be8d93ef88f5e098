package jsontest

import (
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
)

// Value returns a random, addressable value of type t. It has no cycles, and
// its slices may hold stale elements beyond their length.
func (g *Gen) Value(t reflect.Type) reflect.Value {
	g.budget = Pick(g, 10, 40, 40, 400)
	v := reflect.New(t).Elem()
	g.fill(v)
	return v
}

// fill sets v, which starts as zero.
func (g *Gen) fill(v reflect.Value) {
	affordable := g.spend()
	if g.fillKnown(v) || v.Kind() != reflect.Struct && g.OneIn(6) {
		return
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(g.signed(t.Bits()))
	case v.CanUint():
		v.SetUint(g.unsigned(t.Bits()))
	case v.CanFloat() && g.fault(15):
		v.SetFloat(Pick(g, math.NaN(), math.Inf(1), math.Inf(-1)))
	case v.CanFloat():
		v.SetFloat(g.float(t.Bits()))
	case t.Kind() == reflect.Bool:
		v.SetBool(g.OneIn(2))
	case t.Kind() == reflect.String:
		v.SetString(g.Text())
	case t.Kind() == reflect.Array:
		g.fillElements(v)
	case t.Kind() == reflect.Struct && !g.OneIn(15):
		for i := range t.NumField() {
			// NewAt reaches the unexported fields too.
			g.fill(reflect.NewAt(t.Field(i).Type, v.Field(i).Addr().UnsafePointer()).Elem())
		}
	case affordable:
		g.fillReference(v)
	}
}

// fillKnown handles the types whose contents have rules of their own.
func (g *Gen) fillKnown(v reflect.Value) bool {
	switch v.Type() {
	case timeType:
		if !g.OneIn(6) {
			v.Set(reflect.ValueOf(g.Time()))
		}
	case reflect.TypeFor[Fragment]():
		v.SetString(string(g.fragment()))
	case reflect.TypeFor[json.RawMessage]():
		if !g.OneIn(6) {
			v.SetBytes(slices.Clip(g.fragment()))
		}
	case reflect.TypeFor[json.Number]():
		if g.fault(4) {
			v.SetString(Pick(g, notNumbers...))
		} else if !g.OneIn(6) {
			v.SetString(g.NumberText())
		}
	case reflect.TypeFor[big.Int]():
		v.Set(reflect.ValueOf(big.NewInt(g.signed(64))).Elem())
	case reflect.TypeFor[netip.Addr]():
		v.Set(reflect.ValueOf(netip.AddrFrom4([4]byte{192, 0, 2, byte(g.Uint32())})))
	default:
		return false
	}
	return true
}

// fragment returns what a MarshalJSON method might.
func (g *Gen) fragment() []byte {
	doc := g.newWriter(6).document(reflect.Zero(anyType))
	if g.fault(5) {
		return g.Damage(doc)
	}
	return doc
}

func (g *Gen) fillElements(v reflect.Value) {
	for i := range v.Len() {
		g.fill(v.Index(i))
	}
}

func (g *Gen) fillReference(v reflect.Value) {
	var made reflect.Value
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		made = reflect.New(t.Elem())
		g.fill(made.Elem())
	case reflect.Slice:
		made = g.newSlice(t)
	case reflect.Map:
		made = reflect.MakeMap(t)
		for range g.count(g.budget) {
			made.SetMapIndex(g.newKey(t.Key()), g.filled(t.Elem()))
		}
	case reflect.Interface:
		v.Set(g.filled(g.dynamicType(t)))
		return
	default:
		return
	}
	v.Set(made)
	g.References = append(g.References, made)
}

func (g *Gen) filled(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	g.fill(v)
	return v
}

func (g *Gen) newSlice(t reflect.Type) reflect.Value {
	if t.Elem() == reflect.TypeFor[byte]() {
		return reflect.ValueOf(g.Bytes()).Convert(t)
	}
	n := g.count(g.budget)
	capacity := n + Pick(g, 0, 0, 1, 3)
	s := reflect.MakeSlice(t, capacity, capacity)
	g.fillElements(s)
	return s.Slice(0, n)
}

func (g *Gen) newKey(t reflect.Type) reflect.Value {
	switch {
	case t == anyType:
		return g.filled(Pick(g, keyTypes...))
	case t.Kind() == reflect.Interface:
		return g.filled(Pick(g, typesOf(StructKey{}, IntKey(0), StringKey(""))...))
	case t == stringType && g.OneIn(2):
		return reflect.ValueOf(g.mapKey())
	}
	return g.filled(t)
}

// mapKey draws from few keys with common prefixes, so that maps often have the
// same keys as the one before, or nearly.
func (g *Gen) mapKey() string {
	return Pick(g, "", "", "k", "same-prefix-for-16+") + Pick(g, "a", "b", "B", "ab", "a\x00", "é", "<")
}

var decodedTypes = typesOf("", 0.0, false, 0, []any{}, map[string]any{})

// dynamicType returns a type that a variable of the interface type t can hold.
func (g *Gen) dynamicType(t reflect.Type) reflect.Type {
	if t.NumMethod() == 0 && g.OneIn(2) {
		return Pick(g, decodedTypes...)
	}
	for {
		held := g.leafType()
		if t.NumMethod() == 0 && g.OneIn(4) {
			held = g.someType()
		}
		if g.OneIn(2) {
			held = reflect.PointerTo(held)
		}
		if held.Kind() != reflect.Interface && held.Implements(t) {
			return held
		}
	}
}
