package briskgin

import (
	"reflect"

	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// generated returns v if it is for the official Protobuf runtime, and not for codec. The error
// says that the runtime would drop a part of it.
func generated(codec brisk.Codec, v any) (proto.Message, error) {
	_, isProtobuf := codec.(protobuf.Config)
	message, isMessage := v.(proto.Message)
	if !isProtobuf || !isMessage {
		return nil, nil
	}
	return message, protoschema.CheckEmbedding(reflect.TypeOf(v))
}

// unmarshalNumbered is config.Unmarshal, but keeps the fields of v that have no number, as JSON keeps those that
// it lacks. Otherwise a client could clear what the handler has taken from the URI or the session.
func unmarshalNumbered(config protobuf.Config, body []byte, v any) error {
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() || target.Elem().IsZero() {
		return config.Unmarshal(body, v)
	}
	decoded := reflect.New(target.Type().Elem())
	if err := config.Unmarshal(body, decoded.Interface()); err != nil {
		return err
	}
	copyNumbered(target.Elem(), decoded.Elem())
	return nil
}

func copyNumbered(dst, src reflect.Value) {
	t := dst.Type()
	switch {
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct && !dst.IsNil() && !src.IsNil():
		copyNumbered(dst.Elem(), src.Elem())
	case t.Kind() == reflect.Struct && hasProtoTags(t):
		for f := range t.Fields() {
			tag, isTagged := f.Tag.Lookup(format.Protobuf.Rules.Key)
			if isTagged && tag != "-" || !isTagged && f.Anonymous && hasProtoTags(f.Type) {
				// A field that is embedded, or keeps unknown fields, may be unexported.
				copyNumbered(mem.Settable(dst.FieldByIndex(f.Index)), mem.Settable(src.FieldByIndex(f.Index)))
			}
		}
	default:
		dst.Set(src)
	}
}

// hasProtoTags tells a message from a struct that is one value, such as a time.
func hasProtoTags(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for _, f := range reflect.VisibleFields(t) {
		if _, ok := f.Tag.Lookup(format.Protobuf.Rules.Key); ok {
			return true
		}
	}
	return false
}
