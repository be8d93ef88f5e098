//go:build go1.27 && goexperiment.jsonv2

package json

import "encoding/json/v2"

// Marshaler is [encoding/json/v2.Marshaler].
type Marshaler = json.Marshaler

// MarshalerTo is [encoding/json/v2.MarshalerTo].
type MarshalerTo = json.MarshalerTo

// Unmarshaler is [encoding/json/v2.Unmarshaler].
type Unmarshaler = json.Unmarshaler

// UnmarshalerFrom is [encoding/json/v2.UnmarshalerFrom].
type UnmarshalerFrom = json.UnmarshalerFrom

// SemanticError is [encoding/json/v2.SemanticError].
type SemanticError = json.SemanticError

// ErrUnknownName is [encoding/json/v2.ErrUnknownName].
var ErrUnknownName = json.ErrUnknownName
