package profile

import (
	"regexp"
	"slices"
	"strings"
)

// marks are what a function's presence on a stack shows.
type marks uint32

const (
	// These settle what counts as serialization, and whose it is.
	transfers  marks = 1 << iota // a reader or a writer that is more than memory
	callback                     // code that a codec runs for its caller, unless a marshaler calls it
	marshaler                    // a type's own method for a format
	dispatches                   // hands a request to a handler
	setsUp                       // a codec's package initializer
	collects                     // the collector's background work

	builtByBrisk // only a program that "brisk go" has built has it

	// These are the signatures of patterns.
	ownMarshaler
	dynamic
	boxes
	reflects
	compiles
	prewarms
	grows
	growsBuffer
	inSlab
	copies
	allocates
	convertsString
	formats
	floats
	indents
	skipsXML
	framework // calls a codec in a way that its user doesn't choose
	caches
	parsesX509
	readsPEM
	shakesHands
)

var (
	transferMethod = regexp.MustCompile(`\.(Read|ReadAt|ReadByte|ReadRune|ReadFrom|Write|WriteAt|WriteByte|WriteString|WriteTo|Flush|FlushError|Close)$`)
	plainMarshaler = regexp.MustCompile(`\.((Marshal|Unmarshal|Append)(Text|Binary)|IsZero|MsgpackExtension|MarshalLog(Object|Array)|Codec(En|De)codeSelf)$`)

	// Of a codec's functions, those for values whose type is known only at run time.
	dynamicName = regexp.MustCompile(`^(interface(En|De)coder|efaceDecoder|dynamicEncoder|makeInterfaceArshaler\.func\d+$|decode_value$|encode_.*interface \{\})` +
		`|(value|array|object|literal|[eE]ncode|[dD]ecode|MapString|\.as)Interface(Value)?$|arshal(Value|Object|Array)Any$` +
		`|^(en|de)coder\.(any\w*|dynamic|iface|wideAnyMap)$`)

	// Of a codec's functions, those that work out a type. Their closures do the encoding.
	compilerName = regexp.MustCompile(`^(typeFields|newTypeEncoder|makeStructFields|make(Default|Method)Arshaler|structFieldInfo|addFieldInfo` +
		`|create(En|De)coderOfType|construct(Cached)?Codec|MessageInfo\.initOnce|Encoder\.sendActualType|Decoder\.recvType)$` +
		`|^(\w+\.)?compile([A-Z]\w*)?$|^_?[cC]ompiler\.`)
)

// inMemory lists the packages whose Read and Write methods copy bytes, or pass the call on.
var inMemory = []string{
	"bytes", "strings", "bufio", "io", "fmt", "hash/maphash", "internal", briskModule + "/internal",
	"github.com/philhofer/fwd", "github.com/valyala/bytebufferpool", "go.uber.org/zap/buffer", "golang.org/x/text",
}

// marksByName has the functions that are known by their whole names.
var marksByName = map[string]marks{
	"runtime.gcBgMarkWorker": collects,
	"runtime.bgsweep":        collects,
	"runtime.bgscavenge":     collects,
	"runtime._GC":            collects,

	"github.com/gin-gonic/gin.Context.Next":         dispatches,
	"github.com/valyala/fasthttp.Server.serveConn":  dispatches,
	"google.golang.org/grpc.Server.handleStream":    dispatches,
	"google.golang.org/grpc.Server.processUnaryRPC": dispatches,

	"runtime.growslice":                  grows,
	"bytes.growSlice":                    growsBuffer,
	"reflect.Value.grow":                 grows,
	"reflect.MakeSlice":                  grows,
	"internal/runtime/maps.table.rehash": grows,
	"bytes.Clone":                        copies,
	"slices.Clone":                       copies,
	"runtime.mallocgc":                   allocates,
	"runtime.slicebytetostring":          convertsString,
	"runtime.stringtoslicebyte":          convertsString,
	"strconv.Quote":                      formats,
	"strconv.AppendQuote":                formats,
	"encoding/json.appendIndent":         indents,
	"encoding/xml.Decoder.Skip":          skipsXML,

	"crypto/x509.CertPool.AppendCertsFromPEM": readsPEM,
	"crypto/tls.X509KeyPair":                  readsPEM,
	"crypto/tls.Conn.handshakeContext":        shakesHands,
}

func marksOf(f *function) marks {
	m := marksByName[f.pkg+"."+f.local]
	set := func(mark marks, on bool) {
		if on {
			m |= mark
		}
	}
	library := f.codec != nil && f.codec.packages != nil
	inCodecModule := slices.ContainsFunc(codecs, func(c codec) bool { return c.holds(f.pkg) })
	base := f.base()

	set(marshaler, !library && (f.codec != nil || plainMarshaler.MatchString(f.local)))
	set(ownMarshaler, m&marshaler != 0 && f.origin == own)
	if f.codec == nil {
		set(transfers, within(f.pkg, "syscall", "internal/poll", "compress", "database/sql") ||
			transferMethod.MatchString(f.local) && !within(f.pkg, inMemory...))
		set(callback, m&marshaler == 0 && !inCodecModule && (f.origin == own || f.origin == dependency && f.closure))
	}
	set(setsUp, !f.closure && (f.local == "init" || strings.HasPrefix(f.local, "init.")) && inCodecModule)
	// Such a build renames the standard code, which is all that runs while the engine is switched off.
	set(builtByBrisk, f.inEngine || f.pkg == standardJSON && strings.HasPrefix(f.local, "standard"))
	set(dispatches, base == "ServeHTTP" || strings.HasSuffix(f.file, ".pb.go") && strings.Contains(f.local, "_Handler"))
	set(dispatches, within(f.pkg, fiberModule) && slices.Contains([]string{"Next", "next", "nextCustom"}, base))
	set(dispatches, within(f.pkg, echoModule) && (f.closure || base == "serveHTTP"))

	set(dynamic, library && dynamicName.MatchString(f.local))
	set(boxes, f.pkg == "runtime" && strings.HasPrefix(base, "convT"))
	set(reflects, f.pkg == "reflect" || f.pkg == "github.com/modern-go/reflect2")
	set(compiles, !f.closure && compilerName.MatchString(f.local) && inCodecModule)
	set(prewarms, library && (base == "Prewarm" || base == "Pretouch"))
	set(grows|inSlab, f.inBriskInternal("mem") && strings.HasPrefix(base, "Grow"))
	set(indents, f.inBriskInternal("jsonscan") && base == "AppendIndent")
	set(formats, f.pkg == "fmt")
	set(floats, (library || within(f.pkg, "strconv", "internal/strconv") || f.inBriskInternal("number")) && containsAny(f.local, "Float", "f64toa", "f32toa"))
	set(framework, within(f.pkg, briskModule+"/web", "github.com/gin-gonic/gin/binding", "google.golang.org/grpc"))
	set(framework, within(f.pkg, echoModule) && (base == "Bind" || base == "BindBody"))
	set(framework, within(f.pkg, fiberModule) && (base == "BodyParser" || strings.HasPrefix(f.local, "Bind.")))
	set(caches, within(f.pkg, briskModule+"/cache"))
	set(parsesX509, f.pkg == "crypto/x509" && strings.HasPrefix(strings.ToLower(f.local), "parse"))
	return m
}
