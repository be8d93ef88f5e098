package migrate

import (
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A corner is a case in which a peer departs from encoding/json, so that a swap would change what
// the program writes or reads. interop/migrate shows each on the libraries themselves.
type corner struct {
	name  string // by which the user can accept it; "" if brisk can't do the work at all
	peers []*peer
	does  string // what the peer does there

	// A corner is reached by a part of a value that goes one of these ways, or else by a call.
	ways way
	part func(part) bool
	call func(peerCall) bool
}

// A way is encoding, decoding, or both.
type way uint8

const (
	encoding way = 1 << iota
	decoding
)

var (
	everyPeer = []*peer{goccy, jsoniter, sonic}

	onlyGoccy, onlyJsoniter, onlySonic = []*peer{goccy}, []*peer{jsoniter}, []*peer{sonic}
)

var corners = []corner{
	{peers: everyPeer, ways: encoding | decoding, part: part.hasRefusedKeys, does: "takes keys that brisk refuses"},
	{peers: onlyGoccy, ways: encoding | decoding, part: part.takesContext, does: "calls a method that takes a context"},
	{peers: onlyJsoniter, ways: encoding | decoding, part: part.isJsoniterType, does: "knows a type of its own; the nearest are json.RawMessage and json.Number"},

	{
		name: "pointer-methods", peers: []*peer{goccy, jsoniter}, ways: encoding,
		does: "may call a marshaling method with a pointer receiver, which encoding/json doesn't where the value has no address",
		part: func(p part) bool { return p.needsAddress() && !p.addressable && !p.isArgument },
	},
	{
		name: "pointer-methods", peers: onlyJsoniter, ways: encoding,
		does: "ignores omitempty if the marshaling method has a pointer receiver",
		part: func(p part) bool { return p.needsAddress() && p.hasOption("omitempty") },
	},
	{
		name: "omitzero", peers: everyPeer, ways: encoding, does: "may ignore omitzero",
		part: func(p part) bool { return p.hasOption("omitzero") && !p.knowsOmitzero },
	},
	{
		name: "escapes", peers: []*peer{jsoniter, sonic}, ways: encoding, does: `writes \b and \f as \u0008 and \u000c`,
		part: part.isText,
	},
	{
		name: "floats", peers: onlyJsoniter, ways: encoding, does: "writes 1e-7 as 1e-07",
		part: func(p part) bool { return p.isPlain(types.IsFloat) },
	},
	{
		name: "floats", peers: onlySonic, ways: encoding, does: "keeps -0 under omitempty",
		part: func(p part) bool { return p.isPlain(types.IsFloat) && p.hasOption("omitempty") },
	},
	{
		name: "floats", peers: onlySonic, ways: decoding, does: "may read -0 as 0, and rounds a float32 twice",
		part: func(p part) bool { return p.isPlain(types.IsFloat) },
	},
	{
		name: "floats", peers: onlyGoccy, ways: decoding, does: "rounds a float32 twice, and refuses the largest",
		part: func(p part) bool { return p.isPlain(types.IsFloat) && p.typ.Underlying() == types.Typ[types.Float32] },
	},
	{
		name: "raw", peers: onlyJsoniter, ways: encoding, does: "writes a RawMessage, a Number or the result of MarshalJSON as it is, unchecked",
		part: func(p part) bool {
			return p.isRaw() || p.isNumber() || p.method() == "MarshalJSON" && !p.isStandard()
		},
	},
	{
		name: "raw", peers: onlyJsoniter, ways: decoding, does: "reads null as a nil RawMessage, and any string as a Number",
		part: func(p part) bool { return p.isRaw() || p.isNumber() },
	},
	{
		name: "quoted", peers: onlyJsoniter, ways: encoding | decoding, does: `follows the option "string" on every type`,
		part: func(p part) bool {
			return p.hasOption("string") && !p.isPlain(types.IsNumeric|types.IsBoolean|types.IsString)
		},
	},
	{
		name: "quoted", peers: onlySonic, ways: encoding, does: `escapes HTML only once under the option "string"`,
		part: func(p part) bool { return p.hasOption("string") && p.isText() },
	},
	{
		name: "map-keys", peers: onlyJsoniter, ways: encoding, does: "calls the MarshalText of a key that is a string",
		part: func(p part) bool { return p.hasKeys(types.IsString) && gotype.Method(p.key(), "MarshalText") != nil },
	},
	{
		name: "map-keys", peers: []*peer{jsoniter, sonic}, ways: decoding, does: `refuses keys such as "01" and "+1"`,
		part: func(p part) bool { return p.hasKeys(types.IsInteger) && gotype.Method(p.key(), "UnmarshalText") == nil },
	},
	{
		name: "embedding", peers: onlyGoccy, ways: encoding | decoding, does: "has rules of its own for embedded marshaling methods and named pointers",
		part: func(p part) bool { return p.embedsMethod() || p.isNamedPointer() },
	},
	{
		name: "embedding", peers: []*peer{jsoniter, sonic}, ways: decoding, does: "calls the method that a struct with no name embeds",
		part: func(p part) bool { return p.typ == p.typ.Underlying() && p.embedsMethod() },
	},
	{
		name: "embedding", peers: []*peer{jsoniter, sonic}, ways: decoding, does: "fills an embedded pointer to an unexported struct",
		part: func(p part) bool {
			return slices.ContainsFunc(p.fields(), func(f field) bool { return !f.Exported() && isPointer(f.Type()) })
		},
	},
	{
		name: "names", peers: onlyJsoniter, ways: encoding | decoding, does: "has rules of its own for names that clash or have unusual characters",
		part: func(p part) bool {
			names := p.names()
			return hasClash(names) || strings.ContainsFunc(strings.Join(names, ""), isUnusualInNames)
		},
	},
	{
		name: "names", peers: everyPeer, ways: decoding, does: "may match a key beyond ASCII to another field",
		part: func(p part) bool {
			return strings.ContainsFunc(strings.Join(p.names(), ""), func(r rune) bool { return r > unicode.MaxASCII })
		},
	},
	{name: "utf8", peers: onlyJsoniter, ways: decoding, does: "keeps invalid UTF-8", part: part.isText},
	{
		name: "null", peers: onlyJsoniter, ways: decoding, does: "calls UnmarshalText for null",
		part: func(p part) bool { return p.method() == "UnmarshalText" },
	},
	{
		name: "reuse", peers: onlyJsoniter, ways: decoding, does: "clears a string for null, and keeps the rest of an array, in a target that isn't new",
		part: func(p part) bool { return p.filled && (p.isPlain(types.IsString) || is[*types.Array](p)) },
	},
	{
		name: "reuse", peers: onlyGoccy, ways: decoding, does: "may keep a []byte or a slice's element for null, in a target that isn't new",
		part: func(p part) bool { return p.filled && is[*types.Slice](p) },
	},
	{
		name: "reuse", peers: onlySonic, ways: decoding, does: "merges into a map's old values, in a target that isn't new",
		part: func(p part) bool { return p.filled && is[*types.Map](p) },
	},

	{
		name: "partial", peers: everyPeer, does: "leaves other values in the target after an error, which this call drops",
		call: func(c peerCall) bool { return c.way() == decoding && c.dropsError },
	},
	{
		name: "indent", peers: onlyJsoniter, does: "indents only with spaces, drops the prefix, and lays maps out in its own way",
		call: func(c peerCall) bool { return strings.HasSuffix(c.name, "Indent") },
	},
	{
		name: "streams", peers: []*peer{jsoniter, sonic}, does: "returns io.EOF at other points of a stream",
		call: func(c peerCall) bool { return c.name == "Decode" },
	},
	{
		name: "valid", peers: []*peer{jsoniter, sonic}, does: "takes some invalid texts for valid",
		call: func(c peerCall) bool { return c.name == "Valid" },
	},
}

// Corners returns the names that Request.Accept may hold.
func Corners() []string {
	var names []string
	for _, c := range corners {
		if c.name != "" && !slices.Contains(names, c.name) {
			names = append(names, c.name)
		}
	}
	return names
}

func hasClash(names []string) bool {
	seen := map[string]bool{}
	for _, name := range names {
		seen[strings.ToLower(name)] = true
	}
	return len(seen) < len(names)
}

// isUnusualInNames reports whether encoding/json refuses r in a tag's name, or escapes it.
func isUnusualInNames(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) || strings.ContainsRune("\"'`\\<>&", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
