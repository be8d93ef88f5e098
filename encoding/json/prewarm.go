package json

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// Prewarm builds the plans for the types of values, which otherwise the first call with each type
// does. For a T or a *T, which may be nil, it prepares to encode both and to decode into a *T.
// The types that interfaces will hold need to be listed too, unless they are the cases of a union.
//
// It calls no method of those types. The error lists each malformed brisk tag, and each
// field whose type JSON has no form for, as an [UnsupportedTypeError].
func Prewarm(values ...any) error { return Config{}.Prewarm(values...) }

// Prewarm is [Prewarm] for the plans that c uses.
func (c Config) Prewarm(values ...any) error {
	return schema.Prewarm("json", values, func(v any) []error {
		t := schema.Indirect(reflect.TypeOf(v))
		pointer := reflect.Zero(reflect.PointerTo(t)).Interface()
		if t.Kind() != reflect.Interface {
			jsonenc.PlansFor(c.encoding).Prepare(reflect.Zero(t).Interface())
		}
		jsonenc.PlansFor(c.encoding).Prepare(pointer)
		jsondec.Prepare(pointer, &c.decoding)
		return jsonenc.Audit(t)
	})
}
