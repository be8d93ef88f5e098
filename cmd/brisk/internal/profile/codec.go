package profile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
)

// A direction is encoding, decoding, or not known. Both bits together are not known either.
type direction uint8

const (
	encode direction = 1 << iota
	decode
)

func (d direction) String() string { return [...]string{"unknown", "encode", "decode", "unknown"}[d] }

// A codec is one library's code for one format.
type codec struct {
	format, library  string
	packages         []string // with those below them
	internalPrefixes []string
	only             func(*function) bool // for packages that do other things too
}

const (
	formatJSON     = "JSON"
	formatProtobuf = "Protobuf"
	formatMsgpack  = "MessagePack"
	formatXML      = "XML"
	formatYAML     = "YAML"
	formatTOML     = "TOML"
	formatCSV      = "CSV"
	formatCBOR     = "CBOR"
	formatBSON     = "BSON"
	formatGob      = "gob"
	formatBinary   = "binary"
	formatPEM      = "PEM"
	formatASN1     = "ASN.1"

	briskLibrary   = "brisk"
	engineLibrary  = "brisk go" // the copy of brisk inside the encoding/json of such a build
	methodsLibrary = "methods"
	standardJSON   = "encoding/json"
	standardJSONv2 = "encoding/json/v2"
	sonic          = "github.com/bytedance/sonic"

	protoLibrary      = "protobuf-go"
	protojsonLibrary  = "protojson"
	officialProto     = "google.golang.org/protobuf/proto"
	officialProtojson = "google.golang.org/protobuf/encoding/protojson"
)

func library(format, name string, packages ...string) codec {
	return codec{format: format, library: name, packages: packages}
}

func standard(format, pkg string) codec { return library(format, pkg, pkg) }

func peer(format, repository string) codec {
	return library(format, repository, "github.com/"+repository)
}

// ours names brisk's public packages for a format.
func ours(format string, folders ...string) codec {
	for i, folder := range folders {
		folders[i] = briskModule + "/" + folder
	}
	return library(format, briskLibrary, folders...)
}

// internal adds brisk's internal packages whose paths start with one of the prefixes. Releases
// group these differently, so "json" stands for both internal/json/jsondec and internal/jsondec.
func (c codec) internal(prefixes ...string) codec {
	c.internalPrefixes = prefixes
	return c
}

// holds reports whether pkg is one of the codec's packages.
func (c codec) holds(pkg string) bool {
	folder, ok := strings.CutPrefix(pkg, briskInternal)
	if !ok {
		return within(pkg, c.packages...)
	}
	return slices.ContainsFunc(c.internalPrefixes, func(prefix string) bool { return strings.HasPrefix(folder, prefix) })
}

func (c codec) where(only func(*function) bool) codec {
	c.only = only
	return c
}

var wireName = regexp.MustCompile(`(?i:marshal|encode|decode)|(^|\.)(consume|append|size)[A-Z]|^(Consume|Append|Size)`)

// handlesBytes leaves out cloning, comparing and reflecting on messages.
func handlesBytes(f *function) bool { return wireName.MatchString(f.local) }

func receiverIs(name string) func(*function) bool {
	return func(f *function) bool { return strings.HasPrefix(f.local, name+".") }
}

// handlesValues leaves out byte orders and varints, which every hash and cipher uses.
func handlesValues(f *function) bool {
	return !strings.Contains(f.local, "Endian.") && !strings.Contains(strings.ToLower(f.local), "varint")
}

func ownFormats() (list []codec) {
	for _, f := range format.All {
		if f.Package != "" {
			list = append(list, ours(f.Name, "encoding/"+f.Package).internal(f.Engine))
		}
	}
	return list
}

