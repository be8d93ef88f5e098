package schema

import (
	"reflect"
	"testing"
)

type (
	byValue   struct{}
	byAddress struct{}
	embedding struct{ byValue }
)

func (byValue) MarshalText() ([]byte, error)    { return nil, nil }
func (byAddress) MarshalText() ([]byte, error)  { return nil, nil }
func (*byAddress) MarshalJSON() ([]byte, error) { return nil, nil }

func TestChooseMethod(t *testing.T) {
	findText := func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalText") }
	methods := []Method[string]{
		{As: "missing"},
		{As: "JSON", Set: JSONMarshaler},
		{As: "own text", Set: TextMarshaler, Unpromoted: findText},
		{As: "any text", Set: TextMarshaler},
	}
	for _, c := range []struct {
		value any
		on    Receiver
		want  string
	}{
		{byValue{}, OnValue, "own text"},
		{byValue{}, OnAddress, "own text"},
		{byAddress{}, OnValue, "own text"},
		{byAddress{}, OnValue | OnAddress, "JSON"},
		{&byAddress{}, OnValue, "JSON"},
		{&byAddress{}, OnAddress, ""},
		{embedding{}, OnValue, "any text"},
		{0, OnValue | OnAddress, ""},
	} {
		if got, ok := ChooseMethod(reflect.TypeOf(c.value), c.on, methods...); got != c.want || ok != (c.want != "") {
			t.Errorf("%T on %b: got %q, %v; want %q", c.value, c.on, got, ok, c.want)
		}
	}
}
