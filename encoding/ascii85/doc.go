// Package ascii85 writes and reads Ascii85, the encoding of PostScript and PDF, with vector instructions.
//
// It is a drop-in for the standard encoding/ascii85: the API, the results and the errors are the same,
// on malformed input too. The page docs/text-codecs.md has the details.
package ascii85
