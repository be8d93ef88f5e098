package proto

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/protoschema"
)

// A goType is a protoschema.Type of source code.
type goType struct {
	types.Type
	all *universe
}

// A universe has one goType for all identical types.
type universe struct{ known typeutil.Map }

func (u *universe) typeOf(t types.Type) *goType {
	found, ok := u.known.At(t).(*goType)
	if !ok {
		found = &goType{types.Unalias(t), u}
		u.known.Set(t, found)
	}
	return found
}

func (t *goType) String() string { return types.TypeString(t.Type, (*types.Package).Name) }

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
}

// Kind is Invalid for the kinds that Protobuf has no use for.
func (t *goType) Kind() reflect.Kind {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return basicKinds[u.Kind()]
	case *types.Array:
		return reflect.Array
	case *types.Slice:
		return reflect.Slice
	case *types.Map:
		return reflect.Map
	case *types.Pointer:
		return reflect.Pointer
	case *types.Struct:
		return reflect.Struct
	case *types.Interface:
		return reflect.Interface
	}
	return reflect.Invalid
}

var (
	briskPath  = reflect.TypeFor[brisk.Masked]().PkgPath()
	namedRoles = map[string]protoschema.Role{
		"time.Time": protoschema.TimeType, "time.Duration": protoschema.DurationType,
		briskPath + ".Optional": protoschema.OptionalType, briskPath + ".Masked": protoschema.MaskedType,
	}
)

func (t *goType) Role() protoschema.Role {
	if i, ok := t.Underlying().(*types.Interface); ok && i.Empty() {
		return protoschema.AnyType
	}
	if types.Identical(t.Type, types.Typ[types.Byte]) {
		return protoschema.ByteType
	}
	name := t.declared()
	if name == nil {
		return protoschema.Ordinary
	}
	if types.NewMethodSet(types.NewPointer(t.Type)).Lookup(nil, "ProtoMessage") != nil {
		return protoschema.Generated
	}
	return namedRoles[name.Pkg().Path()+"."+name.Name()]
}

// declared returns the name of t, or nil unless a package declares it.
func (t *goType) declared() *types.TypeName {
	if named, ok := t.Type.(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj()
	}
	return nil
}

func (t *goType) Elem() protoschema.Type {
	if t.Role() == protoschema.OptionalType {
		return t.all.typeOf(t.Type.(*types.Named).TypeArgs().At(0))
	}
	return t.all.typeOf(t.Underlying().(interface{ Elem() types.Type }).Elem())
}

func (t *goType) Key() protoschema.Type { return t.all.typeOf(t.Underlying().(*types.Map).Key()) }

func (t *goType) Fields() []protoschema.StructField {
	s := t.Underlying().(*types.Struct)
	fields := make([]protoschema.StructField, s.NumFields())
	for i := range fields {
		f := s.Field(i)
		fields[i] = protoschema.StructField{
			Name: f.Name(), Type: t.all.typeOf(f.Type()), Tag: reflect.StructTag(s.Tag(i)), Exported: f.Exported(), Embedded: f.Embedded(),
		}
	}
	return fields
}

// field returns the declaration of the field with the given index sequence.
func (t *goType) field(index []int) (f *types.Var) {
	owner := t.Type
	for _, i := range index {
		f = owner.Underlying().(*types.Struct).Field(i)
		owner = f.Type()
	}
	return f
}

// constants returns those of type t that its package declares, in the order of the alphabet.
// An exported type has only exported ones; the others are bounds and the like.
func (t *goType) constants() (list []*types.Const) {
	name := t.declared()
	if name == nil {
		return nil
	}
	scope := name.Pkg().Scope()
	for _, member := range scope.Names() {
		c, ok := scope.Lookup(member).(*types.Const)
		if ok && types.Identical(c.Type(), t.Type) && (c.Exported() || !name.Exported()) {
			list = append(list, c)
		}
	}
	return list
}
