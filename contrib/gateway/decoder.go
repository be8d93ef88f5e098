package briskgateway

import (
	"io"
	"reflect"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
	"github.com/brisk-go/brisk/encoding/json"
)

// A decoder reads messages. At the first target that is none, the gateway's own decoder takes over.
type decoder struct {
	marshaler *JSONPb
	src       io.Reader
	values    *json.Decoder   // of src
	stock     runtime.Decoder // once it has taken over
}

func (d *decoder) Decode(v any) error {
	if d.stock == nil {
		if m := messageIn(v); m != nil {
			return d.decodeMessage(m)
		}
		d.stock = d.marshaler.stock().NewDecoder(io.MultiReader(d.values.Buffered(), d.src))
	}
	return d.stock.Decode(v)
}

// Token is what generated handlers look for, to refuse a body that has more after its value.
func (d *decoder) Token() (json.Token, error) {
	if stock, ok := d.stock.(runtime.DecoderWrapper); ok {
		return stock.Token()
	}
	return d.values.Token()
}

func (d *decoder) decodeMessage(m proto.Message) error {
	target := &messageTarget{message: m, options: protojson.UnmarshalOptions(d.marshaler.UnmarshalOptions)}
	if err := d.values.Decode(target); err != nil {
		return err
	}
	return target.err
}

// messageIn returns v if it is a message, or else the message in the field that v points to, or nil.
// The gateway fills a nil field even if the body is empty, and handlers may rely on that.
func messageIn(v any) proto.Message {
	if m, ok := v.(proto.Message); ok {
		return m
	}
	field := reflect.Indirect(reflect.ValueOf(v))
	if field.Kind() != reflect.Pointer || !field.Type().Implements(messageType) {
		return nil
	}
	if field.IsNil() {
		field.Set(reflect.New(field.Type().Elem()))
	}
	return field.Interface().(proto.Message)
}

// A messageTarget decodes a value where it lies in the stream's buffer, which saves a copy.
type messageTarget struct {
	message proto.Message
	options protojson.UnmarshalOptions
	err     error // kept here, since clients see its text, and encoding/json may add to it
}

func (t *messageTarget) UnmarshalJSON(text []byte) error {
	t.err = t.options.Unmarshal(text, t.message)
	return nil
}
