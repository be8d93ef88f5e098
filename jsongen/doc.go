// Package jsongen is what the code that brisk gen writes calls. It is not for other code.
// docs/gen.md is the generator's manual.
//
// Generated code handles flat structs: those of scalars, times and such structs, all of them in their JSON.
// It deals with the usual values itself, with the kernels of brisk's encoding/json, and leaves the others,
// and every error, to that package's engine.
//
// The one promise is that what any release of brisk gen has written keeps its results. Which values
// a function takes on and which it declines may change. Calls in another order give wrong JSON, wrong
// values or a panic. They leave other memory alone, so long as an [Encoder] or [Decoder] isn't copied, and
// neither it nor its output is used after the call that it serves: those go back to a pool.
//
// A struct's fields are numbered from 0, in the order in which json.Marshal writes them. So are its
// leaves, which are the scalars and times in it at any depth.
package jsongen

// SupportsVersion2 is named by generated code, so that it fails to compile with a release of
// brisk that lacks what it needs. A later generator may name a later constant. None is ever removed.
const SupportsVersion2 = true

// CodecMethods names the methods by which a type takes over its own JSON. Generated code embeds it
// beside each type that it takes to have none, so that adding one is an ambiguity that fails the build.
// It may gain methods.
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
