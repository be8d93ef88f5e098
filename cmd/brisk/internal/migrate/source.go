package migrate

import (
	"cmp"
	"go/ast"
	"path"
	"slices"
	"strings"
)

const (
	briskModule    = "github.com/brisk-go/brisk"
	briskGo        = "1.26.0" // the go line of its go.mod
	standardJSON   = "encoding/json"
	standardJSONV2 = standardJSON + "/v2"
	jsoniterPath   = "github.com/json-iterator/go"
	briskJSON      = briskModule + "/" + standardJSON
)

// A source is a package that brisk can stand in for.
type source struct {
	path    string
	dropIn  *dropIn
	own     []string // the types whose identity changes with the import
	peer    *peer    // if it is another JSON library
	contrib string   // the drop-in's path, if it is in contrib/protobuf
}

func (s *source) target() string { return cmp.Or(s.contrib, briskModule+"/"+s.dropIn.path) }
func (s *source) isPeer() bool   { return s.peer != nil }

// nameIn returns the name under which spec imports the package.
func (s *source) nameIn(spec *ast.ImportSpec) string {
	switch {
	case spec.Name != nil:
		return spec.Name.Name
	case s.peer == goccy:
		return "json"
	case s.peer == jsoniter:
		return "jsoniter"
	}
	return packageName(s.path)
}

// packageName returns the name of a standard package, or of a drop-in.
func packageName(importPath string) string { return path.Base(strings.TrimSuffix(importPath, "/v2")) }

// typeName is how messages spell one of the package's types.
func (s *source) typeName(name string) string { return packageName(s.dropIn.path) + "." + name }

// A dropIn lists the API of one of brisk's packages, which the user's module need not have yet.
// A test holds it to the packages themselves.
type dropIn struct {
	path   string   // of the standard package
	shared []string // the standard names that it has, with Type.Member for its own types
	added  []string // the package-level names that only it has
}

var jsonDropIn = &dropIn{
	standardJSON,
	strings.Fields(`Compact HTMLEscape Indent Marshal MarshalIndent NewDecoder NewEncoder Unmarshal Valid
		Decoder Decoder.Buffered Decoder.Decode Decoder.DisallowUnknownFields Decoder.InputOffset Decoder.More
		Decoder.Token Decoder.UseNumber Encoder Encoder.Encode Encoder.SetEscapeHTML Encoder.SetIndent
		Delim Marshaler Number RawMessage Token Unmarshaler InvalidUTF8Error InvalidUnmarshalError MarshalerError
		SyntaxError UnmarshalFieldError UnmarshalTypeError UnsupportedTypeError UnsupportedValueError
		Options CallMethodsWithLegacySemantics DefaultOptionsV1 FormatByteArrayAsArray FormatBytesWithLegacySemantics
		FormatDurationAsNano MatchCaseSensitiveDelimiter MergeWithLegacySemantics OmitEmptyWithLegacySemantics
		ParseBytesWithLooseRFC4648 ParseTimeWithLooseRFC3339 ReportErrorsWithLegacySemantics
		StringifyWithLegacySemantics UnmarshalArrayFromAnyLength`),
	strings.Fields(`Append AppendFloat AppendString AppendTime Appender Config CountShadowed DecodeError Difference ErrNotFound
		Explain Fastest Fragment Lookup NewFragment Prewarm ReadArray ReadLines ReadLinesParallel RegisterUnion
		SetShadow Shadow ShadowCounts Strict UseStandard Write WriteArray WriteArray2 WriteLines WriteLines2`),
}

const radixNames = `CorruptInputError NewDecoder NewEncoder NewEncoding NoPadding StdEncoding StdPadding
	Encoding Encoding.AppendDecode Encoding.AppendEncode Encoding.Decode Encoding.DecodeString Encoding.DecodedLen
	Encoding.Encode Encoding.EncodeToString Encoding.EncodedLen Encoding.WithPadding `

var sources = []*source{
	{path: standardJSON, dropIn: jsonDropIn, own: []string{"Decoder", "Encoder"}},
	standard("json/v2", "", `Marshal MarshalEncode MarshalWrite Unmarshal UnmarshalDecode UnmarshalRead
		Marshaler MarshalerTo Unmarshaler UnmarshalerFrom ErrUnknownName SemanticError
		Marshalers JoinMarshalers MarshalFunc MarshalToFunc WithMarshalers
		Unmarshalers JoinUnmarshalers UnmarshalFromFunc UnmarshalFunc WithUnmarshalers
		Options DefaultOptionsV2 GetOption JoinOptions Deterministic FormatNilMapAsNull FormatNilSliceAsNull
		MatchCaseInsensitiveNames OmitZeroStructFields RejectUnknownMembers StringifyNumbers`, ""),
	standard("csv", "Reader Writer", `ErrBareQuote ErrFieldCount ErrQuote ErrTrailingComma NewReader NewWriter ParseError
		Reader Reader.Comma Reader.Comment Reader.FieldPos Reader.FieldsPerRecord Reader.InputOffset Reader.LazyQuotes
		Reader.Read Reader.ReadAll Reader.ReuseRecord Reader.TrailingComma Reader.TrimLeadingSpace
		Writer Writer.Comma Writer.Error Writer.Flush Writer.UseCRLF Writer.Write Writer.WriteAll`,
		"BackslashQuotes Config DecodeError DoubledQuotes NoQuotes Prewarm Quoting ReadRows UsualQuotes WriteRows WriteRows2"),
	standard("binary", "", `Append AppendByteOrder AppendUvarint AppendVarint BigEndian ByteOrder Decode Encode
		LittleEndian MaxVarintLen16 MaxVarintLen32 MaxVarintLen64 NativeEndian PutUvarint PutVarint Read ReadUvarint
		ReadVarint Size Uvarint Varint Write`, "Codec NewCodec"),
	standard("base64", "Encoding", radixNames+"Encoding.Strict RawStdEncoding RawURLEncoding URLEncoding", ""),
	standard("base32", "Encoding", radixNames+"HexEncoding", ""),
	standard("hex", "", `AppendDecode AppendEncode Decode DecodeString DecodedLen Dump Dumper Encode EncodeToString
		EncodedLen ErrLength InvalidByteError NewDecoder NewEncoder`, ""),
	standard("ascii85", "", "CorruptInputError Decode Encode MaxEncodedLen NewDecoder NewEncoder", ""),
	protoSource, protojsonSource,

	{path: "github.com/goccy/go-json", dropIn: jsonDropIn, peer: goccy, own: []string{"Decoder", "Encoder", "Marshaler", "Unmarshaler"}},
	{path: jsoniterPath, dropIn: jsonDropIn, peer: jsoniter, own: []string{"Decoder", "Encoder"}},
	{path: "github.com/bytedance/sonic", dropIn: jsonDropIn, peer: sonic},
}

func standard(name, own, shared, added string) *source {
	d := &dropIn{"encoding/" + name, strings.Fields(shared), strings.Fields(added)}
	return &source{path: d.path, dropIn: d, own: strings.Fields(own)}
}

func findSource(match func(*source) bool) *source {
	if i := slices.IndexFunc(sources, match); i >= 0 {
		return sources[i]
	}
	return nil
}

func sourceAt(path string) *source {
	return findSource(func(s *source) bool { return s.path == path })
}

// peerAbove returns the JSON library whose module holds the package at path.
func peerAbove(path string) *source {
	return findSource(func(s *source) bool { return s.isPeer() && strings.HasPrefix(path+"/", s.path+"/") })
}
