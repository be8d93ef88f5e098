// Package base64 writes and reads base64, as RFC 4648 defines it, with vector instructions.
//
// It is a drop-in for the standard encoding/base64: the API, the results and the errors are the same,
// on malformed input too. The page docs/text-codecs.md has the details.
package base64
