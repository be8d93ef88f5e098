package profile

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
)

// A builder makes CPU profiles from made-up stacks.
type builder struct {
	pprof.Profile
	locations map[string]*pprof.Location
}

func newBuilder() *builder {
	b := &builder{locations: map[string]*pprof.Location{}}
	b.SampleType = []*pprof.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}}
	return b
}

// add takes frames from the root down. A frame is NAME or NAME=FILE, and "+" joins inlined ones.
func (b *builder) add(samples int64, frames ...string) *builder {
	s := &pprof.Sample{Value: []int64{samples, samples * 1e7}}
	for _, frame := range slices.Backward(frames) {
		if b.locations[frame] == nil {
			location := &pprof.Location{ID: uint64(len(b.Location) + 1)}
			for _, inlined := range slices.Backward(strings.Split(frame, "+")) {
				name, file, _ := strings.Cut(inlined, "=")
				f := &pprof.Function{ID: uint64(len(b.Function) + 1), Name: name, Filename: cmp.Or(file, fileOf(name))}
				b.Function = append(b.Function, f)
				location.Line = append(location.Line, pprof.Line{Function: f, Line: 7})
			}
			b.locations[frame], b.Location = location, append(b.Location, location)
		}
		s.Location = append(s.Location, b.locations[frame])
	}
	b.Sample = append(b.Sample, s)
	return b
}

func fileOf(name string) string {
	switch pkg := newFunction(name, "", 0).pkg; {
	case within(pkg, standardRoots...):
		return "/goroot/src/" + pkg + "/a.go"
	case strings.Contains(pkg, "."):
		return "/go/pkg/mod/" + pkg + "@v1.0.0/a.go"
	default:
		return "/app/" + pkg + "/a.go"
	}
}

