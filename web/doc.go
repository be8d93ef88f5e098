// Package web reads requests and writes responses in brisk's formats, from any net/http handler.
//
//   - [Bind] decodes and validates a body of JSON, MessagePack or Protobuf.
//   - [BindPatch] reads a JSON Merge Patch, which is then applied to a value, If-Match permitting.
//   - [Respond] sends a value in the format and the compression that the client prefers.
//   - [RespondCached] does that from a cache, with an ETag and 304.
//   - [Stream] sends the rows of an iterator as JSON, NDJSON, CSV, events, MessagePack or Protobuf.
//   - [Fail] sends an error as an RFC 9457 [Problem], as the others do when they fail.
//
// Each takes a [Config], whose zero value is the default.
//
// Of your own errors, a client sees only the text that you put in a [Problem] or a [FieldError].
// The rest goes to the function given to [Config.WithReport], or else to the log.
package web
