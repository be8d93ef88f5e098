//go:build !nomsgpack

package briskgin

import (
	"reflect"
	"sync"

	"github.com/gin-gonic/gin/binding"
)

var (
	ginMsgPack      = binding.MsgPack
	ginMsgPackTypes sync.Map // reflect.Type to bool
)

// ginMsgPackFor returns Gin's own binding if v's type is written for its library, and otherwise nil.
// brisk knows neither that library's tags nor its methods, and would drop their data with no error.
func ginMsgPackFor(v any) binding.BindingBody {
	if v == nil {
		return nil
	}
	t := reflect.TypeOf(v)
	needs, ok := ginMsgPackTypes.Load(t)
	if !ok {
		needs = leadsToCodecType(t, map[reflect.Type]bool{})
		ginMsgPackTypes.Store(t, needs)
	}
	if needs.(bool) {
		return ginMsgPack
	}
	return nil
}

func leadsToCodecType(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	// The names are constants, or the linker would have to keep every method of the program.
	_, decodesItself := reflect.PointerTo(t).MethodByName("CodecDecodeSelf")
	_, keepsUnknown := reflect.PointerTo(t).MethodByName("CodecMissingField")
	if decodesItself || keepsUnknown {
		return true
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return leadsToCodecType(t.Elem(), seen)
	case reflect.Map:
		return leadsToCodecType(t.Key(), seen) || leadsToCodecType(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if _, tagged := field.Tag.Lookup("codec"); tagged {
				return true
			}
			if (field.IsExported() || field.Anonymous) && leadsToCodecType(field.Type, seen) {
				return true
			}
		}
	}
	return false
}
