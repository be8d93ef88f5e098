package jsongen_test

import (
	"bytes"
	stdjson "encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/gentest"
	"github.com/brisk-go/brisk/internal/json/gentest/version1"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var seeds = flag.Uint64("seeds", 90, "how many seeds each random test tries on each type")

var specimens = append(slices.Clone(gentest.Specimens),
	gentest.Of((*version1.Tick).AppendTickJSON, (*version1.Tick).DecodeTickJSON),
	gentest.Of((*version1.Order).AppendOrderJSON, (*version1.Order).DecodeOrderJSON))

// references returns the ordinary calls, in the form of s's methods.
func references(s gentest.Specimen) map[string]gentest.Specimen {
	all := map[string]gentest.Specimen{"brisk": {
		Append: func(v any, dst []byte) ([]byte, error) { return json.Append(dst, v) },
		Decode: func(v any, data []byte) error { return json.Unmarshal(data, v) },
	}}
	if !s.Own {
		all["encoding/json"] = gentest.Specimen{
			Append: func(v any, dst []byte) ([]byte, error) {
				text, err := stdjson.Marshal(v)
				return append(dst, text...), err
			},
			Decode: func(v any, data []byte) error { return stdjson.Unmarshal(data, v) },
		}
	}
	return all
}

// agree fails unless observe sees the same, and makes the same calls of users' methods, with every library.
func agree(t *testing.T, s gentest.Specimen, about any, observe func(gentest.Specimen) string) {
	t.Helper()
	run := func(library gentest.Specimen) (seen string) {
		defer func() {
			if p := recover(); p != nil { // as a method may, when it is promoted from a nil pointer
				seen = "panic"
			}
		}()
		calls := jsontest.RecordCalls(func() { seen = observe(library) })
		return seen + "\ncalls: " + strings.Join(calls, " ")
	}
	got := run(s)
	for name, library := range references(s) {
		want := run(library)
		// The standard library panics on some targets, and the keys of a map can have the same text.
		for try := 0; want != got && try < 50; try++ {
			want = run(library)
		}
		if want != got && (want != "panic" || name == "brisk") {
			got, want = jsontest.Excerpts(got, want)
			t.Fatalf("%v, %s:\ngenerated: %s\n%9s: %s", s.Type, jsontest.Clip(fmt.Sprintf("%#q", about), 1000), got, name, want)
		}
	}
}

func agreeOnValue(t *testing.T, s gentest.Specimen, about string, v any) {
	t.Helper()
	agree(t, s, about, func(library gentest.Specimen) string {
		buffer := bytes.Repeat([]byte("#"), 200)
		out, err := library.Append(v, buffer[:2])
		return fmt.Sprintf("%s\n%s\n%s", out, jsontest.ShowError(err), buffer)
	})
}

// agreeOnInput decodes into the value of the seed, or with seed 0 into a zero one.
func agreeOnInput(t *testing.T, s gentest.Specimen, seed uint64, data []byte) {
	t.Helper()
	agree(t, s, fmt.Sprintf("target %d, input %s", seed, data), func(library gentest.Specimen) string {
		g, target := jsontest.New(seed), reflect.New(s.Type)
		if seed != 0 {
			target = g.Value(s.Type).Addr()
		}
		input := bytes.Clone(data)
		err := library.Decode(target.Interface(), input)
		failure := jsontest.ShowError(err)
		clear(input)
		seen := failure + "\n" + jsontest.ShowValue(target)
		for _, old := range g.References { // which show what has been reused
			seen += "\n" + jsontest.ShowValue(old)
		}
		return seen
	})
}

func forSeeds(t *testing.T, f func(t *testing.T, s gentest.Specimen, g *jsontest.Gen)) {
	n := *seeds
	if testing.Short() {
		n /= 30
	}
	for _, s := range specimens {
		t.Run(s.Type.Name(), func(t *testing.T) {
			for seed := range n {
				f(t, s, jsontest.New(seed+1))
			}
		})
	}
}

func TestRandomValues(t *testing.T) {
	forSeeds(t, func(t *testing.T, s gentest.Specimen, g *jsontest.Gen) {
		agreeOnValue(t, s, fmt.Sprint("seed ", g.Seed), g.Value(s.Type).Addr().Interface())
	})
}

func TestRandomInputs(t *testing.T) {
	forSeeds(t, func(t *testing.T, s gentest.Specimen, g *jsontest.Gen) {
		// Brisk's own output stays on the straight line, which other documents leave at once.
		doc, err := json.Marshal(g.Value(s.Type).Addr().Interface())
		switch {
		case err != nil || g.OneIn(2):
			doc = g.Document(reflect.New(s.Type).Elem())
		case g.OneIn(2):
			doc = swapValue(g, doc)
		}
		if g.OneIn(4) {
			doc = g.Damage(doc)
		}
		agreeOnInput(t, s, jsontest.Pick(g, 0, g.Seed+1), doc)
	})
}

// swapValue puts any value in the place of one of doc's members.
func swapValue(g *jsontest.Gen, doc []byte) []byte {
	at := g.IntN(len(doc))
	at += bytes.Index(doc[at:], []byte(`":`)) + len(`":`)
	dec := stdjson.NewDecoder(bytes.NewReader(doc[min(at, len(doc)):]))
	if dec.Decode(new(stdjson.RawMessage)) != nil {
		return doc
	}
	return slices.Concat(doc[:at], g.AnyDocument(), doc[at+int(dec.InputOffset()):])
}

func FuzzDecode(f *testing.F) {
	for i, s := range specimens {
		g := jsontest.New(uint64(i))
		doc, _ := json.Marshal(g.Value(s.Type).Addr().Interface())
		f.Add(uint8(i), uint8(0), doc)
		f.Add(uint8(i), uint8(i), g.Document(reflect.New(s.Type).Elem()))
	}
	f.Fuzz(func(t *testing.T, which, target uint8, data []byte) {
		s := specimens[int(which)%len(specimens)]
		agreeOnInput(t, s, uint64(target), data)
		if v := reflect.New(s.Type).Interface(); s.Decode(v, data) == nil {
			agreeOnValue(t, s, string(data), v)
		}
	})
}
