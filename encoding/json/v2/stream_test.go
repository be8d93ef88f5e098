//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json/v2"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// A recorder is a writer that is no bytes.Buffer. It fails once it has limit bytes, unless that is 0.
type recorder struct {
	text    []byte
	largest int
	limit   int
}

func (r *recorder) Write(p []byte) (int, error) {
	if r.limit > 0 && len(r.text)+len(p) > r.limit {
		return 0, jsontest.ErrIO
	}
	r.text, r.largest = append(r.text, p...), max(r.largest, len(p))
	return len(p), nil
}

type row struct {
	Empty  *row `json:",omitempty"`
	Text   string
	Number float64        `json:",omitzero"`
	Rest   map[string]any `json:",embed"`
}

// longValue is a few megabytes of JSON, with all that a flush must not cut.
func longValue() map[string][]row {
	rows := make([]row, 30_000)
	for i := range rows {
		rows[i].Text = strings.Repeat(`",[{\`, i%17)
		if i%7 == 0 {
			rows[i].Rest = map[string]any{"k": []any{i, "]"}}
		}
	}
	rows[9000].Text = strings.Repeat("x,", 400_000)
	return map[string][]row{"a/\"b": rows}
}

func TestMarshalWriteLongOutput(t *testing.T) {
	for name, spoil := range map[string]func(*row, *recorder){
		"sound":        func(*row, *recorder) {},
		"NaN":          func(r *row, _ *recorder) { r.Number = math.NaN() },
		"bad text":     func(r *row, _ *recorder) { r.Text = "\xff" },
		"in catch-all": func(r *row, _ *recorder) { r.Rest = map[string]any{"k": []any{1, func() {}}} },
		"writer":       func(_ *row, w *recorder) { w.limit = 600_000 },
	} {
		agree(t, func(lib library) string {
			v, w := longValue(), new(recorder)
			spoil(&v["a/\"b"][29_000], w)
			err := lib.MarshalWrite(w, v)
			if len(w.text) == 0 || w.largest > 1<<20 {
				t.Errorf("%s: %d bytes have been written, and %d at once", name, len(w.text), w.largest)
			}
			if err != nil {
				return jsontest.ShowError(err)
			}
			return string(w.text)
		}, false, func() string { return name })
	}
}

// A reader may fail, or give more than the value, at any place.
func TestUnmarshalReadRandomReaders(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, g *jsontest.Gen) {
		into := target{typ: jsontest.Pick(g, reflect.TypeFor[any](), randomType(g))}
		doc := into.document(g, choice{})
		reader := g.Reader(doc)
		// How much an error quotes of bad text depends on the size of a buffer, and an early EOF ends the input.
		if bytes.ContainsAny(doc, `\`) || bytes.ContainsFunc(doc, func(r rune) bool { return r > '~' }) {
			return
		}
		for i := range reader.Packets {
			if reader.Packets[i].Err != nil {
				reader.Packets[i].Err = jsontest.ErrIO
			}
		}
		agree(t, func(lib library) string {
			own := reader
			return into.outcome(func(v any) error { return lib.UnmarshalRead(&own, v) })
		}, false, func() string { return fmt.Sprintf("%#q into %v, by %v", doc, into.typ, reader.Packets) })
	})
}

// A stall fails the test if it is read, as a connection that stays open would block.
type stall struct{ t *testing.T }

func (s stall) Read([]byte) (int, error) {
	s.t.Error("it has read on after a syntax error")
	return 0, io.EOF
}

func TestUnmarshalReadStopsAtSyntaxError(t *testing.T) {
	for _, text := range []string{"<html>", `{"a":[1,,2`, `{} x`} {
		agree(t, func(lib library) string {
			return jsontest.ShowError(lib.UnmarshalRead(io.MultiReader(strings.NewReader(text), stall{t}), new(any)))
		}, false, func() string { return text })
	}
}

type link struct {
	Method jsontest.IntText
	Next   *link          `json:",omitempty"`
	Items  []any          `json:",omitempty"`
	Map    map[string]any `json:",omitempty"`
}

func TestMarshalCyclesAndDepth(t *testing.T) {
	byPointer, bySlice, byMap := new(link), &link{Items: make([]any, 1)}, &link{Map: map[string]any{}}
	byPointer.Next, bySlice.Items[0], byMap.Map["k"] = byPointer, bySlice.Items, byMap
	values := []any{byPointer, bySlice, byMap}
	for _, depth := range []int{999, 1000, 1001, 9999, 10_000} {
		var chain *link
		var list any = jsontest.ValueJSON{Text: "[[]]"}
		for range depth {
			chain, list = &link{Next: chain}, []any{list}
		}
		values = append(values, chain, list, []jsontext.Value{[]byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))})
	}
	for i, v := range values {
		agree(t, func(lib library) string {
			out, err := lib.Marshal(v)
			return fmt.Sprintf("%s %s", jsontest.ShowError(err), out)
		}, false, func() string { return fmt.Sprint("value ", i) })
	}
}

// The standard package allocates for each of these, so this shows that the engines serve the calls.
func TestEnginesServe(t *testing.T) {
	if raceEnabled {
		t.Skip("pools drop what they are given")
	}
	type message struct {
		Name  string
		Sizes map[string]int
	}
	v := &message{"a", map[string]int{"b": 1, "c": 2}}
	for _, options := range [][]json.Options{nil, {json.Deterministic(true)}, {json.JoinOptions(json.DefaultOptionsV2(), jsontext.WithIndent(" "))}} {
		if n := testing.AllocsPerRun(100, func() { _, _ = json.Marshal(v, options...) }); n != 1 {
			t.Errorf("Marshal with %d options: %v allocations, want 1", len(options), n)
		}
	}
	text := []byte("[" + strings.Repeat("1,", 500) + "1]")
	count := func(unmarshal func([]byte, any, ...json.Options) error) float64 {
		return testing.AllocsPerRun(100, func() { _ = unmarshal(text, new([]int), json.RejectUnknownMembers(true)) })
	}
	if got, theirs := count(json.Unmarshal), count(std.Unmarshal); got > 3 || theirs <= 3 {
		t.Errorf("Unmarshal: %v allocations, and %v in the standard package", got, theirs)
	}
}
