// Package hex writes and reads hexadecimal text with vector instructions.
//
// It is a drop-in for the standard encoding/hex: the API, the results and the errors are the same,
// on malformed input too. The page docs/text-codecs.md has the details.
package hex
