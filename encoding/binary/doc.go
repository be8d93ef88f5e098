// Package binary is a drop-in for encoding/binary, with the same API, results and errors.
//
// [Read], [Write], [Decode], [Encode], [Append] and [Size] follow a plan that is made once for each
// type, and don't allocate. A [Codec] also saves looking that plan up. The byte orders and the
// varint functions are the standard ones.
//
// A fixed-size value is a bool, a number other than int, uint or uintptr, or an array or struct of
// such values. Its packed form is its fields in order, with no padding. A field named _ is written
// as zeros and skipped on reading.
package binary
