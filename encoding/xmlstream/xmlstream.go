package xmlstream

import (
	"io"
	"iter"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/xml/xmlcodec"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// ReadElements reads the elements at a path, each into a new T.
// It holds one element in memory. The rest of the document, to its end, is checked for syntax.
//
// A path names the elements from the root down, as in "/rss/channel/item". A name matches in any
// namespace, {namespace}name in just one, and * matches any element. After // a name may be at any
// depth. The path "" is the root element. There is no search inside an element that has matched.
//
// An error comes with the zero T. After a [*DecodeError] for an element that doesn't fit T the loop
// may go on. Any other error ends it: a DecodeError for syntax or a limit, the reader's own, one about
// the path or T, or one that wraps [ErrNotFound] because the path matches only nearly, or not
// even its parent is in the document. The iterator consumes r, so it can be used once.
func ReadElements[T any](r io.Reader, path string, c Config) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		xmlcodec.Read(r, path, c.reading, func(v T, err error) bool {
			if e, ok := err.(*xmlscan.Error); ok {
				err = (*DecodeError)(e)
			}
			return yield(v, err)
		})
	}
}

// WriteElements writes a document in UTF-8: the XML declaration, and values inside root, each as
// encoding/xml encodes a pointer to it, but for format tags and Optional. It holds some 32 KiB and one value.
//
// root is a path without * or //, such as "catalog", "rss/channel" or
// "{http://www.sitemaps.org/schemas/sitemap/0.9}urlset".
//
// If a value can't be encoded, is cyclic or would not be well-formed, the error has its index. The
// values before it are written, but not the end tag, so the output never looks whole. A writer's
// error is returned as it is. Either one stops the iterator.
func WriteElements[T any](w io.Writer, root string, values iter.Seq[T], c Config) error {
	return WriteElements2(w, root, streamio.Infallible(values), c)
}

// WriteElements2 is [WriteElements] for a source that may fail, such as a cursor or [ReadElements].
// It stops at the source's first error, which it returns as it is, and leaves the root open.
func WriteElements2[T any](w io.Writer, root string, values iter.Seq2[T, error], c Config) error {
	return xmlcodec.Write(w, root, values, c.writing)
}

// Prewarm builds the plans for the types of values, which otherwise the first call with each type
// does. A *T, which may be nil, prepares for both T and *T.
//
// It calls no method of those types. The error lists each malformed xml or brisk tag, and each field that
// reading would fail on, as an [encoding/xml.UnsupportedTypeError].
func Prewarm(values ...any) error {
	return schema.Prewarm("xmlstream", values, func(v any) []error {
		t := reflect.TypeOf(v)
		errs := xmlcodec.Prewarm(t)
		if t.Kind() == reflect.Pointer {
			xmlcodec.Prewarm(t.Elem())
		}
		return errs
	})
}
