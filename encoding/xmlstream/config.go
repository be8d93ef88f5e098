package xmlstream

import (
	"encoding/xml"
	"io"
	"maps"
	"slices"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/xml/xmlcodec"
)

// A Config holds the settings for reading and writing. The zero Config is the default.
// A Config never changes: each With method returns a copy. It is safe for concurrent use.
type Config struct {
	reading xmlcodec.ReadOptions
	writing xmlcodec.WriteOptions
}

// WithLimits replaces all the limits on each element that is read. MaxBytes is 256 MiB by default.
// MaxDepth counts the element itself, and MaxElements counts the elements and attributes in it.
// Input past a limit ends the reading with a [*DecodeError] that wraps a [*brisk.LimitError].
func (c Config) WithLimits(limits brisk.Limits) Config {
	c.reading.Limits = limits
	return c
}

// Limits returns the limits on input, to change some and keep the others.
func (c Config) Limits() brisk.Limits { return c.reading.Limits }

// WithCharsetReader sets what converts a document to UTF-8, given the label of the encoding that it
// declares. It replaces the built-in character sets, and is called for all but UTF-8, UTF-16 and UTF-32.
func (c Config) WithCharsetReader(convert func(label string, r io.Reader) (io.Reader, error)) Config {
	c.reading.CharsetReader = convert
	return c
}

// WithEntities sets the entities that input may use besides XML's own five, such as [xml.HTMLEntity].
// Each name, without & and ;, maps to plain text, and outranks the document's own declaration. The map is copied.
func (c Config) WithEntities(entities map[string]string) Config {
	c.reading.Entities = maps.Clone(entities)
	return c
}

// WithSeparateStrings says whether each decoded value has memory of its own, which it has by
// default. With false, strings and bytes share blocks of 4 KiB. That is faster, and suits a caller
// who keeps all of the elements or none: a value that is kept keeps its block alive.
func (c Config) WithSeparateStrings(on bool) Config {
	c.reading.SharedBlocks = !on
	return c
}

// WithIndent makes each element that is written start a line, after one indent for each level.
// Writing fails unless the indent is white space. With none, each value takes one line.
func (c Config) WithIndent(indent string) Config {
	c.writing.Indent = indent
	return c
}

// WithRootAttrs sets the attributes of the root element that is written. To declare the prefix dc,
// name one xml.Name{Local: "xmlns:dc"} or, as decoding does, xml.Name{Space: "xmlns", Local: "dc"}.
func (c Config) WithRootAttrs(attrs ...xml.Attr) Config {
	c.writing.RootAttrs = slices.Clone(attrs)
	return c
}
