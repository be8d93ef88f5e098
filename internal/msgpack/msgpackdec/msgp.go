package msgpackdec

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A msgpMethod is the part of a plan for a type with the UnmarshalMsg of tinylib/msgp. Generated code
// knows one name for each field and one form for each value, so data that was written without it, from
// the type's fields, is read by those.
type msgpMethod struct {
	methods mem.Methods
	// otherNames holds the names in such data that generated code would skip.
	otherNames map[memberName]bool
}

// A memberName is a name within one type of struct. In another, generated code may well know it.
type memberName struct {
	owner reflect.Type
	name  string
}

func msgpMethodOf(t mem.Type) *msgpMethod {
	return &msgpMethod{mem.MethodsOf[msgpacktype.MsgpUnmarshaler](t), namesUnknownToMsgp(t.Type)}
}

func namesUnknownToMsgp(root reflect.Type) map[memberName]bool {
	names := map[memberName]bool{}
	for t, enter := range schema.Walk(root) {
		enter(schema.Parts(t)...)
		if t.Kind() != reflect.Struct {
			continue
		}
		known := map[string]bool{}
		for _, f := range schema.Resolve(t, schema.Rules{Key: "msg", Fallback: "msgpack"}).Fields {
			known[f.Name] = len(f.Index) == 1 // msgp nests an embedded struct
		}
		for _, f := range schema.Resolve(t, msgpacktype.PlainRules).Fields {
			if !known[f.Name] {
				names[memberName{t, f.Name}] = true
			}
		}
	}
	return names
}

// A msgpError is an error of msgp's own. One that is resumable is about a value of an unexpected type.
type msgpError interface {
	error
	Resumable() bool
}

// callMsgp has p read the value at i by UnmarshalMsg, or else reads it as if there were no such method.
func (d *decoder) callMsgp(i int, p unsafe.Pointer, t *plan) int {
	m, elements := t.method.msgp, d.elements
	end := d.skip(i)
	if end == failed {
		return failed
	}
	if len(m.otherNames) == 0 || d.passKeys(i, t, m.otherNames) == end {
		// The method may keep parts of its input, if its tags say zerocopy.
		_, err := mem.Bind[msgpacktype.MsgpUnmarshaler](m.methods, p).UnmarshalMsg(bytes.Clone(d.data[i:end]))
		if err == nil {
			return end
		}
		if own, ok := errors.AsType[msgpError](err); !ok || !own.Resumable() || t.err != nil {
			return d.reject(i, err)
		}
	}
	d.elements, d.ignoreMsgp = elements, true
	end = d.value(i, p, t)
	d.ignoreMsgp = false
	return end
}

// passKeys passes over the well-formed value at i, or returns failed if a struct in it has one of the names.
// t is the value's plan, or nil if it has none.
func (d *decoder) passKeys(i int, t *plan, names map[memberName]bool) int {
	for t != nil && (t.kind == msgpacktype.Pointer || t.kind == msgpacktype.Optional || t.kind == msgpacktype.Wrapper) {
		t = t.elem
	}
	token := wire.Next(d.data, i)
	i = token.End
	var part *plan
	for k := uint64(0); k < token.Children() && i != failed; k++ {
		switch key := wire.Next(d.data, i); {
		case t == nil:
		case t.kind != msgpacktype.Struct:
			part = t.elem
		case token.Kind == wire.Array:
			part = t.fields[min(k, uint64(len(t.members())))].plan
		case k%2 == 0 && key.IsText():
			name := mem.AsString(key.Payload(d.data))
			if names[memberName{t.typ.Type, name}] {
				return failed
			}
			part = nil
			if f := t.find(name); f != nil {
				part = f.plan
			}
		}
		i = d.passKeys(i, part, names)
	}
	return i
}
