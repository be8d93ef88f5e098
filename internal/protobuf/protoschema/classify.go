package protoschema

import (
	"errors"
	"fmt"
	"reflect"
)

// classify sets the shape and the elements of f from its type and tag.
func (r *Resolver) classify(f *Field) (err error) {
	t := f.Type
	switch {
	case f.Encoding == text && t.Text() == HasText: // even a slice or a map is then one value
	case t.Role() == OptionalType:
		f.Shape, t = Explicit, t.Elem()
	case t.Kind() == reflect.Pointer:
		f.Shape = Explicit
	case t.Kind() == reflect.Slice && !isBytes(t):
		f.Shape, t = Repeated, t.Elem()
	case t.Kind() == reflect.Map:
		if f.Key, err = mapKey(t.Key(), f.KeyEncoding); err != nil {
			return err
		}
		f.Shape, t = Map, t.Elem()
	}
	if f.Value, err = r.element(t, f.Encoding); err != nil {
		return err
	}
	switch kind := f.Value.Kind; {
	case f.Value.Pointer && f.Type.Kind() != reflect.Pointer && kind != Struct:
		return fmt.Errorf("%v can hold a nil %v, which Protobuf can't tell from zero; drop the pointer", f.Type, t)
	case f.Unpacked && (f.Shape != Repeated || !kind.IsNumber()):
		return errors.New("unpacked needs a slice of numbers or bools")
	case f.KeyEncoding != "" && f.Shape != Map:
		return fmt.Errorf("key=%s needs a map", f.KeyEncoding)
	case f.Oneof != "" && f.Shape != Explicit:
		return errors.New("a member of a oneof must be a pointer or a brisk.Optional")
	}
	return nil
}

func isBytes(t Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Role() == ByteType
}

func mapKey(t Type, encoding Encoding) (Element, error) {
	kind, err := withText(t, encoding, keyKind)
	return Element{Kind: kind, Type: t}, err
}

func keyKind(t Type, encoding Encoding) (Kind, error) {
	kind, err := scalar(t, encoding)
	if err == nil && (kind > String || kind == Float || kind == Double) || err != nil && encoding == "" {
		err = fmt.Errorf("a map's key must be a string, an integer or a bool, or have text methods, and not %v", t)
	}
	return kind, err
}

func (r *Resolver) element(t Type, encoding Encoding) (e Element, err error) {
	if e.Pointer = t.Kind() == reflect.Pointer; e.Pointer {
		t = t.Elem()
	}
	e.Type = t
	if e.Kind, err = withText(t, encoding, scalar); err == nil && e.Kind == Struct {
		if err = checkStruct(t); err == nil {
			e.Message = r.message(t)
		}
	}
	return e, err
}

// integers holds the kinds of signed and unsigned integers, of up to 32 bits and of more.
var integers = map[Encoding][2][2]Kind{
	"":     {{Int32, Int64}, {Uint32, Uint64}},
	zigzag: {{Sint32, Sint64}},
	fixed:  {{Sfixed32, Sfixed64}, {Fixed32, Fixed64}},
	enum:   {{Enum, Enum}, {Enum, Enum}},
}

var (
	byRole = map[Role]Kind{TimeType: Timestamp, DurationType: Duration, AnyType: Value, MaskedType: Dynamic}
	byKind = map[reflect.Kind]Kind{
		reflect.Bool: Bool, reflect.Float32: Float, reflect.Float64: Double, reflect.String: String, reflect.Struct: Struct,
	}
)

// scalar returns the kind of a single value.
func scalar(t Type, encoding Encoding) (Kind, error) {
	k := t.Kind()
	kind, known := byRole[t.Role()]
	switch {
	case known:
	case k >= reflect.Int && k <= reflect.Uint64:
		return integer(t, encoding)
	case isBytes(t):
		kind = Bytes
	case k == reflect.Slice || k == reflect.Map:
		return 0, fmt.Errorf("%v can't be optional, nor lie in a slice or a map; wrap it in a struct", t)
	case k == reflect.Pointer || t.Role() == OptionalType:
		return 0, fmt.Errorf("%v can't lie in a pointer, an Optional, a slice or a map; wrap it in a struct", t)
	case k == reflect.Array:
		return 0, fmt.Errorf("Protobuf has no arrays such as %v; use a slice", t)
	case k == reflect.Interface:
		return 0, fmt.Errorf("the interface %v has no form in Protobuf; use a oneof", t)
	default:
		if kind, known = byKind[k]; !known {
			return 0, fmt.Errorf("%v has no form in Protobuf", t)
		}
	}
	if encoding != "" {
		return 0, fmt.Errorf("%s needs an integer, and not %v", encoding, t)
	}
	return kind, nil
}

// integer goes by the Go type alone, so that int has the same form on every machine.
func integer(t Type, encoding Encoding) (Kind, error) {
	var unsigned, wide int
	switch t.Kind() {
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64:
		wide = 1
	}
	if t.Kind() >= reflect.Uint {
		if unsigned = 1; encoding == zigzag {
			return 0, fmt.Errorf("zigzag needs a signed integer, and not %v", t)
		}
	}
	return integers[encoding][unsigned][wide], nil
}