// codecs lists the libraries. The first match counts.
var codecs = append(ownFormats(), []codec{
	library(formatJSON, standardJSONv2, standardJSONv2, "encoding/json/jsontext", "encoding/json/internal"),
	standard(formatJSON, standardJSON),
	standard(formatJSON, "log/slog").where(receiverIs("JSONHandler")),
	standard(formatXML, "encoding/xml"),
	standard(formatCSV, "encoding/csv"),
	standard(formatGob, "encoding/gob"),
	standard(formatBinary, "encoding/binary").where(handlesValues),
	standard(formatPEM, "encoding/pem"),
	standard(formatASN1, "encoding/asn1"),
	standard("base64", "encoding/base64"),
	standard("base32", "encoding/base32"),
	standard("hex", "encoding/hex"),
	standard("ascii85", "encoding/ascii85"),

	ours(formatJSON, "jsongen", "slogjson").internal("logline"),
	ours(formatJSON, "contrib/protobuf/protojson"),
	ours(formatProtobuf, "contrib/protobuf/proto").where(handlesBytes),
	ours(formatBinary, "encoding/binary").internal("binary").where(handlesValues),
	ours("base64", "encoding/base64"),
	ours("base32", "encoding/base32"),
	ours("hex", "encoding/hex"),
	ours("ascii85", "encoding/ascii85"),

	peer(formatJSON, "goccy/go-json"),
	peer(formatJSON, "bytedance/sonic"),
	peer(formatJSON, "json-iterator/go"),
	peer(formatJSON, "segmentio/encoding/json"),
	peer(formatJSON, "mailru/easyjson"),
	peer(formatJSON, "go-json-experiment/json"),
	peer(formatJSON, "go-faster/jx"),
	peer(formatJSON, "pquerna/ffjson"),
	peer(formatJSON, "francoispqt/gojay"),
	peer(formatJSON, "valyala/fastjson"),
	peer(formatJSON, "buger/jsonparser"),
	peer(formatJSON, "tidwall/gjson"),
	peer(formatJSON, "tidwall/sjson"),
	peer(formatJSON, "minio/simdjson-go"),
	library(formatJSON, "sigs.k8s.io/json", "sigs.k8s.io/json"),
	library(formatJSON, protojsonLibrary, officialProtojson, "github.com/golang/protobuf/jsonpb", "github.com/gogo/protobuf/jsonpb"),
	library(formatJSON, "zap", "go.uber.org/zap/zapcore").where(receiverIs("jsonEncoder")),
	library(formatJSON, "zerolog", "github.com/rs/zerolog/internal/json"),
	library(formatProtobuf, protoLibrary, "google.golang.org/protobuf", "github.com/golang/protobuf").where(handlesBytes),
	peer(formatProtobuf, "gogo/protobuf").where(handlesBytes),
	peer(formatProtobuf, "planetscale/vtprotobuf").where(handlesBytes),
	peer(formatProtobuf, "segmentio/encoding/proto"),
	peer(formatMsgpack, "vmihailenco/msgpack"),
	peer(formatMsgpack, "shamaton/msgpack"),
	peer(formatMsgpack, "tinylib/msgp"),
	peer(formatMsgpack, "hashicorp/go-msgpack"),
	peer("various", "ugorji/go/codec"),
	library(formatYAML, "go-yaml", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "go.yaml.in/yaml"),
	library(formatYAML, "sigs.k8s.io/yaml", "sigs.k8s.io/yaml"),
	peer(formatYAML, "goccy/go-yaml"),
	peer(formatYAML, "ghodss/yaml"),
	peer(formatTOML, "BurntSushi/toml"),
	peer(formatTOML, "pelletier/go-toml"),
	peer(formatCBOR, "fxamacker/cbor"),
	library(formatBSON, "mongo-driver", "go.mongodb.org/mongo-driver/bson", "go.mongodb.org/mongo-driver/v2/bson").where(handlesBytes),
	peer("Avro", "hamba/avro"),
	peer("Avro", "linkedin/goavro"),
	peer("FlatBuffers", "google/flatbuffers"),
	peer(formatCSV, "jszwec/csvutil"),
	peer(formatCSV, "gocarina/gocsv"),
	peer("base64", "cloudwego/base64x"),
	peer("base64", "segmentio/asm/base64"),
}...)

var engineCodec = library(formatJSON, engineLibrary, enginePrefix).internal("json")

// methods lists the code, generated or not, that a type has for a format. It lies in any package.
var methods = append(ownMethods(), []method{
	{regexp.MustCompile(`\.(M|Unm)arshalEasyJSON$|^easyjson[0-9a-fA-F]+(En|De)code`), library(formatJSON, "mailru/easyjson")},
	{regexp.MustCompile(`\.(M|Unm)arshalJSON(Buf|FFLexer|Object|Array)$`), library(formatJSON, methodsLibrary)},
	{regexp.MustCompile(`\.((Marshal|Unmarshal|Encode|Decode)Msg|Msgsize)$`), library(formatMsgpack, "tinylib/msgp")},
	{regexp.MustCompile(`\.(En|De)codeMsgpack$`), library(formatMsgpack, methodsLibrary)},
	{regexp.MustCompile(`\.(Marshal\w*|Unmarshal|Size)VT(Strict|Unsafe)?$`), library(formatProtobuf, "planetscale/vtprotobuf")},
	{regexp.MustCompile(`\.(M|Unm)arshalYAML$`), library(formatYAML, methodsLibrary)},
	{regexp.MustCompile(`\.(M|Unm)arshalTOML$`), library(formatTOML, methodsLibrary)},
	{regexp.MustCompile(`\.(M|Unm)arshalCBOR$`), library(formatCBOR, methodsLibrary)},
	{regexp.MustCompile(`\.(M|Unm)arshalBSON(Value)?$`), library(formatBSON, methodsLibrary)},
	{regexp.MustCompile(`\.(M|Unm)arshalCSV$`), library(formatCSV, methodsLibrary)},
}...)

