// Package gobstream makes encoding/gob quick for single messages, and typed for connections.
//
// [Marshal] and [Unmarshal] handle self-contained messages, as for a cache or a queue. Each has its
// own schema, so a plain gob.Decoder can read it, but that schema isn't worked out again each time.
// An [Encoder] and a [Decoder] serve one connection, and can send the schema ahead of the first message.
// [WriteValues] and [ReadValues] are the same as iterators.
//
// encoding/gob does the encoding, so its rules hold: the types that interfaces hold are registered
// with gob.Register, and fields are matched by name. Input is first checked against [brisk.Limits].
package gobstream
