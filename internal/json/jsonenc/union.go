package jsonenc

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// unionFunc encodes an interface as its value's object, with the name of the case as a member.
func (s *PlanSet) unionFunc(u *schema.Union) encodeFunc {
	t, cases := mem.TypeOf(u.Type), map[reflect.Type]*boxedPlan{}
	for _, c := range u.Cases {
		var overrides fieldOverrides
		value := schema.Indirect(c.Type)
		if value.Kind() == reflect.Struct && !schema.EncodesItself(value) {
			overrides.variant = c
		} else if !c.IsFallback() { // which has had the whole object, and so has the name
			continue
		}
		for _, dynamicType := range []reflect.Type{value, reflect.PointerTo(value)} {
			cases[dynamicType] = new(s.boxedPlanOf(dynamicType, overrides))
		}
	}
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := t.At(p).Interface()
		r := cases[reflect.TypeOf(v)]
		switch {
		case r != nil || v == nil:
			return e.writeBoxed(dst, v, r, depth)
		case u.CaseOf(reflect.TypeOf(v)) == nil:
			return e.fail(noCaseError(u, v))
		}
		return e.fail(fmt.Errorf("json: %T can't hold the %s of the union %v, as it is no plain struct; make it a payload", v, u.Key, u.Type))
	}
}

// payloadFunc encodes an interface whose case is named beside it.
func payloadFunc(iface reflect.Type) encodeFunc {
	t := mem.TypeOf(iface)
	return func(e *encoder, dst, p unsafe.Pointer, depth int) unsafe.Pointer {
		v := t.At(p).Interface()
		if v == nil {
			return putNull(dst)
		}
		return e.writeBoxed(dst, v, e.plans.namelessPlanOf(v), depth)
	}
}

func noCaseError(u *schema.Union, v any) error {
	return fmt.Errorf("json: %T is no case of the union %v", v, u.Type)
}

// caseName starts the object of the case variant, if that is set, with its name, unless s has a field for that.
func (c *compiler) caseName(s *schema.Struct, variant *schema.Case) objectState {
	if variant == nil {
		return noMembers
	}
	var name string
	i, err := s.NameField(variant.Union)
	if i < 0 {
		name, err = variant.NameFor("")
	} else if err != nil {
		err = fmt.Errorf("json: %v: %w", variant.Type, err)
	}
	if err != nil {
		c.emitFunc(0, failingFunc(err))
	}
	if name == "" {
		return noMembers
	}
	c.pending += c.quote(variant.Union.Key) + ":" + c.quote(name)
	return hasMembers
}

// caseNameFunc returns nil, unless the field number i names the case of its own struct or of a payload
// beside it. The function is given the struct. It checks the name, and supplies it if the field is empty.
func caseNameFunc(s *schema.Struct, i int, variant *schema.Case) encodeFunc {
	type payload struct {
		typ    mem.Type
		offset uintptr
		union  *schema.Union
	}
	var payloads []payload
	key, offset := s.Fields[i].Name, s.Fields[i].Offset
	for _, f := range s.Fields {
		if f.Options.Payload && schema.UnionOf(f.Type).Key == key {
			payloads = append(payloads, payload{mem.TypeOf(f.Type), f.Offset, schema.UnionOf(f.Type)})
		}
	}
	own := variant != nil && variant.Union.Key == key && len(s.Fields[i].Via) == 0
	if !own && payloads == nil {
		return nil
	}
	return func(e *encoder, dst, p unsafe.Pointer, _ int) unsafe.Pointer {
		name := *(*string)(unsafe.Add(p, offset))
		var err error
		if own {
			name, err = variant.NameFor(name)
		}
		for k := 0; k < len(payloads) && err == nil; k++ {
			f := &payloads[k]
			v := f.typ.At(unsafe.Add(p, f.offset)).Interface()
			if v == nil {
				continue
			}
			c := f.union.CaseOf(reflect.TypeOf(v))
			if c == nil {
				return e.fail(noCaseError(f.union, v))
			}
			name, err = c.NameFor(name)
		}
		if err != nil {
			return e.fail(err)
		}
		return e.quote(dst, name)
	}
}
