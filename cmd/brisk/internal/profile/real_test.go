package profile

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
)

// CPU profiles take a minute to make, so those of testdata's programs are kept for each release.
var record = flag.String("record", "", `profile this program of testdata again, such as "patterns"`)

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("needs -record")
	}
	p := profileOf(t, *record, "cpu").Compact()
	p.Mapping = nil // it names a temporary file
	for _, location := range p.Location {
		location.Mapping, location.Address = nil, 0
	}
	release := strings.Join(strings.Split(runtime.Version(), ".")[:2], ".")
	if err := os.WriteFile("testdata/"+*record+"."+release+".pprof", encoded(t, p), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestRecordingsNameNoLocalFile(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.pprof")
	if len(files) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, file := range files {
		p := load(t, file)
		if len(p.Mapping)+len(p.Comments) > 0 {
			t.Errorf("%s has the mappings %v and the comments %q", file, p.Mapping, p.Comments)
		}
		for _, f := range p.Function {
			if strings.HasPrefix(f.Filename, "/") || strings.Contains(f.Filename, ":/") {
				t.Errorf("%s has the path %s", file, f.Filename)
			}
		}
	}
}

// profileOf runs a program of testdata.
func profileOf(t *testing.T, program, kind string) *pprof.Profile {
	file := filepath.Join(t.TempDir(), "profile")
	args := []string{"run"}
	if module, ok := map[string]string{"peers": "bench", "frameworks": "interop"}[program]; ok {
		args = []string{"-C", "../../../../" + module, "run"}
	}
	if program == "engine" {
		args = []string{"run", "../..", "go", "run"}
	}
	if *record != "" {
		args = append(args, "-trimpath")
	}
	source, err := filepath.Abs("testdata/" + program + "/main.go")
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", append(args, source, kind, file)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return load(t, file)
}

func load(t testing.TB, file string) *pprof.Profile {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	p, err := pprof.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func encoded(t testing.TB, p *pprof.Profile) []byte {
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// scenario analyzes one scenario as if it were the whole profile.
func scenario(t *testing.T, p *pprof.Profile, name string) *Report {
	t.Helper()
	all := p.Sample
	defer func() { p.Sample = all }()
	p.Sample = slices.DeleteFunc(slices.Clone(all), func(s *pprof.Sample) bool {
		if p.PeriodType.Type == "cpu" {
			return !s.HasLabel("scenario", name)
		}
		return !slices.ContainsFunc(s.Location, func(l *pprof.Location) bool {
			return slices.ContainsFunc(l.Line, func(line pprof.Line) bool { return line.Function.Name == "main."+name })
		})
	})
	kind, stacks, err := stacksOf(p.Compact(), nil)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	r := summarize(kind, stacks)
	if r.Verdict == TooFewSamples {
		t.Fatalf("%s has only %d samples", name, r.Samples)
	}
	return r
}

func (r *Report) found(pattern string) *Finding {
	if i := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Pattern == pattern }); i >= 0 {
		return &r.Findings[i]
	}
	return nil
}

// fixtures has, for each pattern, the scenarios that must show it and those that must not.
type fixtures map[string]struct{ fires, misses string }

func (f fixtures) check(t *testing.T, p *pprof.Profile) {
	for _, pattern := range slices.Sorted(maps.Keys(f)) {
		for name := range strings.FieldsSeq(f[pattern].fires) {
			r := scenario(t, p, name)
			finding := r.found(pattern)
			if finding == nil || !slices.ContainsFunc(finding.Sites, func(p Part) bool { return p.Function == "main."+name }) {
				t.Errorf("%s doesn't show %s:\n%s", name, pattern, r.Text())
			}
		}
		for name := range strings.FieldsSeq(f[pattern].misses) {
			if r := scenario(t, p, name); r.found(pattern) != nil {
				t.Errorf("%s shows %s:\n%s", name, pattern, r.Text())
			}
		}
	}
}

var cpuFixtures = fixtures{
	"reflection":     {"typedDecode typedEncode", "briskDecode briskCold"},
	"dynamicfields":  {"anyField anyDecode briskAny", "typedEncode typedDecode briskDecode printing"},
	"dynamicdecode":  {"anyDecode briskAny", "anyField typedDecode"},
	"repeatedparse":  {"typedDecode briskDecode", "batchDecode fromGzip"},
	"repeatedencode": {"marshalBlob", "batchEncode"},
	"firstuse":       {"coldType briskCold", "batchCold typedEncode briskDecode freshGob"},
	"wholexml":       {"fewElements", "allElements"},
	"pem":            {"pemAndKey", "pemOnly"},
	"regrowth":       {"freshTarget grownResponse", "reusedTarget toBytes"},
	"marshalwrite":   {"marshalBlob", "batchEncode reusedBuffer"},
	"callbuffer":     {"freshBuffer", "reusedBuffer marshalBlob"},
	"stringcopy":     {"toString", "toBytes"},
	"formatmarshal":  {"printing", "appending"},
	"floatdigits":    {"longFloats", "typedEncode"},
	"indent":         {"indented", "batchIndent typedEncode"},
	"gobpermessage":  {"freshGob", "reusedGob"},
}

func eachRelease(t *testing.T, test func(*testing.T, *pprof.Profile)) {
	for _, release := range []string{"go1.26", "go1.27"} {
		t.Run(release, func(t *testing.T) { test(t, load(t, "testdata/patterns."+release+".pprof")) })
	}
}

func TestPatternsInCPUProfiles(t *testing.T) {
	for _, rule := range append(slices.Clone(rules), pemRule) {
		if f := cpuFixtures[rule.Name]; f.fires == "" || f.misses == "" {
			t.Errorf("%s lacks a fixture or a near miss", rule.Name)
		}
	}
	eachRelease(t, cpuFixtures.check)
}

// This profile is made afresh, so it notices a function that the toolchain or brisk has renamed.
func TestPatternsInAllocationProfile(t *testing.T) {
	fixtures{
		"reflection":    {"freshTarget", "briskDecode"},
		"dynamicfields": {"anyField anyDecode briskAny", "typedDecode briskDecode"},
		"firstuse":      {"coldType briskCold", "batchCold typedDecode"},
		"wholexml":      {"fewElements", "allElements"},
		"pem":           {"pemAndKey", "pemOnly"},
		"regrowth":      {"freshTarget", "typedDecode"},
		"marshalwrite":  {"marshalBlob", "batchEncode"},
		"callbuffer":    {"freshBuffer", "marshalBlob"},
		"formatmarshal": {"printing", "appending"},
		"gobpermessage": {"freshGob", "reusedGob"},
	}.check(t, profileOf(t, "patterns", "allocs"))
}

func TestSharesOfRealPrograms(t *testing.T) {
	eachRelease(t, func(t *testing.T, p *pprof.Profile) {
		if r := scenario(t, p, "hashing"); r.Verdict != None || !strings.Contains(r.Text(), "serializes nothing") {
			t.Errorf("hashing:\n%s", r.Text())
		}
		if r := scenario(t, p, "loopBody"); r.Verdict != Minor || r.Beneath.Percent < 90 || !strings.Contains(r.Text(), "leave it alone") {
			t.Errorf("loopBody:\n%s", r.Text())
		}
		for _, name := range []string{"toFile", "fromGzip"} {
			if r := scenario(t, p, name); r.Beneath.Percent < 30 || r.Serialization.Value == 0 {
				t.Errorf("%s:\n%s", name, r.Text())
			}
		}
		if r := scenario(t, p, "deep"); r.Truncated.Percent < 40 || r.Serialization.Decode.Percent < 95 {
			t.Errorf("deep:\n%s", r.Text())
		}
		r := scenario(t, p, "marshalBlob") // the base64 belongs to JSON
		if len(r.Formats) != 1 || r.Formats[0].Library != "encoding/json" || r.Formats[0].Encode.Percent < 95 ||
			len(r.Handlers) != 1 || r.Handlers[0].Function != "main.marshalBlob" {
			t.Errorf("marshalBlob:\n%s", r.Text())
		}
	})
}

// Each server has middleware for all routes, and more for a group or a route.
func TestFrameworks(t *testing.T) {
	p := load(t, "testdata/frameworks.go1.26.pprof")
	for name, module := range map[string]string{
		"Echo4": echoModule + "/v4", "Echo5": echoModule + "/v5", "Fiber2": fiberModule + "/v2", "Fiber3": fiberModule + "/v3",
	} {
		r := scenario(t, p, name)
		var handlers []string
		for _, h := range r.Handlers {
			handlers = append(handlers, h.Function)
		}
		slices.Sort(handlers)
		if !slices.Equal(handlers, []string{"main.bind" + name, "main.list" + name}) {
			t.Errorf("%s has the handlers %q", name, handlers)
		}
		if r.Serialization.Decode.Percent < 20 || r.found("repeatedparse") != nil {
			t.Errorf("%s: a binding parses a new body each time:\n%s", name, r.Text())
		}
		if r.Formats[0].Modules[0].Module != module || r.Remedies[0].Saves.Value != 0 || r.Remedies[1].Saves.Percent < 50 {
			t.Errorf("%s: the framework calls encoding/json:\n%s", name, r.Text())
		}
	}
}

func TestBuildOfBriskGo(t *testing.T) {
	kind, stacks, err := stacksOf(load(t, "testdata/engine.go1.26.pprof"), nil)
	if err != nil {
		t.Fatal(err)
	}
	r := summarize(kind, stacks)
	f := r.Formats[0]
	if !r.Engine || f.Library != engineLibrary || f.Percent < r.Serialization.Percent-2 || f.Encode.Percent < 10 || f.Decode.Percent < 10 ||
		len(f.Modules) != 1 || f.Modules[0].Module != ownModule || r.Beneath.Value != 0 {
		t.Errorf("the engine does the work:\n%s", r.Text())
	}
	if len(r.Remedies) != 1 || r.Remedies[0].Saves.Value != 0 || r.found("reflection") != nil || r.found("dynamicfields") == nil {
		t.Errorf("only the program's types are left to mend:\n%s", r.Text())
	}
}

func TestPeers(t *testing.T) {
	p := load(t, "testdata/peers.go1.26.pprof")
	for name, want := range map[string]string{
		"sonic": "JSON bytedance/sonic", "goccy": "JSON goccy/go-json", "jsoniter": "JSON json-iterator/go",
		"segmentio": "JSON segmentio/encoding/json", "vmihailenco": "MessagePack vmihailenco/msgpack",
		"shamaton": "MessagePack shamaton/msgpack", "brisk": "MessagePack brisk", "protobuf": "Protobuf protobuf-go",
		"protojson": "JSON protojson", "base64": "base64 encoding/base64", "csv": "CSV encoding/csv",
	} {
		r := scenario(t, p, name)
		if f := r.Formats[0]; len(r.Formats) != 1 || f.Format+" "+f.Library != want || r.Beneath.Value != 0 ||
			f.Encode.Percent < 15 || f.Decode.Percent < 15 || f.Encode.Percent+f.Decode.Percent < 80 || !r.Sites[0].Own {
			t.Errorf("%s:\n%s", name, r.Text())
		}
		if strings.HasPrefix(name, "proto") && (r.found("reflection") != nil || r.Remedies[0].Saves.Percent < 25) {
			t.Errorf("%s is for migrate alone:\n%s", name, r.Text())
		}
		if dynamic := !slices.Contains([]string{"protobuf", "protojson", "base64", "csv"}, name); dynamic != (r.found("dynamicfields") != nil) {
			t.Errorf("%s: dynamicfields should be %t:\n%s", name, dynamic, r.Text())
		}
	}
	if r := scenario(t, p, "clone"); r.Verdict != None {
		t.Errorf("clone:\n%s", r.Text())
	}
	if r := scenario(t, p, "slog"); r.Serialization.Encode.Percent < 50 || len(r.Formats) != 2 ||
		r.Formats[0].Library != "encoding/json" || r.Formats[1].Library != "log/slog" {
		t.Errorf("slog:\n%s", r.Text())
	}
}
