// Package schema describes Go types for every format: which fields a struct has under a tag
// key, what their options are, and which methods a type offers. Formats share this
// description, not a visitor: each compiles its own loop from it.
package schema
