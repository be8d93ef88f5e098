package jsontest

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Document returns valid JSON that roughly suits target, in the style of some
// producer. It follows target's type, and its contents where an interface holds
// a value. It names hidden and ambiguous fields as readily as the real ones.
func (g *Gen) Document(target reflect.Value) []byte {
	return g.newWriter(Pick(g, 10, 40, 40, 400)).document(target)
}

// AnyDocument returns valid JSON of any shape.
func (g *Gen) AnyDocument() []byte { return g.Document(reflect.Zero(anyType)) }

func (w *writer) document(target reflect.Value) []byte {
	w.margin()
	w.value(target)
	w.margin()
	return w.out
}

func (w *writer) value(v reflect.Value) {
	w.parts--
	switch t := v.Type(); {
	case w.OneIn(w.nulls):
		w.put("null")
	case w.OneIn(w.mismatches):
		w.anything()
	case t == timeType:
		w.time()
	case t == reflect.TypeFor[netip.Addr]():
		w.quote("192.0.2.1")
	case t == reflect.TypeFor[json.Number]():
		w.put(w.NumberText())
	case pointerImplements[json.Unmarshaler](t) && w.OneIn(2):
		w.anything()
	case pointerImplements[encoding.TextUnmarshaler](t):
		w.quote(w.Text())
	default:
		w.byKind(v)
	}
}

func pointerImplements[I any](t reflect.Type) bool {
	// The first test spares reflect from making a pointer type for every type.
	return (t.Name() != "" || t.Kind() == reflect.Struct) && reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func (w *writer) byKind(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Bool:
		w.put(Pick(w.Gen, "true", "false"))
	case reflect.String:
		w.quote(w.Text())
	case reflect.Pointer:
		if w.parts < 0 {
			w.put("null")
		} else {
			w.value(pointee(v))
		}
	case reflect.Interface:
		if v.IsNil() {
			w.anything()
		} else {
			w.value(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		w.elements(v)
	case reflect.Map:
		w.container("{", "}", w.count(w.parts), func(int) {
			w.key(w.keyFor(t.Key()))
			w.value(reflect.Zero(t.Elem()))
		})
	case reflect.Struct:
		w.object(v)
	default:
		w.put(w.numberFor(t))
	}
}

func pointee(v reflect.Value) reflect.Value {
	if v.IsNil() {
		return reflect.Zero(v.Type().Elem())
	}
	return v.Elem()
}

func (w *writer) anything() {
	w.parts--
	switch w.IntN(8) {
	case 0:
		w.put(Pick(w.Gen, "null", "true", "false"))
	case 1:
		w.put(w.numberFor(reflect.TypeFor[float64]()))
	case 2:
		w.put(strconv.FormatInt(w.signed(32), 10))
	case 3, 4:
		w.quote(w.Text())
	case 5:
		w.container("[", "]", w.count(w.parts), func(int) { w.anything() })
	default:
		w.container("{", "}", w.count(w.parts), func(int) {
			w.key(w.keyFor(stringType))
			w.anything()
		})
	}
}

func (w *writer) numberFor(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case w.OneIn(w.oddities):
	case zero.CanInt():
		return strconv.FormatInt(w.signed(t.Bits()), 10)
	case zero.CanUint():
		return strconv.FormatUint(w.unsigned(t.Bits()), 10)
	case zero.CanFloat():
		return w.floatText(t.Bits())
	}
	return w.NumberText()
}

func (w *writer) keyFor(t reflect.Type) string {
	switch {
	case w.OneIn(w.oddities):
		return Pick(w.Gen, notNumbers...)
	case t == timeType:
		// Keys in other zones would be equal or not by the address of the zone.
		return w.Time().UTC().Format(time.RFC3339Nano)
	case t == reflect.TypeFor[netip.Addr]():
		return "192.0.2.1"
	case t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64:
		return w.numberFor(t)
	case w.OneIn(2):
		return w.mapKey()
	}
	return w.Text()
}

func (w *writer) elements(v reflect.Value) {
	elem := v.Type().Elem()
	if v.Kind() == reflect.Slice && elem.Kind() == reflect.Uint8 && !w.OneIn(5) {
		w.base64()
		return
	}
	n := w.count(w.parts)
	if v.Kind() == reflect.Array && w.parts > 0 && !w.OneIn(4) {
		n = v.Len()
	}
	w.container("[", "]", n, func(i int) {
		if i < v.Len() {
			w.value(v.Index(i))
		} else {
			w.value(reflect.Zero(elem))
		}
	})
}

func (w *writer) base64() {
	s := base64.StdEncoding.EncodeToString(w.Bytes())
	if w.OneIn(w.oddities) {
		at := w.IntN(len(s) + 1)
		s = s[:at] + Pick(w.Gen, "\n", "\r\n", "=", " ", "-", "_", "QR==", "é") + Pick(w.Gen, s[at:], s[at:], "")
	}
	w.quote(s)
}

var oddTimes = []string{
	"", "2024-02-29", "2023-02-29T00:00:00Z", "2024-02-29T24:00:00Z", "2024-12-31T23:59:60Z",
	"2024-13-01T00:00:00Z", "2024-04-31T00:00:00Z", "2024-01-00T00:00:00Z", "1900-02-29T00:00:00Z",
	"2024-01-02t03:04:05z", "2024-01-02 03:04:05Z", "2024-01-02T3:04:05Z", "2024-01-02T03:04:05",
	"2024-01-02T03:04:05,5Z", "2024-01-02T03:04:05.Z", "2024-01-02T03:04:05.1234567891234Z",
	"2024-01-02T03:04:05+00:00", "2024-01-02T03:04:05-00:00", "2024-01-02T03:04:05+24:00",
	"2024-01-02T03:04:05+01:60", "2024-01-02T03:04:05+0100", "2024-01-02T03:04:05Z ", "0000-01-01T00:00:00Z",
}

func (w *writer) time() {
	if w.OneIn(w.oddities) {
		w.quote(Pick(w.Gen, oddTimes...))
		return
	}
	w.quote(w.Time().Format(Pick(w.Gen, time.RFC3339Nano, time.RFC3339, "2006-01-02T15:04:05.000Z07:00")))
}

// member is a key that a producer might send for a struct.
type member struct {
	name   string
	value  reflect.Value
	quoted bool // the field has the string option
}

// members lists v's fields, with those of embedded structs in their place.
func (w *writer) members(v reflect.Value, outer []reflect.Type) []member {
	if slices.Contains(outer, v.Type()) {
		return nil
	}
	var list []member
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		name, options, _ := strings.Cut(field.Tag.Get(w.TagKey), ",")
		inner := value
		if inner.Kind() == reflect.Pointer {
			inner = pointee(inner)
		}
		if inner.Kind() == reflect.Struct && (field.Anonymous && name == "" || strings.Contains(options, "embed")) {
			list = append(list, w.members(inner, append(outer, v.Type()))...)
			continue
		}
		if name == "" || w.OneIn(w.unknowns*4) {
			name = field.Name
		}
		list = append(list, member{name, value, strings.Contains(options, "string")})
	}
	return list
}

