package jsonroute

import (
	"cmp"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// Unmarshal is jsondec.Unmarshal, by the route. Unless that is Active, the two are the same.
func Unmarshal(data []byte, v any, o *jsondec.Options) error {
	if r := rollout.Load(); r != nil && r.picks(decodesAsStandard(o, 0)) {
		return r.decode("Unmarshal", data, v, 0, func() error { return jsondec.Unmarshal(data, v, o) })
	}
	return jsondec.Unmarshal(data, v, o)
}

// Decode is s.Decode, by the route.
func Decode(s *jsondec.Stream, v any) error {
	var detour jsondec.Detour
	if r := rollout.Load(); r != nil && r.picks(decodesAsStandard(&s.Options, jsondec.UseNumber|jsondec.RejectUnknown)) {
		flags := s.Flags
		detour = func(text []byte, own func() error) error { return r.decode("Decode", text, v, flags, own) }
	}
	return s.Decode(v, detour)
}

// decodesAsStandard takes the flags that the call has in encoding/json too.
func decodesAsStandard(o *jsondec.Options, shared jsondec.Flags) bool {
	return *o == jsondec.Options{Flags: o.Flags & (shared | jsondec.SharedBlocks)}
}

// decode makes a call that decodes text into v, which own does as usual.
func (r *route) decode(call string, text []byte, v any, flags jsondec.Flags, own func() error) error {
	if r.standard {
		if !r.admits(jsondec.Survey(text, v)) {
			return own()
		}
		return jsondec.Standard(text, v, flags)
	}
	err := own()
	r.check(call, v, func() *jsonshadow.Finding { return r.compareDecoding(text, v, flags, err) })
	return err
}

// compareDecoding has both libraries decode text into new values of the type that v points to. It never
// reads v, whose other fields other goroutines may be using. err is what decoding into v has returned.
func (r *route) compareDecoding(text []byte, v any, flags jsondec.Flags, err error) *jsonshadow.Finding {
	if target := reflect.ValueOf(v); target.Kind() != reflect.Pointer || target.IsNil() {
		counts.compared.Add(1)
		return jsonshadow.Errors(err, jsondec.Standard(text, v, flags))
	}
	pointer := reflect.TypeOf(v)
	switch traits := schema.TraitsOf(pointer); {
	case !r.admits(traits):
		return nil
	case !r.needsStandIns(traits):
		counts.compared.Add(1)
	case jsonshadow.Decoding.Hides(pointer):
		counts.method.Add(1)
		return nil
	default:
		counts.standIns.Add(1)
		pointer = jsonshadow.Decoding.Type(pointer)
	}
	got, want := reflect.New(pointer.Elem()).Convert(pointer), reflect.New(pointer.Elem()).Convert(pointer)
	gotErr := jsondec.Unmarshal(text, got.Interface(), &jsondec.Options{Flags: flags})
	wantErr := jsondec.Standard(text, want.Interface(), flags)
	return cmp.Or(jsonshadow.Errors(gotErr, wantErr), jsonshadow.Values(got, want))
}
