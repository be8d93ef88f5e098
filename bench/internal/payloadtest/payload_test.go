package payloadtest

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/json"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first `seed` of the random documents")
	documents = flag.Uint64("documents", 120, "how many random `documents` to try")
)

// A sample is the messages of one type, and what the command says of them.
type sample struct {
	Messages [][]byte // compact, as the sizes assume of a RawMessage
	Masks    []string

	name   string
	source []byte
	whole  sizes
	masked []*sizes // nil for a mask that is refused
}

// A report is the part of "brisk payload --json" that is checked here.
type report struct {
	Bytes        int64
	WhiteSpace   int64 `json:"white_space"`
	CompactBytes int64 `json:"compact_bytes"`
	Encoded      sizes
	Masked       *sizes
	Fields       []struct {
		Path     string
		OwnBytes int64 `json:"own_bytes"`
	}
}

type sizes struct{ JSON, Msgpack, Protobuf int64 }

// A program is the path of the brisk command.
type program string

func buildCommand(t *testing.T) program {
	path := filepath.Join(t.TempDir(), "brisk.exe")
	if output, err := exec.Command("go", "-C", "../../..", "build", "-o", path, "./cmd/brisk").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program(path)
}

func (p program) payload(args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.Command(string(p), append([]string{"payload"}, args...)...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, &stderr)
	}
	return output, nil
}

func (p program) report(args ...string) (*report, error) {
	output, err := p.payload(append(args, "--json")...)
	if err != nil {
		return nil, err
	}
	r := new(report)
	return r, json.Unmarshal(output, r)
}

// A result is what testdata/check finds with the real encoders.
type result struct {
	Fault  string
	Whole  sizes
	Masked []*sizes
}

var corners = [][]string{
	{`{"-":1}`}, {`{"-":1}`, `{}`}, {`{"a":null}`, `{}`}, {`null`, `{"a":1}`}, {`"2024-02-29T12:00:00Z"`}, {`1e400`}, {`1`, `"a"`},
	{`{"a":{"x":1},"a":{"y":2},"n":1,"n":null,"m":{"1":{"x":1},"1":{"y":2}}}`},
	{`{"v":1,"next":{"v":2,"next":{"v":3,"next":null}}}`, `{"v":4}`},
	{`{"1":{"2":{"3":{}}}}`, `{"a":{"a":{"a":{}}},"":{}}`},
	{strings.Repeat(`{"next":`, 500) + "null" + strings.Repeat("}", 500)},
	{strings.Repeat("[", 100) + strings.Repeat("]", 100)},
	{"[" + strings.Repeat("1,", 1<<16) + "1]", `["` + strings.Repeat("s", 1<<16) + `"]`},
	{`{"a":{"a":{},"b":{}},"b":{"a":{"a":{}},"b":{},"c":{},"d":{},"e":{},"f":{},"g":{},"h":{},"i":{},"j":{},"k":{},"l":{}}}`}, // a map that holds itself
	{strings.Repeat(`{"n":1,"next":`, 300) + "true" + strings.Repeat("}", 300)},
	{tree(14), `{"v":null}`}, // so many paths that they are folded in the middle of the message
	{`{"a":{"a":{"a":null}}}`, `{"a":{"a":{"a":{"1":{},"2":{},"3":{"4":null}},"1":{},"2":{}},"1":{},"2":{}},"1":{},"2":{},"5":{}}`},
}

func tree(depth int) string {
	if depth == 0 {
		return `{"v":0,"l":null}`
	}
	return fmt.Sprintf(`{"v":1,"l":%s,"r":%[1]s}`, tree(depth-1))
}

func samples(t *testing.T) (all []*sample) {
	brisk := buildCommand(t)
	add := func(name string, masks int, messages [][]byte) {
		all = append(all, newSample(t, brisk, name, masks, messages))
	}
	texts := func(list []string) (messages [][]byte) {
		for _, text := range list {
			messages = append(messages, []byte(text))
		}
		return messages
	}
	corpus, err := workload.Corpus()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[*byte]bool{} // some documents serve several workloads
	for _, w := range slices.Concat(workload.Service(), corpus) {
		if first := &w.Messages[0][0]; !seen[first] {
			seen[first] = true
			add(w.Name, 1, w.Messages)
		}
	}
	for _, w := range slices.Concat(workload.Shapes(), workload.Producers()) {
		add(w.Name, 1, w.Messages[:min(len(w.Messages), 16)])
	}
	for i, messages := range corners {
		add(fmt.Sprint("corner ", i), 3, texts(messages))
	}
	for seed := *firstSeed; seed < *firstSeed+*documents; seed++ {
		add(fmt.Sprint("seed ", seed), 4, texts(randomMessages(seed)))
	}
	return all
}

