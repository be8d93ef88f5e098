// Package format describes each of brisk's formats once, for the engines, web and the command to ask.
// It holds names and no code, so a program that uses one format links none of the others.
package format

import (
	"slices"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Format is what others need to know of a format without calling it.
type Format struct {
	Name     string // as prose spells it
	Package  string // the folder under encoding/, if it has one of its own
	Standard string // the folder under encoding/ of the standard library's package, if that is another
	Engine   string // what the names of its folders under internal/ start with

	Tags  TagStyle
	Rules schema.Rules // by which it reads a struct's tags

	// Marshalers and Unmarshalers name its own methods, by which a type writes or reads itself.
	Marshalers, Unmarshalers []string
	// Borrows names the standard methods by which a type may write itself too.
	Borrows []string
	// Untyped says that it can be decoded into an any.
	Untyped bool

	MediaTypes []string // the first is the one that is sent
	Extensions []string // of files, without the dot; the first names the format on a command line
}

// A TagStyle is a way to read the text of a tag.
type TagStyle uint8

// The styles.
const (
	NoTags     TagStyle = iota
	JSONTags            // a name and options, as encoding/json has them
	ColumnTags          // the same, but a name may have any character
	XMLTags             // as encoding/xml has them
	NumberTags          // a field's number; a field without one is left out
)

// All lists the formats.
var All = []*Format{JSON, NDJSON, CSV, MessagePack, Protobuf, XML, Gob}

// The formats.
var (
	JSON = &Format{
		Name: "JSON", Package: "json", Engine: "json",
		Tags: JSONTags, Rules: schema.JSON,
		Marshalers:   []string{"MarshalJSON", "MarshalJSONTo", "AppendBriskJSON"},
		Unmarshalers: []string{"UnmarshalJSON", "UnmarshalJSONFrom"},
		Borrows:      []string{"MarshalText", "AppendText"},
		Untyped:      true,
		MediaTypes:   []string{"application/json"},
		Extensions:   []string{"json"},
	}
	NDJSON = &Format{
		Name: "NDJSON",
		MediaTypes: []string{
			"application/x-ndjson", "application/ndjson", "application/jsonl", "application/jsonlines", "application/x-jsonlines",
		},
		Extensions: []string{"ndjson", "jsonl"},
	}
	CSV = &Format{
		Name: "CSV", Package: "csv", Engine: "csv",
		Tags: ColumnTags, Rules: schema.Rules{Key: "csv", Fallback: "json"},
		Marshalers:   []string{"MarshalCSV"},
		Unmarshalers: []string{"UnmarshalCSV"},
		Borrows:      []string{"MarshalText", "AppendText"},
		MediaTypes:   []string{"text/csv"},
		Extensions:   []string{"csv"},
	}
	MessagePack = &Format{
		Name: "MessagePack", Package: "msgpack", Engine: "msgpack",
		// The dialect is the classic one, so that the bytes don't depend on the toolchain.
		Tags: JSONTags, Rules: schema.Rules{Key: "msgpack", Synonyms: [...]string{"msg", "codec"}, Fallback: "json", Inlining: true},
		Marshalers:   []string{"MarshalMsgpack", "MarshalMsg"},
		Unmarshalers: []string{"UnmarshalMsgpack", "UnmarshalMsg"},
		Borrows:      []string{"MarshalBinary", "AppendBinary", "MarshalText", "AppendText"},
		Untyped:      true,
		MediaTypes:   []string{"application/vnd.msgpack", "application/msgpack", "application/x-msgpack"},
		Extensions:   []string{"msgpack", "messagepack", "mpk"},
	}
	Protobuf = &Format{
		Name: "Protobuf", Package: "protobuf", Engine: "proto",
		Tags: NumberTags, Rules: schema.Rules{Key: "proto"},
		MediaTypes: []string{
			"application/x-protobuf", "application/protobuf", "application/vnd.google.protobuf", "application/x-google-protobuf",
		},
		Extensions: []string{"protobuf", "binpb", "pb"},
	}
	XML = &Format{
		Name: "XML", Package: "xmlstream", Standard: "xml", Engine: "xml",
		Tags: XMLTags, Rules: schema.Rules{Key: "xml"},
		Marshalers:   []string{"MarshalXML", "MarshalXMLAttr"},
		Unmarshalers: []string{"UnmarshalXML", "UnmarshalXMLAttr"},
		Borrows:      []string{"MarshalText"},
	}
	Gob = &Format{
		Name: "gob", Package: "gobstream", Standard: "gob", Engine: "gob",
		Marshalers:   []string{"GobEncode"},
		Unmarshalers: []string{"GobDecode"},
		Borrows:      []string{"MarshalBinary", "MarshalText"},
		MediaTypes:   []string{"application/x-gob"},
	}
)

// ContentType returns the media type under which f is sent.
func (f *Format) ContentType() string { return f.MediaTypes[0] }

// Writers names every method by which a type takes over its own encoding.
func (f *Format) Writers() []string { return slices.Concat(f.Marshalers, f.Borrows) }

// ByMediaType returns the format that has a media type, which is in lower case, or nil.
func ByMediaType(name string) *Format {
	for _, f := range All {
		if slices.Contains(f.MediaTypes, name) {
			return f
		}
	}
	return nil
}