func (b *builder) report(t testing.TB, modules ...string) *Report {
	t.Helper()
	r, err := Analyze(bytes.NewReader(encoded(t, &b.Profile)), modules)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOwnerOfAStack(t *testing.T) {
	const (
		brisk   = briskModule + "/"
		encoder = "main.f encoding/json.(*Encoder).Encode "
	)
	for stack, want := range map[string]string{ // the format, direction and call site, or ""
		"main.main main.f+encoding/json.Marshal+encoding/json.newEncodeState runtime.mallocgc runtime.gcAssistAlloc": "JSON encode main.f",
		"main.main shop/api.get github.com/gin-gonic/gin.(*Context).JSON encoding/json.Marshal":                      "JSON encode shop/api.get",
		"main.f log/slog.Info log/slog.(*JSONHandler).Handle":                                                        "JSON encode main.f",
		"main.f log/slog.Info log/slog.(*TextHandler).Handle":                                                        "",
		"runtime.doInit encoding/gob.init.1 encoding/gob.Register":                                                   "",
		"runtime.doInit main.init.0 encoding/json.Unmarshal":                                                         "JSON decode main.init.0",
		"runtime.gcBgMarkWorker runtime.gcDrain":                                                                     "",

		encoder + "bytes.(*Buffer).Write runtime.memmove":                                                 "JSON encode main.f",
		encoder + "bufio.(*Writer).Write os.(*File).Write syscall.Syscall":                                "",
		encoder + "github.com/gin-gonic/gin.(*responseWriter).Write":                                      "",
		encoder + "main.T.MarshalJSON main.helper encoding/hex.Encode":                                    "JSON encode main.f",
		encoder + "main.T.MarshalText main.helper":                                                        "JSON encode main.f",
		encoder + "main.T.MarshalJSON main.helper database/sql.(*DB).Query":                               "",
		"main.f " + brisk + "encoding/json.Marshal main.T.AppendBriskJSON main.helper":                    "JSON encode main.f",
		"main.f " + brisk + "encoding/msgpack.Marshal main.T.MsgpackExtension":                            "MessagePack encode main.f",
		encoder + "net.IP.MarshalText net.IP.appendTo":                                                    "JSON encode main.f",
		encoder + "main.(*sink).Write encoding/hex.Encode":                                                "hex encode main.(*sink).Write",
		"main.f encoding/json.(*Decoder).Decode compress/gzip.(*Reader).Read hash/crc32.Update":           "",
		"main.f " + brisk + "encoding/json.WriteLines[go.shape.int] main.rows.func1":                      "",
		"main.f " + brisk + "encoding/json.ReadLines[go.shape.[]a/b.C].func1 main.f-range1":               "",
		"main.f main.f.ReadLines[...].func1=/go/pkg/mod/" + briskModule + "@v1.0.0/encoding/json/read.go": "JSON decode main.f",

		"main.f encoding/base64.(*Encoding).Decode":                                       "base64 decode main.f",
		"main.f encoding/binary.Write encoding/binary.bigEndian.PutUint32":                "binary encode main.f",
		"main.f crypto/sha256.sum encoding/binary.bigEndian.PutUint32":                    "",
		"main.f encoding/asn1.Unmarshal":                                                  "ASN.1 decode main.f",
		"main.f crypto/x509.ParseCertificate encoding/asn1.Unmarshal":                     "",
		"main.f gopkg.in/yaml%2ev3.Unmarshal":                                             "YAML decode main.f",
		"main.f sigs.k8s.io/yaml.Marshal encoding/json.Marshal":                           "YAML encode main.f",
		"main.f shop/vendor/github.com/goccy/go-json.Marshal":                             "JSON encode main.f",
		"main.f github.com/goccy/go-jsonish.Marshal":                                      "",
		"main.f shop/api.easyjson6601e8cdDecodeShopApi":                                   "JSON decode main.f",
		"main.f shop/api.(*T).MarshalEasyJSON":                                            "JSON encode main.f",
		"main.f shop/api.(*T).UnmarshalMsg":                                               "MessagePack decode main.f",
		"main.f shop/api.(*T).SizeVT=/app/api/t_vtproto.pb.go":                            "Protobuf encode main.f",
		"main.f shop/api.(*T).Unmarshal=/app/api/t.pb.go":                                 "Protobuf decode main.f",
		"main.f shop/api.(*T).Unmarshal":                                                  "",
		"main.f shop/api.(*Reading).AppendReadingJSON shop/api.briskReadingAppendReading": "JSON encode main.f",
		"main.f " + brisk + "jsongen.Unmarshal[...] shop/api.briskTickDecodeTick":         "JSON decode main.f",
		"main.f shop/api.(*server).DecodeRequestJSON":                                     "",
		"_f64toa=avx2/f64toa.c runtime.sigtramp":                                          "JSON unknown _f64toa",
		"main.f encode_github.com/a/b.T=?":                                                "JSON encode main.f",
		"main.f encode_frame=/src/video.c":                                                "",
		"google.golang.org/grpc.recv google.golang.org/protobuf/proto.Size":               "Protobuf encode google.golang.org/grpc.recv",

		"main.main=/go/pkg/mod/a.io/app@v1.0.0/main.go a.io/app/db.Load=/go/pkg/mod/a.io/app@v1.0.0/db/db.go encoding/xml.Unmarshal": "XML decode a.io/app/db.Load",
	} {
		r := newBuilder().add(100, strings.Fields(stack)...).report(t)
		got := ""
		for _, s := range r.Sites {
			got += s.Format + " " + s.Direction + " " + s.Function
		}
		if got != want || (r.Serialization.Value > 0) != (want != "") {
			t.Errorf("%s: got %q, want %q", stack, got, want)
		}
	}
}

func TestModulesSayWhoseCodeItIs(t *testing.T) {
	b := newBuilder().add(100, "main.main", "a.io/shop/api.get", "framework.Render", "encoding/json.Marshal")
	if got := b.report(t).Sites[0].Function; got != "framework.Render" {
		t.Errorf("with no modules the site is %s", got)
	}
	if got := b.report(t, "a.io/shop").Sites[0]; got.Function != "a.io/shop/api.get" || got.Callers[0].Function != "main.main" {
		t.Errorf("with a module the site is %+v", got)
	}
}

func TestHandlersLieBelowMiddleware(t *testing.T) {
	const serve = "net/http.HandlerFunc.ServeHTTP"
	r := newBuilder().
		add(60, serve, "main.logging.func1", serve, "main.list", "main.respond", "encoding/json.Marshal").
		add(30, serve, "main.logging.func1", serve, "main.get", "main.respond", "encoding/json.Marshal").
		add(10, serve, "main.logging.func1", "encoding/json.Marshal").report(t)
	var got []string
	for _, h := range r.Handlers {
		got = append(got, fmt.Sprint(h.Function, " ", h.Percent))
	}
	if want := []string{"main.list 60", "main.get 30", "main.logging.func1 10"}; !slices.Equal(got, want) {
		t.Errorf("handlers are %q, want %q", got, want)
	}
	if s := r.Sites[0]; s.Function != "main.respond" || s.Percent != 90 || len(s.Callers) != 2 {
		t.Errorf("the first site is %+v", s)
	}
}

func TestEchoMiddlewareCallsHandlersDirectly(t *testing.T) {
	const (
		serve   = echoModule + "/v5.(*Echo).ServeHTTP "
		respond = " " + echoModule + "/v5.(*Context).JSON encoding/json.Marshal"
	)
	b := newBuilder()
	for samples, stack := range map[int64]string{
		60: "main.auth.func1 main.list main.respond" + respond,
		50: "main.auth.func1 a.io/trace.Middleware.func1 main.newGet.func1 main.respond" + respond,
		40: "main.newPut.func1 main.respond" + respond,
		30: "main.newSum.func1 main.load encoding/json.Unmarshal",
		20: "main.newEach.func1 main.newEach.func1.1" + respond,
		10: "main.auth.func1" + respond,
	} {
		b.add(samples, strings.Fields(serve+stack)...)
	}
	var got []string
	for _, h := range b.report(t).Handlers {
		got = append(got, h.Function)
	}
	want := strings.Fields("main.list main.newGet.func1 main.newPut.func1 main.newSum.func1 main.newEach.func1 main.auth.func1")
	if !slices.Equal(got, want) {
		t.Errorf("handlers are %q, want %q", got, want)
	}
}

func TestAdviceDependsOnWhoCallsTheCodec(t *testing.T) {
	const (
		brisk   = briskModule + "/"
		handler = "net/http.HandlerFunc.ServeHTTP main.f "
		grpc    = "google.golang.org/grpc.(*Server).handleStream "
		marshal = brisk + "encoding/json.Marshal runtime.mallocgc"
		indent  = brisk + "encoding/json.Indent " + brisk + "internal/json/jsonscan.(*Text).AppendIndent"
	)
	for stack, want := range map[string]string{
		handler + marshal: "repeatedencode marshalwrite",
		handler + brisk + "web.Respond[...] " + marshal:                                    "repeatedencode",
		handler + brisk + "cache.(*Encoded[...]).Get " + marshal:                           "",
		handler + brisk + "cache.(*Encoded[...]).Get main.f.func1 encoding/json.Unmarshal": "repeatedparse",
		handler + brisk + "cache.(*Parsed[...]).Get encoding/json.Unmarshal":               "",
		handler + indent: "indent repeatedencode",
		handler + brisk + "web.Respond[...] " + indent:                              "repeatedencode",
		handler + brisk + "encoding/json.Append main.T.AppendBriskJSON fmt.Appendf": "formatmarshal repeatedencode",
		grpc + "google.golang.org/protobuf/proto.Unmarshal":                         "",
		grpc + "google.golang.org/protobuf/proto.Marshal runtime.mallocgc":          "repeatedencode",
		grpc + "main.(*server).Get encoding/json.Unmarshal":                         "repeatedparse",
	} {
		var got []string
		for _, f := range newBuilder().add(100, strings.Fields(stack)...).report(t).Findings {
			got = append(got, f.Pattern)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", stack, got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		json, other int64
		verdict     Verdict
		says        string
	}{
		{99, 0, TooFewSamples, "Too few samples"},
		{0, 99, TooFewSamples, "Too few samples"},
		{0, 100, None, "serializes nothing"},
		{49, 951, Minor, "leave it alone"},
		{50, 950, Moderate, "the other side of 5%"},
		{200, 800, Moderate, "worth a fix"},
		{201, 799, Major, "the thing to fix"},
	} {
		r := newBuilder().add(test.json, "main.f", "encoding/json.Marshal", "reflect.Value.Field").add(test.other, "main.f").report(t)
		advises := test.verdict == Moderate || test.verdict == Major
		if r.Verdict != test.verdict || !strings.Contains(r.Text(), test.says) || (len(r.Findings) > 0) != advises {
			t.Errorf("%+v: got %s:\n%s", test, r.Verdict, r.Text())
		}
	}
}

var randomFrames = strings.Fields(`main.a main.b main.a-range1 main.T.MarshalJSON net/http.HandlerFunc.ServeHTTP
	encoding/json.Marshal encoding/json.Unmarshal encoding/json.interfaceEncoder encoding/json.typeFields encoding/json/v2.f
	encoding/xml.Unmarshal encoding/xml.(*Decoder).Skip encoding/pem.Decode crypto/x509.ParseCertificate reflect.Value.grow
	os.(*File).Write fmt.Sprintf runtime.growslice runtime.gcBgMarkWorker github.com/a/b.F`)

func randomProfile(seed uint64, stacks, depth int) *builder {
	random := rand.New(rand.NewPCG(seed, 0))
	b := newBuilder()
	for range stacks {
		frames := make([]string, 1+random.IntN(depth))
		for i := range frames {
			frames[i] = randomFrames[random.IntN(len(randomFrames))]
		}
		b.add(1+random.Int64N(9), frames...)
	}
	return b
}

// checkSums checks that every view of a report counts each sample once.
func checkSums(t *testing.T, r *Report) {
	t.Helper()
	want := r.Serialization.Value
	var formats, handlers, coloured int64
	sites := r.Truncated.Value
	for _, f := range r.Formats {
		formats += f.Value
	}
	for _, h := range r.Handlers {
		handlers += h.Value
	}
	for _, s := range r.Sites {
		sites += s.Value
	}
	boxes := r.flame().Boxes
	var shades []shade // of the boxes above
	for _, b := range boxes {
		if shades = append(shades[:b[0]], shade(b[2])); shade(b[2]) >= shadeUnknown && shades[b[0]-1] < shadeUnknown {
			coloured += b[3]
		}
	}
	if formats != want || sites != want || coloured != want || handlers > want || want+r.Beneath.Value+r.Collector.Value > r.Total || len(boxes) > maxBoxes {
		t.Fatalf("formats %d, sites %d, handlers %d, coloured %d, %d boxes; want %d of %d", formats, sites, handlers, coloured, len(boxes), want, r.Total)
	}
	for _, f := range r.Findings {
		if f.AtMost.Value > r.Total {
			t.Fatalf("%s saves %d of %d", f.Pattern, f.AtMost.Value, r.Total)
		}
	}
}

func TestEachSampleCountsOnce(t *testing.T) {
	for seed := range uint64(20) {
		b := randomProfile(seed, 100, 2+int(seed*seed))
		r := b.report(t)
		checkSums(t, r)
		if again := b.report(t); again.Text() != r.Text() {
			t.Fatalf("seed %d: two reports differ", seed)
		}
	}
}

func TestLargeProfilesGiveLightPages(t *testing.T) {
	recursive := slices.Repeat([]string{"encoding/json.Marshal", "main.T.MarshalJSON", "os.(*File).Write"}, 30_000)
	// Many thin boxes, too many that are wide enough to see, and one endless stack.
	for _, b := range []*builder{randomProfile(1, 10_000, 16), randomProfile(1, 1000, 64), newBuilder().add(100, recursive...)} {
		r := b.report(t)
		checkSums(t, r)
		if page, err := r.HTML("large"); err != nil || len(page) > 300<<10 {
			t.Errorf("the page has %d bytes: %v", len(page), err)
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for _, size := range [][2]int{{1e4, 64}, {1e5, 64}, {1e6, 64}, {100, 6400}, {100, 64000}} {
		b.Run(fmt.Sprintf("stacks=%d/depth=%d", size[0], size[1]), func(b *testing.B) {
			data := encoded(b, &randomProfile(1, size[0], size[1]).Profile)
			b.ReportAllocs()
			for b.Loop() {
				r, err := Analyze(bytes.NewReader(data), nil)
				if err != nil {
					b.Fatal(err)
				}
				r.flame()
			}
		})
	}
}
