//go:build go1.27 && goexperiment.jsonv2

package jsonbench

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
)

// v2Options are only those that give encoding/json's results on these workloads.
// With all of DefaultOptionsV1, json/v2 would be encoding/json over again.
var v2Options = json.JoinOptions(
	json.Deterministic(true),
	json.FormatNilMapAsNull(true),
	json.FormatNilSliceAsNull(true),
	json.MatchCaseInsensitiveNames(true),
	jsonv1.OmitEmptyWithLegacySemantics(true),
	jsonv1.StringifyWithLegacySemantics(true),
	jsontext.AllowDuplicateNames(true),
	jsontext.EscapeForHTML(true),
	jsontext.EscapeForJS(true),
)

var newline = []byte("\n")

var toolchainPeers = []library{{
	"json/v2",
	func(v any) ([]byte, error) { return json.Marshal(v, v2Options) },
	func(data []byte, v any) error { return json.Unmarshal(data, v, v2Options) },
	func(data []byte) bool { return jsontext.Value(data).IsValid(v2Options) },
	func(r io.Reader, v any) error { return json.UnmarshalRead(r, v, v2Options) },
	func(w io.Writer, v any) error {
		if err := json.MarshalWrite(w, v, v2Options); err != nil {
			return err
		}
		_, err := w.Write(newline)
		return err
	},
}}
