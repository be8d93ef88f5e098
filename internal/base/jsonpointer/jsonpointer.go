// Package jsonpointer spells the names in a JSON Pointer (RFC 6901), by which all formats give a place.
package jsonpointer

import "strings"

var (
	escapes   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapes = strings.NewReplacer("~1", "/", "~0", "~")
)

// Step returns what a pointer gains on going to the member name: a slash, and the name with its escapes.
func Step(name string) string { return "/" + escapes.Replace(name) }

// Unescape returns the name that stands between two slashes.
func Unescape(text string) string { return unescapes.Replace(text) }
