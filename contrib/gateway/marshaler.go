package briskgateway

import (
	"bytes"
	"io"
	"reflect"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
	"github.com/brisk-go/brisk/encoding/json"
)

// WithJSON replaces a mux's default marshaler by a [JSONPb] with the same settings: it writes
// unpopulated fields, passes over unknown ones, and sends a google.api.HttpBody as it is.
func WithJSON() runtime.ServeMuxOption {
	marshaler := new(JSONPb)
	marshaler.EmitUnpopulated = true
	marshaler.DiscardUnknown = true
	return runtime.WithMarshalerOption(runtime.MIMEWildcard, &runtime.HTTPBodyMarshaler{Marshaler: marshaler})
}

// JSONPb is a faster [runtime.JSONPb], with the same fields. Whatever holds no message, such as
// a body that is one string field, it leaves to that type.
type JSONPb runtime.JSONPb

var (
	_ runtime.Marshaler = (*JSONPb)(nil)
	_ runtime.Delimited = (*JSONPb)(nil)

	messageType = reflect.TypeFor[proto.Message]()
)

func (j *JSONPb) stock() *runtime.JSONPb { return (*runtime.JSONPb)(j) }

// ContentType returns "application/json".
func (j *JSONPb) ContentType(v any) string { return j.stock().ContentType(v) }

// Delimiter returns the newline that follows each message of a stream.
func (j *JSONPb) Delimiter() []byte { return j.stock().Delimiter() }

// Marshal returns v as JSON.
func (j *JSONPb) Marshal(v any) ([]byte, error) {
	if m, ok := v.(proto.Message); ok {
		return j.appendMessage(nil, m)
	}
	if j.Indent != "" { // the gateway then lays out the whole anew, in its own way
		return j.stock().Marshal(v)
	}
	if members, ok := v.(map[string]any); ok {
		return j.marshalMembers(members)
	}
	if list := reflect.ValueOf(v); list.Kind() == reflect.Slice && list.Len() > 0 && list.Type().Elem().Implements(messageType) {
		return j.marshalList(list)
	}
	return j.stock().Marshal(v)
}

func (j *JSONPb) appendMessage(dst []byte, m proto.Message) ([]byte, error) {
	out, err := protojson.MarshalOptions(j.MarshalOptions).MarshalAppend(dst, m)
	if err != nil {
		return nil, err
	}
	return out, nil
}

// marshalMembers is for the object around each message of a stream. The gateway passes that through
// encoding/json, so there alone HTML is escaped.
func (j *JSONPb) marshalMembers(members map[string]any) ([]byte, error) {
	texts := make(map[string]json.RawMessage, len(members))
	for name, value := range members {
		text, err := j.Marshal(value)
		if err != nil {
			return nil, err
		}
		texts[name] = text
	}
	return json.Marshal(texts)
}

// marshalList is for a response_body that names a repeated field.
func (j *JSONPb) marshalList(list reflect.Value) (out []byte, err error) {
	before := byte('[')
	for i := range list.Len() {
		m, _ := reflect.TypeAssert[proto.Message](list.Index(i))
		out, err = j.appendMessage(append(out, before), m)
		if err != nil {
			return nil, err
		}
		before = ','
	}
	return append(out, ']'), nil
}

// NewEncoder returns an encoder that writes each value to w, with a newline after it.
func (j *JSONPb) NewEncoder(w io.Writer) runtime.Encoder {
	return runtime.EncoderFunc(func(v any) error {
		text, err := j.Marshal(v)
		if err != nil {
			return err
		}
		_, err = w.Write(append(text, j.Delimiter()...))
		return err
	})
}

// Unmarshal decodes the first value in data into v.
func (j *JSONPb) Unmarshal(data []byte, v any) error {
	return j.NewDecoder(bytes.NewReader(data)).Decode(v)
}

// NewDecoder returns a decoder that reads one value after another from r.
// Of the methods of a [runtime.DecoderWrapper], it has Decode and Token.
func (j *JSONPb) NewDecoder(r io.Reader) runtime.Decoder {
	return &decoder{marshaler: j, src: r, values: json.NewDecoder(r)}
}
