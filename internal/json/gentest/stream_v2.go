//go:build go1.27 && goexperiment.jsonv2

package gentest

import "encoding/json/jsontext"

// MarshalJSONTo is a method that the generator must heed on Go 1.26 too.
func (s Stream) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.Bool(s > 0))
}
