package migrate

import (
	"cmp"
	"go/types"
	"reflect"
	"regexp"
	"strings"
)

// A plainness finds what in a type a library doesn't treat just as encoding/json does.
type plainness struct {
	dialect
	encoding bool
	seen     map[types.Type]bool
}

func unknown(t types.Type) string {
	return "is not known to treat " + types.TypeString(t, (*types.Package).Name) + " as brisk does"
}

func (p plainness) ofArgument(t types.Type) string {
	if _, ok := t.Underlying().(*types.Pointer); !ok && !p.encoding {
		return unknown(t)
	}
	return p.of(t)
}

// of returns how the library departs on values of type t, or "".
func (p plainness) of(t types.Type) string {
	t = types.Unalias(t)
	if p.seen[t] {
		return ""
	}
	p.seen[t] = true
	if t.String() == "time.Time" && !p.encoding {
		return ""
	}
	if hasCodecMethod(t) || strings.HasSuffix(t.String(), ".Number") {
		return unknown(t)
	}
	either := func(encoding, decoding string) string {
		if p.encoding {
			return encoding
		}
		return decoding
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch kind := u.Info(); {
		case kind&(types.IsBoolean|types.IsInteger) != 0:
			return ""
		case kind&types.IsString != 0:
			return either(p.strings, "")
		case kind&types.IsFloat != 0:
			return either(p.floats, lostSign)
		}
	case *types.Interface:
		if isInterface(t) && u.Empty() {
			return either(p.strings, lostSign) + ", and an interface may hold anything"
		}
	case *types.Map:
		if p.encoding {
			return p.maps
		}
		if _, scalar := u.Elem().Underlying().(*types.Basic); u.Key() == types.Typ[types.String] && scalar {
			return p.of(u.Elem())
		}
	case *types.Struct:
		return p.ofStruct(t, u)
	case *types.Pointer, *types.Slice:
		return p.of(u.(container).Elem())
	}
	return unknown(t)
}

var plainTag = regexp.MustCompile(`^([\w-]*)(,omitempty)?$`)

func (p plainness) ofStruct(t types.Type, fields *types.Struct) string {
	names := map[string]bool{}
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i))
		if tag.Get("json") == "-" || !field.Exported() && !field.Embedded() && tag == "" {
			continue
		}
		parts := plainTag.FindStringSubmatch(tag.Get("json"))
		if parts == nil || field.Embedded() || !field.Exported() || tag.Get("brisk") != "" {
			return unknown(t)
		}
		name := strings.ToLower(cmp.Or(parts[1], field.Name()))
		if names[name] || !plainTag.MatchString(name) {
			return unknown(t)
		}
		names[name] = true
		if why := p.of(field.Type()); why != "" {
			return why
		}
	}
	return ""
}

var codecMethod = regexp.MustCompile(`^(Marshal|Unmarshal|Append)(Brisk)?(JSON|Text)`)

func hasCodecMethod(t types.Type) bool {
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if codecMethod.MatchString(method.Obj().Name()) {
			return true
		}
	}
	return false
}
