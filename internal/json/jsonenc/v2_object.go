package jsonenc

import (
	"reflect"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file has what encoding/json/v2 does otherwise with a struct: omitempty goes by the JSON
// of a value, and a catch-all adds members.

// objectV2 emits the struct t. If a method might change that, it is a copy already.
func (c *compiler) objectV2(t reflect.Type, offset int) {
	s := schema.ResolveV2(t)
	fields := make([]field, len(s.Fields))
	for i, f := range s.Fields {
		f.OmitZero = f.OmitZero || c.plans.v2.flags.Has(compat.OmitZeroStructFields)
		fields[i] = field{Field: f}
		if f.OmitEmpty {
			fields[i].OmitEmpty = isReference(f.Type) || hasLength(f.Type) && !schema.HasCodecMethods(f.Type)
			fields[i].retracts = (isReference(f.Type) || !fields[i].OmitEmpty) && mayLookEmpty(f.Type)
			if f.Type.Kind() == reflect.Pointer {
				fields[i].retracts = mayLookEmpty(f.Type.Elem())
			}
		}
	}
	c.pending += "{"
	c.members(fields, 0, offset, addressable, noMembers)
	if len(s.CatchAll) == 0 {
		c.pending += "}"
		return
	}
	rest := &s.CatchAll[0]
	c.emitFunc(offset+int(rest.Offset), c.plans.v2.catchAllFunc(rest.Type))
}

func hasLength(t reflect.Type) bool {
	return t.Kind() == reflect.String || t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map
}

// mayLookEmpty reports whether a t may be written as null, "", {} or [].
func mayLookEmpty(t reflect.Type) bool {
	switch class := schema.ClassOf(t); {
	case t == schema.Time:
		return false
	case schema.HasCodecMethods(t):
		return true
	default:
		return class == schema.Other || class == schema.String
	}
}

// retractFunc takes back the member that has just been written, if its value is empty. Its name and colon have the given length.
func retractFunc(nameLength int) encodeFunc {
	return func(_ *encoder, dst, _ unsafe.Pointer, _ int) unsafe.Pointer {
		length := nameLength
		switch mem.String(dst, -2, 2) {
		case "ll":
			length += len("null")
		case `""`, "{}", "[]":
			if mem.Load8(dst, -3) != ':' { // a string that ends in an escaped quote
				return dst
			}
			length += 2
		default:
			return dst
		}
		if mem.Load8(dst, -length-1) == ',' {
			length++
		}
		return unsafe.Add(dst, -length)
	}
}

// catchAllGuard encodes the struct t, unless its catch-all may be at fault. That must be known before the method of any field runs.
func (v *PlansV2) catchAllGuard(t reflect.Type, standard encodeFunc) encodeFunc {
	s := schema.ResolveV2(t)
	names := takenNames{exact: map[string]bool{}, loose: s.LooseNames(v.flags.Has(compat.MatchCaseInsensitiveNames))}
	for _, f := range s.Fields {
		names.exact[f.Name] = true
	}
	rest, offset := mem.TypeOf(s.CatchAll[0].Type), int(s.CatchAll[0].Offset)
	accepts := func(e *encoder, p unsafe.Pointer, _ int) bool { return names.acceptMap(e, rest.At(p)) }
	if rest.Type == compat.RawMessage {
		accepts = func(e *encoder, p unsafe.Pointer, depth int) bool { return names.acceptRaw(e, *(*[]byte)(p), depth) }
	}
	checked := v.set.planOf(planKey{t: t, mode: addressable | catchAllChecked})
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		if accepts(e, unsafe.Add(p, offset), depth) {
			return e.call(dst, checked, p, depth)
		}
		return standard(e, dst, p, depth)
	}
}

// takenNames are those of a struct's fields, which its catch-all must not repeat.
type takenNames struct {
	exact map[string]bool
	loose map[string][]int
}

func (n *takenNames) accept(e *encoder, name string) bool {
	if n.exact[name] || !utf8.ValidString(name) {
		return false
	}
	return len(n.loose) == 0 || n.loose[string(schema.AppendLoose(e.names[len(e.names):], name))] == nil
}

func (n *takenNames) acceptMap(e *encoder, m reflect.Value) bool {
	if m.Len() == 0 {
		return true
	}
	if common, ok := reflect.TypeAssert[map[string]any](m); ok {
		for name := range common {
			if !n.accept(e, name) {
				return false
			}
		}
		return true
	}
	return !slices.ContainsFunc(m.MapKeys(), func(key reflect.Value) bool { return !n.accept(e, key.String()) })
}

func (n *takenNames) acceptRaw(e *encoder, raw []byte, depth int) bool {
	if len(raw) == 0 {
		return true
	}
	if raw[0] != '{' || !e.loadCanonical(raw, depth) {
		return false
	}
	for c, i := e.text.Peek(1); c == '"'; {
		name, end := e.text.Borrow(i)
		if !n.accept(e, name) {
			return false
		}
		_, colon := e.text.Peek(end)
		_, value := e.text.Peek(colon + 1)
		c, i = e.text.Peek(e.text.EndOfValid(value))
		if c == ',' {
			c, i = e.text.Peek(i + 1)
		}
	}
	return true
}

// catchAllFunc ends an object with the members of a catch-all of type t.
func (v *PlansV2) catchAllFunc(t reflect.Type) encodeFunc {
	typ, encode := mem.TypeOf(t), v.ownFormFunc(t, addressable)
	if encode == nil {
		encode = v.set.mapFunc(t, fieldOverrides{})
	}
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		switch {
		case typ.At(p).Len() == 0:
			return mem.Put(dst, '}')
		case mem.Load8(dst, -1) == '{':
			return encode(e, unsafe.Add(dst, -1), p, depth-1)
		}
		return e.writeCatchAll(dst, encode, p, depth-1)
	}
}

// writeCatchAll writes the catch-all at p as an object of its own, and then makes the opening brace a comma.
func (e *encoder) writeCatchAll(dst unsafe.Pointer, encode encodeFunc, p unsafe.Pointer, depth int) unsafe.Pointer {
	brace := e.used(dst)
	e.openCatchAlls++
	defer func() {
		e.openCatchAlls--
		if e.buf[brace] == '{' { // also after an error, whose place is read from the text
			e.buf[brace] = ','
		}
	}()
	end := encode(e, dst, p, depth)
	if end != nil && e.used(end) == brace+len("{}") {
		return mem.Put(unsafe.Add(end, -len("{}")), '}')
	}
	return end
}
