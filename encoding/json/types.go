package json

import "encoding/json"

type (
	// Marshaler is implemented by types that encode themselves as JSON.
	Marshaler = json.Marshaler
	// Unmarshaler is implemented by types that decode themselves from JSON.
	// A method that keeps its argument must copy it.
	Unmarshaler = json.Unmarshaler

	// A RawMessage is JSON that is kept as text, to decode later or to encode as it is.
	RawMessage = json.RawMessage
	// A Number is a JSON number that is kept as text.
	Number = json.Number
	// A Token is a [Delim], bool, float64, [Number], string or nil.
	Token = json.Token
	// A Delim is a bracket or a brace.
	Delim = json.Delim
)

type (
	// A SyntaxError reports input that is not JSON.
	SyntaxError = json.SyntaxError
	// An UnmarshalTypeError reports a JSON value that its Go type can't hold.
	UnmarshalTypeError = json.UnmarshalTypeError
	// An InvalidUnmarshalError reports a target that is nil or not a pointer.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// A MarshalerError reports a method that failed, or returned something other than JSON.
	MarshalerError = json.MarshalerError
	// An UnsupportedTypeError reports a type that JSON has no form for, such as a channel.
	UnsupportedTypeError = json.UnsupportedTypeError
	// An UnsupportedValueError reports a value that JSON has no form for, such as NaN or a cycle.
	UnsupportedValueError = json.UnsupportedValueError

	// An InvalidUTF8Error is never returned.
	//
	// Deprecated: It is here for programs that name it.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // part of the standard API
	// An UnmarshalFieldError is never returned.
	//
	// Deprecated: It is here for programs that name it.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // part of the standard API
)
