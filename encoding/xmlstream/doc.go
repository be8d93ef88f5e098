// Package xmlstream reads and writes XML documents of any size, one element at a time.
//
// [ReadElements] yields the elements at a path as typed values, and [WriteElements] writes a sequence
// of values under a root element. Struct tags and marshaler methods are those of encoding/xml, and
// so are the values.
//
// Input must be well-formed. It may be in UTF-8, UTF-16, Latin-1 or Windows-1252, or in whatever a
// charset reader converts. No DTD is read, so no entity that a document defines is ever expanded,
// and nothing that it refers to is fetched.
package xmlstream
