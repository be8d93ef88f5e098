package jsonenc

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A keyPlan says how a map's key becomes a name.
type keyPlan struct {
	typ             mem.Type
	class           schema.Class
	method          method
	text            textMethod
	replacesBadUTF8 bool         // Go 1.27 sorts some keys as they are written, without bad UTF-8
	slab            *mem.Element // for the one key that reflection fills
}

// keyMethodOf returns the method that names a key of type t. A string is its own name, unless its type is registered.
func keyMethodOf(t reflect.Type) method {
	if t.Kind() == reflect.String && schema.RegisteredText(t) == nil {
		return noMethod
	}
	chosen, _ := schema.ChooseMethod(t, schema.OnValue, keyMethods...)
	return chosen
}

// isReference reports whether t is a pointer or an interface.
func isReference(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface
}

// ordinaryKey reports whether t is text, an integer or, in Go 1.27, a float.
func ordinaryKey(t reflect.Type) bool {
	class := schema.ClassOf(t)
	switch {
	case keyMethodOf(t) != noMethod:
		return !compat.V2 || !isReference(t)
	case class == schema.Float:
		return compat.V2
	default:
		return class != schema.Other && class != schema.Bool
	}
}

// compileKey is for a type that ordinaryKey accepts.
func compileKey(t reflect.Type) keyPlan {
	k := keyPlan{
		typ: mem.TypeOf(t), class: schema.ClassOf(t), method: keyMethodOf(t),
		replacesBadUTF8: compat.V2 && schema.HasCodecMethods(t), slab: mem.ElementOf(t, false),
	}
	switch {
	case k.method == noMethod:
	case isReference(t):
		k.text = func(_ *encoder, p unsafe.Pointer) ([]byte, error) {
			v := reflect.NewAt(t, p).Elem()
			if !v.IsNil() {
				return v.Interface().(encoding.TextMarshaler).MarshalText()
			}
			return nil, nil
		}
	default:
		k.text = textMethodOf(k.typ, k.method)
	}
	return k
}

// reserveNames makes room for n more bytes in names.
func (e *encoder) reserveNames(n int) {
	e.names = slices.Grow(e.names, n)
	e.noteScratch(len(e.names) + n)
}

// keyName returns the name of the key, which lies at p. It may set the error.
func (e *encoder) keyName(t *mapPlan, key reflect.Value, p unsafe.Pointer) (name string) {
	k := &t.key
	switch {
	case k.method != noMethod:
		text, err := k.text(e, p)
		if err != nil {
			e.failInKey(t, p, err)
		}
		mark := len(e.names)
		e.names = append(e.names, text...)
		name = mem.AsString(e.names[mark:])
	case k.class == schema.String:
		name = *(*string)(p)
	default:
		return e.numberName(k, key, p)
	}
	if t.key.replacesBadUTF8 && !utf8.ValidString(name) {
		return string([]rune(name))
	}
	return name
}

// numberName returns the digits of a key, in names. It may set the error.
func (e *encoder) numberName(k *keyPlan, key reflect.Value, p unsafe.Pointer) string {
	e.reserveNames(number.Room)
	var end unsafe.Pointer
	switch {
	case k.class == schema.Int:
		return e.integerName(uint64(key.Int()), k.class)
	case k.class == schema.Uint:
		return e.integerName(key.Uint(), k.class)
	case key.Kind() == reflect.Float32:
		end = number.PutFloat32(e.namesEnd(), float32(key.Float()))
	default:
		end = number.PutFloat(e.namesEnd(), key.Float())
	}
	if end == nil {
		e.failNotFinite(k.typ.Type, p)
		return ""
	}
	return e.extendNames(end)
}

// integerName needs room in names.
func (e *encoder) integerName(v uint64, class schema.Class) string {
	if class == schema.Int {
		return e.extendNames(number.PutInt(e.namesEnd(), int64(v)))
	}
	return e.extendNames(number.PutUint(e.namesEnd(), v))
}

// namesEnd is where the next name goes, given reserveNames.
func (e *encoder) namesEnd() unsafe.Pointer {
	return unsafe.Add(mem.BytesData(e.names), len(e.names))
}

// extendNames returns what has been written from namesEnd to end, and keeps it.
func (e *encoder) extendNames(end unsafe.Pointer) string {
	name := mem.String(e.namesEnd(), 0, mem.Distance(e.namesEnd(), end))
	e.names = e.names[:len(e.names)+len(name)]
	return name
}

// failInKey reports that the method of the key at p has returned err.
func (e *encoder) failInKey(t *mapPlan, p unsafe.Pointer, err error) {
	reportedType := reflect.PointerTo(t.key.typ.Type)
	switch {
	case !compat.V2:
		e.fail(fmt.Errorf("json: encoding error for type %q: %q", t.typ.Type.String(), err.Error()))
	case t.key.typ.Type == schema.Time:
		e.failBadTime(p, reportedType)
	default:
		e.failInMethod(t.key.method, err, reportedType)
	}
}
