package prototest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// Random returns a value that comes back from Protobuf as it is.
func Random(r *rand.Rand) *All {
	v := new(All)
	filler{r, 1 + r.IntN(4)}.fill(reflect.ValueOf(v).Elem(), 0)
	return v
}

// Open gives the pointer or Optional v a value if it has none, and returns that. Anything else it returns as it is.
func Open(v reflect.Value) reflect.Value {
	if elem, offset, ok := schema.OptionalOf(v.Type()); ok {
		// OptionalOf gives the layout.
		*(*schema.Presence)(v.Addr().UnsafePointer()) = schema.Present
		return reflect.NewAt(elem, unsafe.Add(v.Addr().UnsafePointer(), offset)).Elem()
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return reflect.Indirect(v)
}

type filler struct {
	*rand.Rand
	density int // a field is filled in density cases out of 5
}

const maxDepth = 5

func (f filler) fill(v reflect.Value, depth int) {
	if v = Open(v); f.IntN(8) == 0 {
		return
	}
	switch t := v.Type(); {
	case t == schema.Time:
		v.Set(reflect.ValueOf(time.Unix(f.Int64N(3e11)-6e10, f.Int64N(1e9)*f.Int64N(2)).UTC()))
	case t == reflect.TypeFor[Level](), t.Kind() == reflect.Int && f.IntN(2) == 0:
		v.SetInt(int64(int32(f.bits())))
	case v.CanInt():
		v.SetInt(int64(f.bits()))
	case v.CanUint():
		v.SetUint(f.bits())
	case v.CanFloat():
		v.SetFloat(f.float())
	case t.Kind() == reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(f.text())
	case t.Kind() == reflect.Interface:
		if x := f.dynamic(depth); x != nil {
			v.Set(reflect.ValueOf(x))
		}
	case t.Kind() == reflect.Struct:
		f.fields(v, depth+1)
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range f.length(depth) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			f.fill(key, depth)
			f.fill(value, depth)
			v.SetMapIndex(key, value)
		}
	default:
		if n := f.length(depth); t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for _, elem := range v.Seq2() {
			f.fill(elem, depth)
		}
	}
}

func (f filler) fields(v reflect.Value, depth int) {
	chosen := false
	for sf, field := range v.Fields() {
		tag := sf.Tag.Get("proto")
		member := strings.Contains(tag, "oneof=")
		if sf.IsExported() && tag != "unknown" && depth <= maxDepth && f.IntN(5) < f.density && !(member && chosen) {
			f.fill(field, depth)
			chosen = chosen || member
		}
	}
}

// length is now and then more than any batch or short length prefix holds.
func (f filler) length(depth int) int {
	if depth <= 2 && f.IntN(60) == 0 {
		return 60 + f.IntN(20)
	}
	return f.IntN(max(2, 6-depth))
}

// bits returns a word in which every length is as likely, or its complement.
func (f filler) bits() uint64 { return f.Uint64()>>f.IntN(65) ^ -uint64(f.IntN(4)/3) }

func (f filler) float() float64 {
	special := []float64{math.Copysign(0, -1), math.Inf(1), math.NaN(), 1}
	if f.IntN(4) == 0 {
		return special[f.IntN(len(special))]
	}
	return f.NormFloat64() * 1000
}

func (f filler) text() string {
	var text strings.Builder
	wide := f.IntN(4) == 0
	for range f.IntN(2 + 600>>f.IntN(20)*f.IntN(2) + 30) {
		if wide && f.IntN(8) == 0 {
			text.WriteRune([]rune("é語😀\ufffd")[f.IntN(4)])
		} else {
			text.WriteByte(byte(f.IntN(0x80)))
		}
	}
	return text.String()
}

func (f filler) dynamic(depth int) any {
	switch kind := f.IntN(6); {
	case kind == 0:
		return f.float()
	case kind == 1:
		return f.text()
	case kind == 2:
		return f.IntN(2) == 0
	case kind == 3 && depth < maxDepth:
		list := make([]any, f.length(depth))
		for i := range list {
			list[i] = f.dynamic(depth + 1)
		}
		return list
	case kind == 4 && depth < maxDepth:
		object := map[string]any{}
		for range f.length(depth) {
			object[f.text()] = f.dynamic(depth + 1)
		}
		return object
	}
	return nil
}
