package json_test

import (
	stdjson "encoding/json"

	"github.com/brisk-go/brisk/encoding/json"
)

// Frameworks assert the standard types, so ours must be aliases. A pointer to
// one is assignable to a pointer to the other only if they are.
var (
	_ *stdjson.RawMessage            = (*json.RawMessage)(nil)
	_ *stdjson.Number                = (*json.Number)(nil)
	_ *stdjson.Delim                 = (*json.Delim)(nil)
	_ *stdjson.Token                 = (*json.Token)(nil)
	_ *stdjson.Marshaler             = (*json.Marshaler)(nil)
	_ *stdjson.Unmarshaler           = (*json.Unmarshaler)(nil)
	_ *stdjson.SyntaxError           = (*json.SyntaxError)(nil)
	_ *stdjson.MarshalerError        = (*json.MarshalerError)(nil)
	_ *stdjson.UnmarshalTypeError    = (*json.UnmarshalTypeError)(nil)
	_ *stdjson.InvalidUnmarshalError = (*json.InvalidUnmarshalError)(nil)
	_ *stdjson.UnsupportedTypeError  = (*json.UnsupportedTypeError)(nil)
	_ *stdjson.UnsupportedValueError = (*json.UnsupportedValueError)(nil)
)
