package bypass

import (
	"encoding"
	"reflect"
	"strings"
	"sync"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/msgpack/msgpacktype"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// The guards of formats that have no Codec.
var (
	CSV = &Guard{name: format.CSV.Name, rules: format.CSV.Rules, method: csvMethod, rows: true, appliesForms: true}
	// GinMessagePack is for the library that Gin itself uses.
	GinMessagePack = &Guard{name: "Gin's MessagePack", rules: schema.Rules{Key: "codec", Fallback: "json"}, method: ginMethod}
)

// JSON is the guard of a json.Config.
var JSON = newGuard(json.Config{})

var (
	messagePack  = newGuard(msgpack.Config{})
	protobufWire = newGuard(protobuf.Config{})
	others       sync.Map // codecKind to *Guard
)

// A codecKind is all that a guard depends on.
type codecKind struct {
	typ         reflect.Type
	contentType string
}

// A Server is a codec that answers for some types and all that is in them, as one for generated
// Protobuf messages does. The answers must be the same for all codecs of its type.
type Server interface{ Serves(reflect.Type) bool }

// For returns the guard of a codec.
func For(codec brisk.Codec) *Guard {
	switch codec.(type) {
	case json.Config:
		return JSON
	case msgpack.Config:
		return messagePack
	case protobuf.Config:
		return protobufWire
	}
	kind := codecKind{reflect.TypeOf(codec), codec.ContentType()}
	g, ok := others.Load(kind)
	if !ok {
		g, _ = others.LoadOrStore(kind, newGuard(codec))
	}
	return g.(*Guard)
}

// These are the Configs, and the types that embed one to give it another content type.
type (
	msgpackCodec  interface{ WithSortedKeys(bool) msgpack.Config }
	protobufCodec interface{ WithSortedKeys(bool) protobuf.Config }
	jsonCodec     interface{ WithSortedKeys(bool) json.Config }
)

func newGuard(codec brisk.Codec) (g *Guard) {
	name, _, _ := strings.Cut(strings.ToLower(codec.ContentType()), ";")
	name = strings.TrimSpace(name)
	known := format.ByMediaType(name)
	_, isJSON := codec.(jsonCodec)
	_, isMsgpack := codec.(msgpackCodec)
	_, isProtobuf := codec.(protobufCodec)
	switch {
	case isMsgpack:
		g = &Guard{name: format.MessagePack.Name, rules: format.MessagePack.Rules, method: msgpackMethod, checksRequired: true, judgesValues: true}
	case isProtobuf:
		g = &Guard{name: format.Protobuf.Name, rules: format.Protobuf.Rules, method: protobufMethod, numbered: true, checksRequired: true, judgesValues: true}
	case known == format.Protobuf:
		g = &Guard{name: format.Protobuf.Name, rules: format.Protobuf.Rules, method: callsNoMethod, numbered: true}
	case isJSON || known == format.JSON || strings.HasSuffix(name, "+json"):
		g = &Guard{name: format.JSON.Name, rules: format.JSON.Rules, isJSON: true}
	case known == format.Gob: // which reads no tags
		g = &Guard{name: known.Name, method: unknownMethod}
	default:
		// Libraries name their tag as the media type ends: cbor, xml, yaml.
		key := name[strings.LastIndexAny(name, "/+.-")+1:]
		g = &Guard{name: name, rules: schema.Rules{Key: key}, method: unknownMethod}
	}
	g.server, _ = codec.(Server)
	return g
}

// A method is the sort of method that writes or reads a type.
type method int

const (
	noMethod   method = iota
	textMethod        // which several formats share
	ownMethod         // of one format
)

func callsNoMethod(reflect.Type, schema.Direction) method { return noMethod }

func textMethodOf(t reflect.Type, way schema.Direction) method {
	if way == schema.Decoding && schema.Has(t, schema.TextUnmarshaler) ||
		way == schema.Encoding && (schema.Has(t, schema.TextMarshaler) || schema.Has(t, schema.TextAppender)) {
		return textMethod
	}
	return noMethod
}

func msgpackMethod(t reflect.Type, way schema.Direction) method {
	d := msgpacktype.Of(t)
	used := d.Methods.Writer()
	if way == schema.Decoding {
		used = d.Methods & msgpacktype.Readers
	}
	switch {
	case used == 0 && d.Kind == msgpacktype.Wrapper && textMethodOf(t, way) != noMethod:
		return msgpackMethod(schema.Indirect(d.Elem), way)
	case used == 0 && d.Kind != msgpacktype.Time:
		return noMethod
	case used&^(msgpacktype.TextWriters|msgpacktype.UnmarshalText) == 0:
		return textMethod
	}
	return ownMethod
}

// protobufMethod passes over the option text, with which a type gives away no more than without.
func protobufMethod(t reflect.Type, _ schema.Direction) method {
	if protoschema.IsText(t) {
		return textMethod
	}
	return noMethod
}

func csvMethod(t reflect.Type, way schema.Direction) method {
	_, writes := reflect.PointerTo(t).MethodByName("MarshalCSV")
	_, reads := reflect.PointerTo(t).MethodByName("UnmarshalCSV")
	if way == schema.Encoding && writes || way == schema.Decoding && reads {
		return ownMethod
	}
	return textMethodOf(t, way)
}

func ginMethod(t reflect.Type, _ schema.Direction) method {
	if _, ok := reflect.PointerTo(t).MethodByName("CodecDecodeSelf"); ok {
		return ownMethod
	}
	if schema.Has(t, reflect.TypeFor[encoding.BinaryMarshaler]()) && schema.Has(t, reflect.TypeFor[encoding.BinaryUnmarshaler]()) {
		return ownMethod
	}
	return noMethod
}

// unknownMethod is for a library that brisk knows nothing of. It takes the worse case: that the
// library calls a record's binary method, and no method that hides anything.
func unknownMethod(t reflect.Type, way schema.Direction) method {
	if jsonMethod(t, way) != noMethod {
		return noMethod
	}
	if schema.Offers(t, schema.OnAddress, reflect.TypeFor[encoding.BinaryMarshaler](), reflect.TypeFor[encoding.BinaryUnmarshaler]()) {
		return ownMethod
	}
	return noMethod
}
