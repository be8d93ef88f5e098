package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "first seed of each random test; the rest follow in order")
	rounds    = flag.Float64("rounds", 1, "multiplies the number of seeds; 0 runs the first seed alone")
	logSeeds  = flag.Bool("logseeds", false, "print each seed before it runs, to find the one that crashes or hangs")
)

type decoder interface {
	Decode(any) error
	Token() (stdjson.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
	UseNumber()
	DisallowUnknownFields()
}

type encoder interface {
	Encode(any) error
	SetIndent(prefix, indent string)
	SetEscapeHTML(bool)
}

// library lets one piece of test code drive either implementation.
type library struct {
	Marshal       func(any) ([]byte, error)
	MarshalIndent func(any, string, string) ([]byte, error)
	Append        func([]byte, any) ([]byte, error)
	Unmarshal     func([]byte, any) error
	Valid         func([]byte) bool
	Compact       func(*bytes.Buffer, []byte) error
	Indent        func(*bytes.Buffer, []byte, string, string) error
	HTMLEscape    func(*bytes.Buffer, []byte)
	NewDecoder    func(io.Reader) decoder
	NewEncoder    func(io.Writer) encoder
}

var (
	ours = library{
		json.Marshal, json.MarshalIndent, json.Append, json.Unmarshal,
		json.Valid, json.Compact, json.Indent, json.HTMLEscape,
		func(r io.Reader) decoder { return json.NewDecoder(r) },
		func(w io.Writer) encoder { return json.NewEncoder(w) },
	}
	standard = library{
		stdjson.Marshal, stdjson.MarshalIndent, referenceAppend, stdjson.Unmarshal,
		stdjson.Valid, stdjson.Compact, stdjson.Indent, stdjson.HTMLEscape,
		func(r io.Reader) decoder { return stdjson.NewDecoder(r) },
		func(w io.Writer) encoder { return stdjson.NewEncoder(w) },
	}
)

// referenceAppend defines Append, which the standard library lacks.
func referenceAppend(dst []byte, v any) ([]byte, error) {
	b, err := stdjson.Marshal(v)
	if err != nil {
		return dst, err
	}
	return append(dst, b...), nil
}

// fact is one observation. The libraries agree on it if its text is the same,
// and brisk's cost is no higher.
type fact struct {
	name, text string
	cost       int
}

// report is what one library did in one experiment.
type report struct {
	facts    []fact
	panicked any
}

func (r *report) text(name, text string)       { r.facts = append(r.facts, fact{name: name, text: text}) }
func (r *report) bytes(name string, b []byte)  { r.text(name, string(b)) }
func (r *report) value(name string, v any)     { r.text(name, jsontest.Show(v)) }
func (r *report) error(name string, err error) { r.text(name+" error", jsontest.ShowError(err)) }
func (r *report) cost(name string, n int)      { r.facts = append(r.facts, fact{name: name, cost: n}) }

// experiment uses a library and reports what happened. It runs more than once,
// so it makes for itself whatever it changes.
type experiment func(lib library, r *report)

func (run experiment) on(lib library) (r report) {
	// A stray pointer should fail the test with its seed, not end the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r.panicked = recover(); r.panicked != nil {
			r.text("panic", fmt.Sprintf("%v\n%s", r.panicked, debug.Stack()))
		}
	}()
	calls := jsontest.RecordCalls(func() { run(lib, &r) })
	r.text("method calls", strings.Join(calls, " "))
	return r
}