func newSample(t *testing.T, brisk program, name string, masks int, messages [][]byte) *sample {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	s, file := &sample{name: name}, filepath.Join(t.TempDir(), "messages")
	check(os.WriteFile(file, bytes.Join(messages, []byte("\n")), 0o600))
	report, err := brisk.report(file)
	check(err)
	s.whole = report.Encoded
	s.source, err = brisk.payload("--go", file)
	check(err)
	if tidy, _ := format.Source(s.source); !bytes.Equal(tidy, s.source) {
		t.Errorf("%s: gofmt changes\n%s", name, s.source)
	}

	var given, compact, billed int64
	for _, message := range messages {
		var out bytes.Buffer
		check(json.Compact(&out, message))
		s.Messages = append(s.Messages, out.Bytes())
		given, compact = given+int64(len(bytes.TrimSpace(message))), compact+int64(out.Len())
	}
	for _, f := range report.Fields {
		billed += f.OwnBytes
	}
	if report.Bytes != given || report.CompactBytes != compact || billed+report.WhiteSpace != given {
		t.Errorf("%s: %d bytes, %d compact and %d in fields; want %d and %d", name, report.Bytes, report.CompactBytes, billed, given, compact)
	}

	random := rand.New(rand.NewPCG(uint64(given), 0))
	for i := range masks {
		list := randomMask(random, report, i == 2)
		var masked *sizes
		if r, err := brisk.report("--mask="+list, file); err == nil {
			masked = r.Masked
		}
		s.Masks, s.masked = append(s.Masks, list), append(s.masked, masked)
	}
	return s
}

// randomMask picks paths of the report. A wild one goes on past its end, which may be an error.
func randomMask(random *rand.Rand, r *report, wild bool) string {
	var paths []string
	for range 1 + random.IntN(3) {
		i := random.IntN(len(r.Fields))
		if r.Fields[i].Path == "" {
			i = (i + 1) % len(r.Fields)
		}
		paths = append(paths, r.Fields[i].Path)
	}
	if wild {
		paths[0] += "." + plainKeys[random.IntN(len(plainKeys))]
	}
	return strings.Join(paths, ", ")
}

// run builds testdata/check with the types of all the samples, and gives it their messages.
func run(t *testing.T, all []*sample) (results []result) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, replace := t.TempDir(), map[string]string{}
	write := func(name string, content []byte) string {
		must(os.WriteFile(filepath.Join(folder, name), content, 0o600))
		return filepath.Join(folder, name)
	}
	for i, s := range all {
		printed, twins, err := withTwins(i, s.source)
		must(err)
		for kind, text := range map[string]string{"printed": printed, "twins": twins} {
			name := fmt.Sprintf("%s%d.go", kind, i)
			replace[filepath.Join("testdata", "check", name)] = write(name, []byte(text))
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	must(err)
	input, err := json.Marshal(all)
	must(err)
	var stderr strings.Builder
	cmd := exec.Command("go", "run", "-overlay", write("overlay.json", overlay), "-gcflags=-N -l", "./testdata/check")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	must(json.Unmarshal(output, &results))
	return results
}

func TestPrintedTypesRoundTripAndSizesAreReal(t *testing.T) {
	all := samples(t)
	results := run(t, all)
	var accepted, refused, inProtobuf int
	for i, s := range all {
		got := results[i]
		fail := func(format string, args ...any) {
			t.Helper()
			t.Errorf("%s: %s\n%.1000s\n%.1000s", s.name, fmt.Sprintf(format, args...), s.source, bytes.Join(s.Messages, []byte("\n")))
		}
		if got.Fault != "" {
			fail("%s", got.Fault)
			continue
		} else if got.Whole != s.whole {
			fail("the report has %+v, but the encoders write %+v", s.whole, got.Whole)
			continue
		}
		for j, actual := range got.Masked {
			reported := s.masked[j]
			if actual == nil || reported == nil {
				if refused++; actual != reported {
					fail("mask %q: the report has %v, but NewMask gives %v", s.Masks[j], reported, actual)
				}
				continue
			}
			if accepted++; actual.Protobuf < 0 {
				actual.Protobuf = reported.Protobuf
			} else {
				inProtobuf++
			}
			if *actual != *reported {
				fail("mask %q: the report has %+v, but the encoders write %+v", s.Masks[j], *reported, *actual)
			}
		}
	}
	t.Logf("%d samples; %d masks refused, and %d accepted, of which %d in Protobuf too", len(all), refused, accepted, inProtobuf)
	if refused == 0 || 2*inProtobuf < accepted || accepted < refused {
		t.Error("the masks test too little")
	}
}
