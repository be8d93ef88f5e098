// Package json is a faster encoding/json. Change the import, and nothing changes but the speed.
//
// Its bytes, decoded values and errors are those of the encoding/json of the toolchain that
// builds the program, so that package's documentation is the reference for tags, methods and
// the mapping between Go and JSON. The error types, [RawMessage], [Number], [Delim], [Token]
// and the interfaces are aliases of the standard ones, and pass freely between the two packages.
//
// The rest of the package is additions, none of which changes a program that doesn't use it:
//
//   - [Config] has settings and limits, with the presets [Fastest] and [Strict].
//   - [Write], [WriteArray], [WriteLines], [ReadArray], [ReadLines] and [ReadLinesParallel]
//     stream in bounded memory.
//   - [Lookup] and [RegisterUnion] decode only what is needed, and only once.
//   - [Append], [Appender], [Fragment] and [Prewarm] serve hot paths.
//   - [Explain] says where and why decoding has failed.
//   - [SetShadow] and [UseStandard] make adoption safe.
//
// The tag key "brisk" gives a field a format, or makes it required:
//
//	precision=2                           a float with that many digits after the point
//	unix, unixmilli, unixmicro, unixnano  a time.Time as a number
//	layout=2006-01-02                     a time.Time in a layout; it must be the last option
//	duration=string, s, ms, us or ns      a time.Duration as "1h30m0s", or as a number
//	required                              decoding fails without the field
//	payload                               see RegisterUnion
//
// Every function honours those tags, and knows brisk.Optional and brisk.Masked.
// docs/json.md and docs/streaming.md are the manual for the additions.
//
// Decoded values never refer to the input, and keep only themselves alive. Their slices
// have no spare capacity. docs/compatibility.md lists such differences, none of which
// changes a result.
package json