func (w *writer) object(v reflect.Value) {
	var list []member
	for _, m := range w.members(v, nil) {
		if w.OneIn(w.unknowns) {
			list = append(list, member{name: w.nearMiss(m.name), value: reflect.Zero(anyType)})
		}
		if !w.OneIn(w.omissions) {
			list = append(list, m)
		}
		for len(list) > 0 && w.parts > 0 && w.OneIn(w.duplicates) {
			list = append(list, Pick(w.Gen, list...))
		}
	}
	if w.shuffled {
		w.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	w.container("{", "}", len(list), func(i int) {
		m := list[i]
		if w.OneIn(w.recasings) {
			m.name = w.recase(m.name)
		}
		w.key(m.name)
		if m.quoted && !w.OneIn(w.mismatches) {
			w.quoted(m.value)
		} else {
			w.value(m.value)
		}
	})
}

// quoted writes the value of a field that has the string option.
func (w *writer) quoted(v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v = pointee(v)
	}
	switch kind := v.Kind(); {
	case w.OneIn(w.nulls):
		w.put(Pick(w.Gen, "null", `"null"`))
	case w.OneIn(w.oddities):
		w.quote(Pick(w.Gen, Pick(w.Gen, notNumbers...), Pick(w.Gen, `"`, `"1"`, `"a"b"`, `"\q"`, `"\'"`, ` "a"`, `"a" `, "\"\n\"", "[]", "{}")))
	case kind > reflect.Float64 && kind != reflect.String:
		w.value(v)
	default:
		start := len(w.out)
		w.value(v)
		inner := string(w.out[start:])
		w.out = w.out[:start]
		w.quote(inner)
	}
}

// nearMiss returns a key that a hasty comparison could take for name.
func (w *writer) nearMiss(name string) string {
	if name == "" || w.OneIn(3) {
		return w.Text()
	}
	at := w.IntN(len(name))
	return Pick(w.Gen, name+"x", name+"\x00", name+`":`, name[:at], name[at:], name[:at]+"_"+name[at:],
		name[:at]+string([]byte{name[at] ^ 0x20})+name[at+1:], name[:at]+"?"+name[at+1:])
}

// recase changes the case of name's letters, now and then to a non-ASCII equal.
func (g *Gen) recase(name string) string {
	return strings.Map(Pick(g, unicode.ToLower, unicode.ToUpper, func(r rune) rune {
		for range g.IntN(3) {
			r = unicode.SimpleFold(r)
		}
		return r
	}), name)
}
