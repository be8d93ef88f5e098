package protobuf_test

import (
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

// plain copies an official message to a struct, with none of brisk's codec.
// It reports whether the Go types can hold every value.
func plain(m *pb.All) (*prototest.All, bool) {
	v, c := new(prototest.All), converter{fits: true}
	c.message(reflect.ValueOf(v).Elem(), m.ProtoReflect())
	v.Unknown = m.ProtoReflect().GetUnknown()
	return v, c.fits
}

type converter struct{ fits bool }

func (c *converter) need(ok bool) { c.fits = c.fits && ok }

func (c *converter) message(v reflect.Value, m protoreflect.Message) {
	for sf, field := range v.Fields() {
		text, _, _ := strings.Cut(sf.Tag.Get("proto"), ",")
		if number, err := strconv.Atoi(text); err == nil {
			c.field(field, m, m.Descriptor().Fields().ByNumber(protoreflect.FieldNumber(number)))
		} else if sf.Anonymous {
			c.message(field, m)
		}
	}
}

func (c *converter) field(v reflect.Value, m protoreflect.Message, f protoreflect.FieldDescriptor) {
	converted := func(t reflect.Type, x protoreflect.Value) reflect.Value {
		v := reflect.New(t).Elem()
		c.value(v, x)
		return v
	}
	switch t := v.Type(); {
	case !m.Has(f):
	case f.IsMap():
		v.Set(reflect.MakeMap(t))
		for key, value := range m.Get(f).Map().Range {
			v.SetMapIndex(converted(t.Key(), key.Value()), converted(t.Elem(), value))
		}
	case f.IsList():
		for list, i := m.Get(f).List(), 0; i < list.Len(); i++ {
			v.Set(reflect.Append(v, converted(t.Elem(), list.Get(i))))
		}
	default:
		c.value(v, m.Get(f))
	}
}

func (c *converter) value(v reflect.Value, x protoreflect.Value) {
	v = prototest.Open(v)
	switch y := x.Interface().(type) {
	case protoreflect.Message:
		c.nested(v, y)
	case protoreflect.EnumNumber:
		v.SetInt(int64(y))
	case int32, int64:
		c.need(!v.OverflowInt(x.Int()))
		v.SetInt(x.Int())
	case uint32, uint64:
		c.need(!v.OverflowUint(x.Uint()))
		v.SetUint(x.Uint())
	case []byte:
		if v.Kind() == reflect.Slice {
			v.SetBytes(y)
		} else {
			c.need(len(y) == 0 || len(y) == v.Len())
			copy(v.Bytes(), y)
		}
	default:
		v.Set(reflect.ValueOf(y))
	}
}

func (c *converter) nested(v reflect.Value, m protoreflect.Message) {
	switch known := m.Interface().(type) {
	case *timestamppb.Timestamp:
		c.need(known.IsValid())
		v.Set(reflect.ValueOf(known.AsTime()))
	case *durationpb.Duration:
		total := new(big.Int).Mul(big.NewInt(known.Seconds), big.NewInt(int64(time.Second)))
		c.need(known.IsValid() && total.Add(total, big.NewInt(int64(known.Nanos))).IsInt64())
		v.SetInt(total.Int64())
	case *structpb.Value:
		if x := dynamic(known); x != nil {
			v.Set(reflect.ValueOf(x))
		}
	default:
		c.message(v, m)
	}
}

// dynamic is Value.AsInterface, except that it leaves NaN and the infinities as numbers.
func dynamic(v *structpb.Value) any {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_NumberValue:
		return kind.NumberValue
	case *structpb.Value_ListValue:
		list := []any{}
		for _, item := range kind.ListValue.GetValues() {
			list = append(list, dynamic(item))
		}
		return list
	case *structpb.Value_StructValue:
		object := map[string]any{}
		for key, value := range kind.StructValue.GetFields() {
			object[key] = dynamic(value)
		}
		return object
	}
	return v.AsInterface()
}

// withShortestTags rewrites unknown fields as the official runtime keeps them. brisk keeps every byte.
func withShortestTags(fields []byte) (out []byte) {
	for len(fields) > 0 {
		number, wire, n := protowire.ConsumeTag(fields)
		end := n + protowire.ConsumeFieldValue(number, wire, fields[n:])
		out, fields = append(protowire.AppendTag(out, number, wire), fields[n:end]...), fields[end:]
	}
	return out
}