// difference describes the first way in which got falls short of want.
func difference(got, want report) string {
	if got.panicked != nil {
		// A method reached through a nil pointer panics whoever calls it.
		if _, inMethod := want.panicked.(runtime.Error); inMethod {
			return ""
		}
		return "brisk panicked: " + jsontest.Clip(got.facts[len(got.facts)-1].text, 2500)
	}
	if want.panicked != nil {
		want.facts = want.facts[:len(want.facts)-1]
	}
	for i, w := range want.facts {
		g := got.facts[min(i, len(got.facts)-1)]
		switch {
		case g.name != w.name:
			return fmt.Sprintf("brisk reports %q where std reports %q", g.name, w.name)
		case g.cost > w.cost:
			return fmt.Sprintf("%s: brisk %d, std only %d", w.name, g.cost, w.cost)
		case g.text != w.text:
			gotText, wantText := jsontest.Excerpts(g.text, w.text)
			return fmt.Sprintf("%s differs\nbrisk: %#q\n  std: %#q", w.name, gotText, wantText)
		}
	}
	return ""
}

// disagreement runs the experiment on both libraries, and returns "" if they agree.
func (run experiment) disagreement() string {
	want := run.on(standard)
	diff := difference(run.on(ours), want)
	if diff == "" || want.panicked != nil {
		return diff
	}
	// Map keys with the same text come out in the order of iteration, and then
	// there is no one right answer. The rarer order can be as rare as 1 in 8.
	for range min(100, 1+(4<<20)/want.size()) {
		if !slices.Equal(run.on(standard).facts, want.facts) {
			return ""
		}
	}
	return diff
}

func (r *report) size() int {
	n := 0
	for _, f := range r.facts {
		n += len(f.name) + len(f.text)
	}
	return n
}

// checker collects the disagreements of one test and prints the shortest few,
// which does the work of a shrinker.
type checker struct {
	rerun    string // flags that repeat the current seed
	failures []failure
}

type failure struct {
	size int
	text string
}

func newChecker(t *testing.T) *checker {
	c := new(checker)
	t.Cleanup(func() {
		slices.SortStableFunc(c.failures, func(a, b failure) int { return a.size - b.size })
		for i, f := range c.failures[:min(3, len(c.failures))] {
			t.Errorf("disagreement %d of %d found%s", i+1, len(c.failures), f.text)
		}
	})
	return c
}

// gaveUp reports that there are enough failures to choose from.
func (c *checker) gaveUp() bool { return len(c.failures) >= 30 }

// agree checks one experiment. The context alternates labels and the things to
// print after them if it fails.
func (c *checker) agree(run experiment, context ...any) {
	if c.gaveUp() {
		return
	}
	diff := run.disagreement()
	if diff == "" {
		return
	}
	f := failure{text: c.rerun}
	for pair := range slices.Chunk(context, 2) {
		text := describe(pair[1])
		f.size += len(text)
		f.text += fmt.Sprintf("\n%s: %s", pair[0], jsontest.Clip(text, 700))
	}
	f.text += "\n" + diff
	c.failures = append(c.failures, f)
}

func describe(v any) string {
	switch v := v.(type) {
	case []byte:
		return fmt.Sprintf("%#q", v)
	case reflect.Value:
		return jsontest.ShowValue(v)
	}
	return fmt.Sprintf("%+v", v)
}

// forSeeds calls f with about n generators, scaled by the flags.
func forSeeds(t *testing.T, n int, f func(c *checker, g *jsontest.Gen)) {
	c := newChecker(t)
	if raceEnabled { // it is ten times slower, and these tests use one goroutine
		n /= 5
	}
	count := max(1, uint64(float64(sized(n/20, n))**rounds))
	for i := uint64(0); i < count && !c.gaveUp(); i++ {
		seed := *firstSeed + i
		c.rerun = fmt.Sprintf("; repeat with -run '^%s$' -seed %d -rounds 0", t.Name(), seed)
		if *logSeeds {
			fmt.Fprintln(os.Stderr, t.Name(), "seed", seed)
		}
		f(c, jsontest.New(seed))
	}
}

// sized chooses by the -short flag. What a seed generates never depends on it.
func sized[T any](short, full T) T {
	if testing.Short() {
		return short
	}
	return full
}

// skipIfShort is for tests that need megabytes of input, which emulators are too slow for.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs large inputs")
	}
}
