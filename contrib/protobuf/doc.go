// Package briskproto has the codecs with which web, cache and Gin serve the messages that protoc-gen-go
// has generated, as they are:
//
//	var api = web.Config{}.WithCodecs(briskproto.JSON{}, briskproto.Binary{})
//
// They build on proto and protojson below it, the drop-ins for google.golang.org/protobuf.
//
// It is a module of its own so that brisk doesn't require the official runtime. It builds on brisk's
// internal packages, so the two modules must be updated together.
package briskproto
