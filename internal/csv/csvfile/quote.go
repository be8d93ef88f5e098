package csvfile

import (
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// AppendPlain appends s up to its first quote, CR, LF or separator, which is ASCII.
// It leaves room for at least two more bytes.
func AppendPlain(dst []byte, s string, separator byte) []byte {
	if need := len(s) + simd.CopySlack; cap(dst)-len(dst) < need {
		dst = slices.Grow(dst, need)
	}
	return dst[:len(dst)+simd.CopyToDelimiter(unsafe.Add(mem.BytesData(dst), len(dst)), s, separator)]
}

// AppendQuoted appends s in quotes. With crlf it drops each CR, and writes each LF as CRLF.
func AppendQuoted(dst []byte, s string, crlf bool) []byte {
	const piece = 4 << 10 // keeps a huge cell on the vector kernel
	dst = append(dst, '"')
	for s != "" {
		before := len(dst)
		dst = AppendPlain(dst, s[:min(len(s), piece)], '"')
		if s = s[len(dst)-before:]; s == "" {
			break
		}
		switch c := s[0]; {
		case c == '"':
			dst = append(dst, '"', '"')
		case crlf && c == '\n':
			dst = append(dst, '\r', '\n')
		case !crlf || c != '\r':
			dst = append(dst, c)
		}
		s = s[1:]
	}
	return append(dst, '"')
}
