// Package protojson is a drop-in for google.golang.org/protobuf/encoding/protojson. It works on the
// types that protoc-gen-go makes, as they are.
//
// It accepts and rejects what the official package does, with that package's errors. Its output is
// the same, but for the spaces that the official one adds at random, which it never writes.
package protojson
