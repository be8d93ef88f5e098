package protoschema

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A TextForm says whether a type can be written as text, and read from it.
type TextForm uint8

// The answers.
const (
	NoText  TextForm = iota
	HasText          // by a registration or by methods, unless those are promoted from one field among several
	// MayHaveText is for source code, which doesn't tell what brisk.RegisterText will be given.
	MayHaveText
)

// withText is kindOf, but gives Text if the tag asks for that, or if t has text and no other form.
// So a type's methods never change the bytes of a type that has a form without them.
func withText(t Type, encoding Encoding, kindOf func(Type, Encoding) (Kind, error)) (Kind, error) {
	if encoding == text {
		if t.Text() == NoText {
			return 0, fmt.Errorf("text needs a type with MarshalText and UnmarshalText or a registered one, and not %v", t)
		}
		return Text, nil
	}
	kind, err := kindOf(t, encoding)
	hasNoForm := err != nil || kind == Struct && !hasTags(t)
	if hasNoForm && encoding == "" && t.Role() == Ordinary && t.Text() == HasText {
		return Text, nil
	}
	return kind, err
}

// hasTags reports whether the struct t, or one that it embeds, is meant to be a message.
func hasTags(t Type) bool {
	return slices.ContainsFunc(t.Fields(), func(sf StructField) bool {
		_, tagged := sf.Tag.Lookup(format.Protobuf.Rules.Key)
		return tagged || sf.Embedded && sf.Type.Kind() == reflect.Struct && hasTags(sf.Type)
	})
}

// IsText reports whether a value of type t is written as its text when its tag has no option.
func IsText(t reflect.Type) bool {
	kind, err := withText(Reflected{t}, "", scalar)
	return err == nil && kind == Text && t.Kind() != reflect.Slice && t.Kind() != reflect.Map
}

// Text implements Type.
func (t Reflected) Text() TextForm {
	switch {
	case schema.RegisteredText(t.Type) != nil:
	case !schema.Has(t.Type, schema.TextMarshaler) || !schema.Has(t.Type, schema.TextUnmarshaler):
		return NoText
	case schema.Declares(t.Type, findMarshalText) && schema.Declares(t.Type, findUnmarshalText):
	case t.NumField() == 1: // it only embeds the type that has the methods
		return Reflected{t.Field(0).Type}.Text()
	default:
		return NoText
	}
	return HasText
}

func findMarshalText(t reflect.Type) (reflect.Method, bool)   { return t.MethodByName("MarshalText") }
func findUnmarshalText(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalText") }
