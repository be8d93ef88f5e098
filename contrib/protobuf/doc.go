// Package protobuf holds the drop-ins for google.golang.org/protobuf, which work on the messages that
// protoc-gen-go has generated, as they are. It has no API of its own: import proto or protojson below it.
//
// It is a module of its own so that brisk doesn't require the official runtime. It builds on brisk's
// internal packages, so the two modules must be updated together.
package protobuf
