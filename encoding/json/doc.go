// Package json is a faster encoding/json. Change the import, and nothing changes but the speed.
//
// Its bytes, decoded values and errors are those of the encoding/json of the toolchain that
// builds the program, so that package's documentation is the reference for tags, methods and
// the mapping between Go and JSON. The error types, [RawMessage], [Number], [Delim], [Token]
// and the interfaces are aliases of the standard ones, and pass freely between the two packages.
// [Append] is an addition.
//
// Decoded values never refer to the input. Small ones share blocks of at most 4 KiB, and
// slices have no spare capacity. docs/compatibility.md lists such differences, none of which
// changes a result.
package json
