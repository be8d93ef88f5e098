// Package xmlstream reads and writes XML documents of any size, one element at a time.
//
// [ReadElements] yields the elements at a path as typed values, and [WriteElements] writes a sequence
// of values under a root element. Struct tags and marshaler methods are those of encoding/xml. So
// are the values, but where that package would lose data:
//
//   - An element or attribute of a foreign namespace doesn't overwrite a plain one of the same name.
//   - Text keeps that of its inline markup.
//   - An element with xsi:nil leaves a pointer nil, and makes a brisk.Optional null.
//   - A tag may have a prefix, as in `xml:"dc:creator"`, and the format tags of the key brisk apply.
//   - A time.Time reads the dates and times of XML Schema, sitemaps and RSS.
//
// Input must be well-formed, and in Unicode or the character set that it declares. The entities
// that it declares are expanded within bounds, and nothing that it refers to is fetched.
package xmlstream
