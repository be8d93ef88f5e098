// Package etag makes HTTP entity tags, so that web gives a value the one that a cache has given it.
package etag

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Of returns a strong tag, with its quotes, which depends on nothing but its arguments.
func Of(contentType string, data []byte) string {
	hash := sha256.New()
	hash.Write(append([]byte(contentType), 0))
	hash.Write(data)
	return `"` + hex.EncodeToString(hash.Sum(nil)[:15]) + `"`
}

// OfVariant returns the tag of what has been made of the bytes with tag, such as their gzip.
func OfVariant(tag, variant string) string {
	return strings.TrimSuffix(tag, `"`) + "-" + variant + `"`
}
