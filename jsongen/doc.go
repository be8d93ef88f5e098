// Package jsongen is what the code that brisk gen writes calls. It is not for other code:
// the functions rely on being called in the order in which the generator writes the calls.
// docs/gen.md is the generator's manual.
//
// Generated code handles the common values itself, with the kernels of brisk's encoding/json.
// It hands the others, and every error, to that package's engine, a field at a time.
package jsongen

import "github.com/brisk-go/brisk/internal/jsonshadow"

// SupportsVersion1 is named by generated code, so that it fails to compile with a release of
// brisk that lacks what it needs. A later generator may name a later constant. None is ever removed.
const SupportsVersion1 = true

// Routed reports whether json.UseStandard or json.SetShadow is in effect.
func Routed() bool { return jsonshadow.Routed.Load() }

// CodecMethods names the methods by which a type takes over its own JSON. Generated code embeds it
// beside each type that it takes to have none, so that adding one is an ambiguity that fails the build.
type CodecMethods interface {
	AppendBriskJSON([]byte) ([]byte, error)
	AppendText([]byte) ([]byte, error)
	MarshalJSON() ([]byte, error)
	MarshalJSONTo()
	MarshalText() ([]byte, error)
	UnmarshalJSON([]byte) error
	UnmarshalJSONFrom()
	UnmarshalText([]byte) error
}