// A method is the pattern of a function's name, and whose code that is.
type method struct {
	name *regexp.Regexp
	codec
}

func ownMethods() (list []method) {
	for _, f := range format.All {
		if names := slices.Concat(f.Marshalers, f.Unmarshalers); names != nil {
			list = append(list, method{regexp.MustCompile(`\.(` + strings.Join(names, "|") + `)$`), library(f.Name, methodsLibrary)})
		}
	}
	return list
}

var (
	gogoMethod = regexp.MustCompile(`\.(XXX_)?(Marshal|MarshalTo|MarshalToSizedBuffer|Unmarshal|Size)$`)
	gogoCodec  = library(formatProtobuf, "gogo/protobuf")

	generatedMethod = regexp.MustCompile(`^([^.]+)\.(Append|Decode)([^.]+)JSON$`)
	generatedHelper = regexp.MustCompile(`^brisk[A-Z]\w*?(Append|Decode)[A-Z]`)
	generatedCodec  = library(formatJSON, briskLibrary)
)

// generatedDirection returns the direction of a function that "brisk gen" wrote, such as
// Order.AppendOrderJSON, and 0 for any other.
func generatedDirection(f *function) direction {
	verb := ""
	if m := generatedMethod.FindStringSubmatch(f.local); m != nil && strings.EqualFold(m[1], m[3]) {
		verb = m[2]
	} else if m := generatedHelper.FindStringSubmatch(f.local); m != nil {
		verb = m[1]
	}
	switch verb {
	case "Append":
		return encode
	case "Decode":
		return decode
	}
	return 0
}

func codecOf(f *function) *codec {
	if f.inEngine && engineCodec.holds(f.pkg) {
		return &engineCodec
	}
	for i := range codecs {
		if c := &codecs[i]; c.holds(f.pkg) {
			if c.only == nil || c.only(f) {
				return c
			}
			break
		}
	}
	if f.direction == 0 {
		return nil
	}
	if generatedDirection(f) != 0 {
		return &generatedCodec
	}
	for i := range methods {
		if methods[i].name.MatchString(f.local) {
			return &methods[i].codec
		}
	}
	if strings.HasSuffix(f.file, ".pb.go") && gogoMethod.MatchString(f.local) {
		return &gogoCodec
	}
	return nil
}

// verbs lists the words that give a direction away, the surest first.
var verbs = [][]struct {
	direction
	words []string
}{
	{{decode, []string{"unmarshal", "decode"}}, {encode, []string{"marshal", "encode"}}},
	{
		{decode, []string{"read", "parse", "valid", "consume", "scan"}},
		{encode, []string{"write", "append", "size", "flush", "compact", "indent", "emit", "dump", "handler"}},
	},
}

// packageDirections has the packages that go one way, by the last part of their paths.
var packageDirections = map[string]direction{
	"jsondec": decode, "msgpackdec": decode, "decoder": decode, "decoding": decode, "jitdec": decode, "optdec": decode,
	"jlexer": decode, "gjson": decode, "jsonparser": decode, "fastjson": decode,
	"jsonenc": encode, "msgpackenc": encode, "encoder": encode, "jwriter": encode, "sjson": encode,
	"slogjson": encode, "logline": encode,
}

func directionOf(f *function) direction {
	if f.local == "Lookup" || f.local == "Config.Lookup" {
		return decode
	}
	if d := generatedDirection(f); d != 0 {
		return d
	}
	// The last part is the surest: Encoding.Decode decodes.
	parts := strings.Split(strings.ToLower(f.local), ".")
	var found [2]direction
	for rank, kinds := range verbs {
		for _, part := range parts {
			for _, kind := range kinds {
				if containsAny(part, kind.words...) {
					found[rank] = kind.direction
					break
				}
			}
		}
	}
	return cmp.Or(found[0], packageDirections[path.Base(f.pkg)], found[1])
}

func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}
