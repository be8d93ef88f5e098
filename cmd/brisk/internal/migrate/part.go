package migrate

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A part is a value that a peer is given, or something within that value.
type part struct {
	trip
	typ         types.Type
	path        string // from the whole value, such as ".Lines[].Price"
	tag         string // its json tag, if it is a field
	addressable bool
	isArgument  bool // it is the very value that the call names
}

// A trip is what all the parts of one value have in common.
type trip struct {
	peer          *peer
	way           way
	filled        bool // it is a target that may hold something already
	knowsOmitzero bool // the peer's release does
}

// inner returns the parts directly within p that the peer visits.
func (p part) inner() (parts []part) {
	add := func(t types.Type, step, tag string, addressable bool) {
		parts = append(parts, part{trip: p.trip, typ: types.Unalias(t), path: p.path + step, tag: tag, addressable: addressable})
	}
	if p.method() != "" && (p.addressable || !p.needsAddress()) {
		return nil
	}
	switch t := p.typ.Underlying().(type) {
	case *types.Pointer:
		add(t.Elem(), "", "", true)
	case *types.Slice:
		add(t.Elem(), "[]", "", true)
	case *types.Array:
		add(t.Elem(), "[]", "", p.addressable)
	case *types.Map:
		add(t.Key(), "[key]", "", false)
		add(t.Elem(), "[]", "", false)
	case *types.Struct:
		for _, f := range p.fields() {
			add(f.Type(), "."+f.Name(), f.tag, p.addressable)
		}
	}
	return parts
}

// A field is one of a struct that takes part in JSON, with its json tag.
type field struct {
	*types.Var
	tag string
}

func (p part) fields() []field { return fieldsOf(p.typ) }

func fieldsOf(t types.Type) (list []field) {
	s, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		f := field{s.Field(i), reflect.StructTag(s.Tag(i)).Get("json")}
		if f.tag != "-" && (f.Exported() || f.Embedded()) {
			list = append(list, f)
		}
	}
	return list
}

// names returns the keys of a struct's fields, with those that it embeds.
func (p part) names() (names []string) {
	structs := []types.Type{p.typ}
	for i := 0; i < len(structs); i++ {
		for _, f := range fieldsOf(structs[i]) {
			name, _, _ := strings.Cut(f.tag, ",")
			inner := gotype.Pointee(f.Type())
			if !f.Embedded() || name != "" || gotype.Struct(inner) == nil {
				names = append(names, cmp.Or(name, f.Name()))
			} else if !slices.Contains(structs, inner) {
				structs = append(structs, inner)
			}
		}
	}
	return names
}

func (p part) hasOption(option string) bool {
	return slices.Contains(strings.Split(p.tag, ",")[1:], option)
}

// method names the one by which the type, or a pointer to it, takes over its way. It is "" for a
// pointer or an interface, which only leads to the part that has the method.
func (p part) method() string {
	if isPointer(p.typ) || types.IsInterface(p.typ) {
		return ""
	}
	return p.way.methodOf(p.typ)
}

func (w way) methodOf(t types.Type) string {
	names := []string{"MarshalJSON", "MarshalText"}
	if w == decoding {
		names = []string{"UnmarshalJSON", "UnmarshalText"}
	}
	for _, name := range names {
		if gotype.Method(t, name) != nil {
			return name
		}
	}
	return ""
}

// needsAddress reports whether only a pointer to the part has the method that encodes it.
func (p part) needsAddress() bool {
	name := p.method()
	return p.way == encoding && name != "" && types.NewMethodSet(p.typ).Lookup(nil, name) == nil
}

func (p part) embedsMethod() bool {
	return slices.ContainsFunc(p.fields(), func(f field) bool { return f.Embedded() && p.way.methodOf(f.Type()) != "" })
}

// is reports whether the peer itself handles the part, as a T.
func is[T types.Type](p part) bool {
	_, ok := p.typ.Underlying().(T)
	return ok && p.method() == ""
}

// isPlain reports whether the peer itself handles the part, as a scalar of one of the kinds.
func (p part) isPlain(kinds types.BasicInfo) bool {
	return p.method() == "" && gotype.IsBasic(p.typ, kinds)
}

// isText reports whether the part is a JSON string that may hold any character.
func (p part) isText() bool {
	return p.isPlain(types.IsString) && !p.isNumber() || strings.HasSuffix(p.method(), "Text") && !p.isStandard()
}

func (p part) isNamedPointer() bool { return gotype.Declared(p.typ) != nil && isPointer(p.typ) }

// isStandard reports whether the type is the standard library's, whose methods write plain, compact text.
func (p part) isStandard() bool {
	name := gotype.Declared(p.typ)
	return name != nil && slices.Contains([]string{"time", "net", "net/netip", "math/big", "log/slog"}, name.Pkg().Path())
}

func (p part) isRaw() bool {
	return p.isNamed(standardJSON, "RawMessage") || p.isNamed(standardJSON+"/jsontext", "Value")
}

func (p part) isNumber() bool { return p.isNamed(standardJSON, "Number") }

func (p part) isJsoniterType() bool { return p.isNamed(jsoniterPath, "RawMessage", "Number", "Any") }

func (p part) isNamed(path string, names ...string) bool {
	name := gotype.Declared(p.typ)
	return name != nil && name.Pkg().Path() == path && slices.Contains(names, name.Name())
}

func (p part) takesContext() bool {
	parameters := map[string]int{"MarshalJSON": 1, "UnmarshalJSON": 2}[p.method()] // one more than encoding/json's
	return parameters > 0 && gotype.Method(p.typ, p.method()).Signature().Params().Len() == parameters
}

// key returns the type of a map's keys.
func (p part) key() types.Type { return p.typ.Underlying().(*types.Map).Key() }

func (p part) hasKeys(kinds types.BasicInfo) bool {
	return is[*types.Map](p) && gotype.IsBasic(p.key(), kinds)
}

func (p part) hasRefusedKeys() bool {
	if !is[*types.Map](p) || strings.HasSuffix(p.way.methodOf(p.key()), "Text") {
		return false
	}
	return p.hasKeys(types.IsBoolean|types.IsFloat) || p.peer != sonic && isInterface(p.key())
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func shortName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
