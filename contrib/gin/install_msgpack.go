//go:build !nomsgpack

package briskgin

import (
	"reflect"
	"sync"

	"github.com/gin-gonic/gin/binding"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

var ginMsgPack = binding.MsgPack

func installBindings() {
	binding.MsgPack = msgpackBinding()
	binding.ProtoBuf = Binding(protobuf.Config{})
}

// msgpackBinding leaves to Gin the types that brisk would misread, as it knows no codec tags.
func msgpackBinding() *bodyBinding {
	b := newBinding(msgpack.Config{})
	own := b.bind
	b.bind = func(body []byte, v any) error {
		if v != nil && needsGinMsgPack(reflect.TypeOf(v)) {
			return ginMsgPack.BindBody(body, v)
		}
		return own(body, v)
	}
	return b
}

var ginMsgPackTypes sync.Map // reflect.Type to bool

func needsGinMsgPack(t reflect.Type) bool {
	needs, ok := ginMsgPackTypes.Load(t)
	if !ok {
		needs = leadsToCodecType(t, map[reflect.Type]bool{})
		ginMsgPackTypes.Store(t, needs)
	}
	return needs.(bool)
}

func leadsToCodecType(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if _, ok := reflect.PointerTo(t).MethodByName("CodecDecodeSelf"); ok {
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
