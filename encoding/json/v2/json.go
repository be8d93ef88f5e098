//go:build go1.27 && goexperiment.jsonv2

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

// Marshal returns the JSON of in, as [encoding/json/v2.Marshal] does.
func Marshal(in any, opts ...Options) (out []byte, err error) { return jsonroute.MarshalV2(in, opts) }

// MarshalWrite writes the JSON of in to out, as [encoding/json/v2.MarshalWrite] does.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	return jsonroute.MarshalWriteV2(out, in, opts)
}

// MarshalEncode is [encoding/json/v2.MarshalEncode], at the same speed.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return json.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes in into the value that out points to, as [encoding/json/v2.Unmarshal] does.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	return jsonroute.UnmarshalV2(in, out, opts)
}

// UnmarshalRead decodes all of in into the value that out points to, as [encoding/json/v2.UnmarshalRead] does.
// It may read to the end, or to a syntax error, before it decodes anything.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	return jsonroute.UnmarshalReadV2(in, out, opts)
}

// UnmarshalDecode is [encoding/json/v2.UnmarshalDecode], at the same speed.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	return json.UnmarshalDecode(in, out, opts...)
}
