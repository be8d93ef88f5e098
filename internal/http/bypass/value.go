package bypass

import (
	"bytes"
	"reflect"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A format may write a value as it is, such as a number, where JSON calls a text method. The type
// alone doesn't tell an enum or a UUID from a masked card number, but each value does: if it
// comes back from its JSON, then that shows all of it, and a client could have sent it in JSON too.

// isJudgedByValue reports whether t has text methods, and can be put to that test.
func isJudgedByValue(t reflect.Type, way schema.Direction) bool {
	if textMethodOf(t, way) == noMethod {
		return false
	}
	// To see whether JSON would read a value, it takes a way to write that.
	return way == schema.Encoding || t.Kind() == reflect.String || schema.EncodesItself(t)
}

// takesAnyBytes reports whether t is an array of bytes in which JSON takes and shows anything, as
// in a UUID. Then its values need no look.
func takesAnyBytes(t reflect.Type) bool {
	if t.Kind() != reflect.Array || !isBytes(t) {
		return false
	}
	sample := reflect.New(t).Elem()
	for _, step := range []int{1, 37, 101, 255} {
		for i := range t.Len() {
			sample.Index(i).SetUint(uint64(byte((i + 1) * step)))
		}
		if !survivesJSON(sample) {
			return false
		}
	}
	return true
}

// admits reports whether v, of the type that f is about, is within JSON's rules.
func (f *finding) admits(v reflect.Value, way schema.Direction) bool {
	bit := smallBit(v)
	if v.IsZero() || f.admitted.Load()&bit != 0 { // zero is what JSON has for a missing value
		return true
	}
	if !v.CanInterface() || !survivesJSON(v) && (way == schema.Decoding || bit == 0 || !hasOwnName(v)) {
		return false
	}
	if bit != 0 {
		f.admitted.Or(bit)
	}
	return true
}

// smallBit returns 1<<v for an integer from 0 to 63, as an enum's values are, and otherwise 0.
func smallBit(v reflect.Value) uint64 {
	switch {
	case v.CanUint():
		return 1 << v.Uint()
	case v.CanInt() && v.Int() >= 0:
		return 1 << v.Int()
	}
	return 0
}

func survivesJSON(v reflect.Value) bool {
	defer func() { _ = recover() }() // as in jsonOf
	original, back := mem.CopyOf(v).Addr(), reflect.New(v.Type())
	data := jsonOf(original)
	return data != nil && json.Unmarshal(data, back.Interface()) == nil && reflect.DeepEqual(back.Interface(), original.Interface())
}

// hasOwnName reports whether JSON tells the small, positive integer v from the one before it. That
// admits an enum that is only ever written, and so has no method to read its names.
func hasOwnName(v reflect.Value) bool {
	before := reflect.New(v.Type())
	if v.CanInt() {
		before.Elem().SetInt(v.Int() - 1)
	} else {
		before.Elem().SetUint(v.Uint() - 1)
	}
	name := jsonOf(mem.CopyOf(v).Addr())
	return name != nil && !bytes.Equal(name, jsonOf(before))
}

// jsonOf returns the JSON of what pointer points to, or nil.
func jsonOf(pointer reflect.Value) []byte {
	defer func() { _ = recover() }() // a method need not expect a value that no constructor has made
	data, _ := json.Marshal(pointer.Interface())
	return data
}
