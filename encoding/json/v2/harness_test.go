//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"flag"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json/v2"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "first seed of each random test; the rest follow in order")
	rounds    = flag.Float64("rounds", 1, "multiplies the number of seeds; 0 runs the first seed alone")
)

// A library lets one piece of test code drive either implementation.
type library struct {
	Marshal       func(any, ...json.Options) ([]byte, error)
	MarshalWrite  func(io.Writer, any, ...json.Options) error
	Unmarshal     func([]byte, any, ...json.Options) error
	UnmarshalRead func(io.Reader, any, ...json.Options) error
}

var (
	ours     = library{json.Marshal, json.MarshalWrite, json.Unmarshal, json.UnmarshalRead}
	standard = library{std.Marshal, std.MarshalWrite, std.Unmarshal, std.UnmarshalRead}
)

// An experiment uses a library and says what happened. It runs more than once, so it makes for itself whatever it changes.
type experiment func(lib library) string

// on adds the calls of methods to the outcome. A method that is reached through a nil pointer panics whoever calls it.
func (run experiment) on(lib library, anyOrder bool) (outcome string) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			outcome = fmt.Sprint("panic: ", p)
		}
	}()
	calls := jsontest.RecordCalls(func() { outcome = run(lib) })
	if anyOrder {
		slices.Sort(calls)
	}
	return outcome + "\ncalls: " + strings.Join(calls, " ")
}

// agree fails the test unless both libraries give the same outcome. anyOrder is for one that follows the order of a map.
func agree(t *testing.T, run experiment, anyOrder bool, about func() string) {
	t.Helper()
	want, got := run.on(standard, anyOrder), run.on(ours, anyOrder)
	if got == want {
		return
	}
	// Where the order of a map decides which error comes first, there is no one right answer.
	for range min(200, 1+(1<<20)/len(want)) {
		if run.on(standard, anyOrder) != want {
			return
		}
	}
	got, want = jsontest.Excerpts(got, want)
	t.Errorf("%s\nbrisk: %s\n  std: %s", jsontest.Clip(about(), 1800), got, want)
}

// forSeeds calls f with about n generators, scaled by the flags. It stops after a few failures.
func forSeeds(t *testing.T, n int, f func(t *testing.T, g *jsontest.Gen)) {
	if testing.Short() {
		n /= 10
	}
	for i := range max(1, uint64(float64(n)**rounds)) {
		f(t, jsontest.New(*firstSeed+i))
		if t.Failed() {
			t.Fatalf("repeat with -run '^%s$' -seed %d -rounds 0", t.Name(), *firstSeed+i)
		}
	}
}

// A choice is some options, and their names.
type choice struct {
	options []json.Options
	names   []string
}

func (c *choice) add(name string, option json.Options) {
	c.options, c.names = append(c.options, option), append(c.names, name)
}

var switches = []struct {
	name string
	set  func(bool) json.Options
}{
	{"AllowDuplicateNames", jsontext.AllowDuplicateNames},
	{"AllowInvalidUTF8", jsontext.AllowInvalidUTF8},
	{"EscapeForHTML", jsontext.EscapeForHTML},
	{"EscapeForJS", jsontext.EscapeForJS},
	{"Multiline", jsontext.Multiline},
	{"Deterministic", json.Deterministic},
	{"FormatDurationAsNano", v1.FormatDurationAsNano},
	{"FormatNilMapAsNull", json.FormatNilMapAsNull},
	{"FormatNilSliceAsNull", json.FormatNilSliceAsNull},
	{"MatchCaseInsensitiveNames", json.MatchCaseInsensitiveNames},
	{"OmitZeroStructFields", json.OmitZeroStructFields},
	{"RejectUnknownMembers", json.RejectUnknownMembers},
	{"StringifyNumbers", json.StringifyNumbers},
}

// randomOptions gives none in a third of the calls, and now and then one that the engines leave alone.
func randomOptions(g *jsontest.Gen) (c choice) {
	for range jsontest.Pick(g, 0, 0, 1, 1, 2, 5) {
		switch g.IntN(40) {
		case 0:
			c.add("WithIndent", jsontext.WithIndent(jsontest.Pick(g, "", " ", "\t ")))
		case 1:
			c.add("WithIndentPrefix", jsontext.WithIndentPrefix(jsontest.Pick(g, "", "  ")))
		case 2:
			c.add("DefaultOptionsV2", json.DefaultOptionsV2())
		case 3:
			c.add("another", jsontest.Pick(g, nil, v1.DefaultOptionsV1(), jsontext.SpaceAfterComma(true), v1.MergeWithLegacySemantics(true)))
		default:
			s, on := jsontest.Pick(g, switches...), !g.OneIn(8)
			c.add(fmt.Sprintf("%s(%v)", s.name, on), s.set(on))
		}
	}
	if g.OneIn(5) {
		c.options = []json.Options{json.JoinOptions(c.options...)}
	}
	return c
}

// randomType avoids most types that version 2 refuses whole, as those would test nothing more. Now and then
// a field with a method comes first, since the engines can't start a call over once a method has run.
func randomType(g *jsontest.Gen) reflect.Type {
	t := g.Type()
	for tries := 0; tries < 8 && !g.OneIn(10) && isRefused(t); tries++ {
		t = g.Type()
	}
	if !g.OneIn(3) {
		return t
	}
	return reflect.StructOf([]reflect.StructField{
		{Name: "First", Type: reflect.TypeFor[jsontest.ValueText]()},
		{Name: "Then", Type: t, Tag: jsontest.Pick[reflect.StructTag](g, "", `json:",omitempty"`)},
		{Name: "Last", Type: jsontest.Pick(g, reflect.TypeFor[jsontest.ValueStream](), reflect.TypeFor[int]())},
		{Name: "N", Type: reflect.TypeFor[int]()},
	})
}

func isRefused(t reflect.Type) bool {
	zero := experiment(func(lib library) string {
		_, err := lib.Marshal(reflect.New(t).Interface())
		return jsontest.ShowError(err)
	})
	return !strings.HasPrefix(zero.on(standard, false), jsontest.ShowError(nil))
}
