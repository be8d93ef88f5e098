package briskproto

import (
	"errors"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/apipb"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
)

func TestMain(m *testing.M) { pbtest.Main(m) }

var codecs = []brisk.Codec{Binary{}, JSON{}}

func TestWaysToHoldAMessage(t *testing.T) {
	want := &apipb.Api{Name: "shop", Methods: []*apipb.Method{{RequestStreaming: true}}}
	for _, codec := range codecs {
		var held proto.Message = want
		for _, v := range []any{want, &want, &held, apipb.Api{Name: want.Name, Methods: want.Methods}} {
			data, err := codec.Marshal(v)
			var made *apipb.Api
			var inInterface proto.Message = new(apipb.Api)
			err = errors.Join(err, codec.Unmarshal(data, &made), codec.Unmarshal(data, &inInterface))
			if err != nil || !proto.Equal(made, want) || !proto.Equal(inInterface, want) {
				t.Errorf("%T with %T: got %v and %v, %v", v, codec, made, inInterface, err)
			}
		}
	}
}

func TestWhatIsNoMessage(t *testing.T) {
	type traced struct {
		*apipb.Api
		Trace string
	}
	for _, codec := range codecs {
		for _, v := range []any{nil, new(string), new([]*apipb.Api), &traced{new(apipb.Api), "a"}, new(proto.Message)} {
			out, err := codec.Append([]byte("kept"), v)
			if err == nil || string(out) != "kept" || codec.Unmarshal(nil, v) == nil {
				t.Errorf("%T with %T: got %q, %v, and want errors", v, codec, out, err)
			}
		}
		if codec.Unmarshal(nil, (*apipb.Api)(nil)) == nil {
			t.Errorf("%T decodes into nil", codec)
		}
		if out, err := codec.Append([]byte("kept"), &apipb.Api{Name: "a", Version: "\xff"}); err == nil || string(out) != "kept" {
			t.Errorf("%T: bad UTF-8 gives %q, %v", codec, out, err)
		}
	}
}

func TestLimits(t *testing.T) {
	m := &apipb.Api{Methods: []*apipb.Method{{Name: "a"}, {}, {}}}
	for limits, fits := range map[brisk.Limits]bool{
		{MaxBytes: 8}: false, {MaxElements: 2}: false, {MaxDepth: 1}: false,
		{MaxBytes: 40, MaxElements: 5, MaxDepth: 3}: true,
	} {
		for _, codec := range []brisk.Codec{Binary{}.WithLimits(limits), JSON{}.WithLimits(limits)} {
			data, _ := codec.Marshal(m)
			err := codec.Unmarshal(data, new(apipb.Api))
			_, isLimit := errors.AsType[*brisk.LimitError](err)
			if fits && err != nil || !fits && (!errors.Is(err, proto.Error) || !isLimit && limits.MaxDepth == 0) {
				t.Errorf("%T with %+v: got %v", codec, limits, err)
			}
		}
	}
}

func elementsOf(m protoreflect.Message) (n int) {
	within := func(v protoreflect.Value) {
		if inner, ok := v.Interface().(protoreflect.Message); ok {
			n += elementsOf(inner)
		}
	}
	for field, v := range m.Range {
		switch {
		case field.IsList():
			n += v.List().Len()
			for i := range v.List().Len() {
				within(v.List().Get(i))
			}
		case field.IsMap():
			n += v.Map().Len()
			for _, entry := range v.Map().Range {
				within(entry)
			}
		default:
			within(v)
		}
	}
	return n
}

// FuzzElementLimit wants the exact count for a message as it is written, and no less for a damaged one.
func FuzzElementLimit(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	partial := Binary{UnmarshalOptions: proto.UnmarshalOptions{AllowPartial: true}}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := pbtest.NewRand(seed)
		typ := pbtest.RandomType(r)
		data, err := proto.MarshalOptions{AllowPartial: true}.Marshal(pbtest.Random(r, typ, pbtest.Faults{}))
		if err != nil {
			t.Fatal(err)
		}
		decode := func(data []byte, most int) (int, error) {
			m := typ.New()
			err := partial.WithLimits(brisk.Limits{MaxElements: most}).Unmarshal(data, m.Interface())
			if err != nil {
				return 0, err
			}
			return elementsOf(m), nil
		}
		count, _ := decode(data, 0)
		if _, err := decode(data, count); err != nil {
			t.Errorf("%s has %d elements: %v", typ.Descriptor().FullName(), count, err)
		}
		for _, input := range [][]byte{data, pbtest.Damage(r, data)} {
			count, _ := decode(input, 0)
			if got, _ := decode(input, count-1); count > 1 && got != 0 {
				t.Errorf("%s: %d elements get past a limit of %d", typ.Descriptor().FullName(), got, count-1)
			}
		}
	})
}
