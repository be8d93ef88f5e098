package gotype

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A Proto is a protoschema.Type of source code.
type Proto struct {
	types.Type
	all *Universe
}

// A Universe has one Proto for all identical types. Its zero value is ready for use.
type Universe struct{ known typeutil.Map }

// Proto returns the one for t.
func (u *Universe) Proto(t types.Type) *Proto {
	found, ok := u.known.At(t).(*Proto)
	if !ok {
		found = &Proto{types.Unalias(t), u}
		u.known.Set(t, found)
	}
	return found
}

func (t *Proto) String() string { return types.TypeString(t.Type, (*types.Package).Name) }

// Kind implements protoschema.Type.
func (t *Proto) Kind() reflect.Kind { return Kind(t.Type) }

var namedRoles = map[string]protoschema.Role{
	"time.Time": protoschema.TimeType, "time.Duration": protoschema.DurationType,
	briskPath + ".Optional": protoschema.OptionalType, briskPath + ".Masked": protoschema.MaskedType,
}

// Role implements protoschema.Type.
func (t *Proto) Role() protoschema.Role {
	switch face, isInterface := t.Underlying().(*types.Interface); {
	case isInterface && face.Empty():
		return protoschema.AnyType
	case types.Identical(t.Type, types.Typ[types.Byte]):
		return protoschema.ByteType
	case Declared(t.Type) != nil && types.NewMethodSet(types.NewPointer(t.Type)).Lookup(nil, "ProtoMessage") != nil:
		return protoschema.Generated
	}
	return namedRoles[FullName(t.Type)]
}

// Text implements protoschema.Type.
func (t *Proto) Text() protoschema.TextForm {
	methods := types.NewMethodSet(types.NewPointer(t.Type))
	write, read := methods.Lookup(nil, "MarshalText"), methods.Lookup(nil, "UnmarshalText")
	if write != nil && read != nil {
		if len(write.Index()) == 1 && len(read.Index()) == 1 { // neither is promoted
			return protoschema.HasText
		}
		if s := Struct(t.Type); s.NumFields() == 1 && t.all.Proto(s.Field(0).Type()).Text() == protoschema.HasText {
			return protoschema.HasText
		}
	}
	if Declared(t.Type) != nil && t.Role() == protoschema.Ordinary {
		return protoschema.MayHaveText
	}
	return protoschema.NoText
}

// Elem implements protoschema.Type.
func (t *Proto) Elem() protoschema.Type {
	if value := OptionalOf(t.Type); value != nil {
		return t.all.Proto(value)
	}
	return t.all.Proto(t.Underlying().(interface{ Elem() types.Type }).Elem())
}

// Key implements protoschema.Type.
func (t *Proto) Key() protoschema.Type { return t.all.Proto(t.Underlying().(*types.Map).Key()) }

// Fields leaves out those whose type depends on a type parameter, of which nothing can be said.
func (t *Proto) Fields() (list []protoschema.StructField) {
	s := t.Underlying().(*types.Struct)
	for i := range s.NumFields() {
		if f := s.Field(i); !IsOpen(f.Type()) {
			list = append(list, protoschema.StructField{
				Name: f.Name(), Type: t.all.Proto(f.Type()), Tag: reflect.StructTag(s.Tag(i)), Exported: f.Exported(), Embedded: f.Embedded(),
			})
		}
	}
	return list
}
