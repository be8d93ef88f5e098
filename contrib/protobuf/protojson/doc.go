// Package protojson is a drop-in for google.golang.org/protobuf/encoding/protojson. It works on the
// types that protoc-gen-go makes, as they are.
//
// It accepts and rejects what the official package does, with that package's errors. Its output is
// the same, but for the spaces that the official one adds at random. A decoded message keeps no
// reference to the input, and each of its values has memory of its own.
//
// What isn't a plain generated struct is passed to the official package, and is no faster: extensions,
// and dynamic, legacy and opaque messages.
package protojson
