// Package pattern names the slow ways to serialize that the command's tools report, so that
// they all use the same words and point to the same section of the guide.
package pattern

// A Pattern is one slow way to serialize.
type Pattern struct {
	Name   string // as the tools print it, and as its heading in docs/guide.md has it
	Title  string // what the program does
	Answer string // what to do instead
}

// The patterns that "brisk vet" finds in source code.
var (
	MarshalWrite   = Pattern{"marshalwrite", "Marshal, then Write, for each request", "encode with web, an Encoder or Append"}
	UnboundedBody  = Pattern{"unboundedbody", "A body read with no limit on its size", "bind with web, or wrap it in http.MaxBytesReader"}
	DynamicDecode  = Pattern{"dynamicdecode", "Fixed keys read from any or map[string]any", `decode into a struct; "brisk payload --go" writes one`}
	FormatMarshal  = Pattern{"formatmarshal", "fmt or strconv.Quote inside a marshaler", "use a format tag, or json.AppendString and its kin"}
	Reencode       = Pattern{"reencode", "A payload decoded, encoded and decoded again", "keep it as a RawMessage, or use json.RegisterUnion"}
	CallBuffer     = Pattern{"callbuffer", "A buffer and an encoder for each call", "use Append"}
	StringCopy     = Pattern{"stringcopy", "Encoded bytes turned into a string and back", "write the bytes; log with slogjson"}
	Indent         = Pattern{"indent", "Indented output from a handler", "send it compact, and allow ?pretty with web"}
	CollectedSlice = Pattern{"collectedslice", "A slice built only to be encoded", "stream an iter.Seq with json.WriteArray or web"}
	BinaryLoop     = Pattern{"binaryloop", "binary.Read or binary.Write in a loop", "import brisk's encoding/binary, or use its Codec"}
	CSVRows        = Pattern{"csvrows", "CSV flushed or allocated row by row, or a reused record kept", "flush once, and import brisk's encoding/csv"}
	EncodeToString = Pattern{"encodetostring", "EncodeToString whose result is only written", "use AppendEncode"}
	GobPerMessage  = Pattern{"gobpermessage", "A new gob encoder or decoder for each message", "use gobstream"}
	PutAppend      = Pattern{"putappend", "PutUint32 into a scratch slice, then append", "use AppendUint32 and its kin"}
	TextStream     = Pattern{"textstream", "A streaming base64 or hex encoder over bytes in memory", "use AppendEncode"}
	CSVBufio       = Pattern{"csvbufio", "A bufio.Writer under a CSV writer", "drop it: the CSV writer has a buffer"}
)

// The patterns that "brisk profile" finds in a profile.
var (
	DynamicFields = Pattern{"dynamicfields", "any or map[string]any in hot values", "give the fields types"}
	Reflection    = Pattern{"reflection", "Reflection on a hot type", `import the drop-in, which "brisk migrate" does; "brisk go build" reaches dependencies too`}
	FirstUse      = Pattern{"firstuse", "A type's first use during a request", "call Prewarm at start-up"}
	WholeXML      = Pattern{"wholexml", "xml.Unmarshal of a large document for a few elements", "read them with xmlstream"}
	PEM           = Pattern{"pem", "Time that seems to be PEM's", "leave PEM alone: the cost is parsing the certificate or key after it"}
	Regrowth      = Pattern{"regrowth", "Responses or targets allocated and regrown for each request", "size them first, or reuse them; reset a reused one, or old fields leak into the next message"}
)

// The patterns that "brisk payload" finds in sample messages. A profile can hint at the first two.
var (
	RepeatedParse  = Pattern{"repeatedparse", "The same bytes parsed for each request", "keep the parsed value with cache"}
	RepeatedEncode = Pattern{"repeatedencode", "The same large value encoded for each request", "keep its bytes with cache, or as a json.Fragment"}
	ZeroFields     = Pattern{"zerofields", "Fields that are nearly always zero", "tag them omitempty or omitzero"}
	FloatDigits    = Pattern{"floatdigits", "Floats with more digits than anyone reads", `tag them brisk:"precision=N"`}
	UnreadFields   = Pattern{"unreadfields", "Fields that no client reads, and deep nesting", "send a selection with a field mask"}
	TextFormat     = Pattern{"textformat", "JSON between services that could speak a binary format", "use msgpack or protobuf from the same structs"}
)

// All lists every pattern.
var All = []Pattern{
	MarshalWrite, UnboundedBody, DynamicDecode, DynamicFields, FormatMarshal, ZeroFields, Reencode,
	Reflection, RepeatedParse, RepeatedEncode, CallBuffer, StringCopy, FloatDigits, FirstUse,
	Indent, UnreadFields, CollectedSlice, TextFormat, BinaryLoop, CSVRows, EncodeToString,
	WholeXML, GobPerMessage, PEM, PutAppend, TextStream, CSVBufio, Regrowth,
}
