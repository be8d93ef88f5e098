//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/brisk-go/brisk/encoding/json/v2"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// checkMarshal encodes v with sorted maps, and then compares the rest as far as their order allows.
func checkMarshal(t *testing.T, v any, c choice) {
	t.Helper()
	about := func() string { return fmt.Sprintf("%v of %T: %s", c.names, v, jsontest.Show(v)) }
	sorted := append(slices.Clip(c.options), json.Deterministic(true))
	agree(t, func(lib library) string {
		out, err := lib.Marshal(v, sorted...)
		return fmt.Sprintf("%s\n%#q %v", jsontest.ShowError(err), out, out == nil)
	}, false, about)
	agree(t, func(lib library) string {
		var out bytes.Buffer
		if err := lib.MarshalWrite(&out, v, c.options...); err != nil {
			return jsontest.ShowError(err)
		}
		text := jsontext.Value(out.Bytes())
		size := len(text)
		err := text.Format(jsontext.ReorderRawObjects(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true))
		return fmt.Sprintf("%d bytes, %v: %s", size, err, text)
	}, true, about)
}

func checkRandomMarshal(t *testing.T, g *jsontest.Gen, typ reflect.Type) {
	t.Helper()
	v := g.Value(typ)
	checkMarshal(t, jsontest.Pick(g, v.Interface(), v.Addr().Interface()), randomOptions(g))
}

func TestMarshalRandomTypes(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, g *jsontest.Gen) {
		typ := randomType(g)
		for range 3 {
			checkRandomMarshal(t, g, typ)
		}
	})
}

func TestMarshalDeclaredTypes(t *testing.T) {
	forSeeds(t, 10, func(t *testing.T, g *jsontest.Gen) {
		for _, typ := range declaredTypes() {
			checkRandomMarshal(t, g, typ)
		}
	})
}

func FuzzMarshal(f *testing.F) {
	for i, doc := range fuzzDocuments {
		f.Add(doc, 1e-7*float64(i), uint16(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, s string, x float64, typeSeed uint16, seed uint64) {
		g := jsontest.New(seed)
		checkRandomMarshal(t, g, fuzzType(typeSeed))
		checkMarshal(t, struct {
			Method jsontest.ValueJSON `json:",omitempty"`
			Text   *string            `json:",omitempty"`
			Number float64            `json:",string"`
			Map    map[string]float32
			Raw    jsontext.Value `json:",omitempty"`
		}{jsontest.ValueJSON{Text: "1"}, &s, x, map[string]float32{s: float32(x)}, []byte(s)}, randomOptions(g))
		checkMarshal(t, jsontest.CatchAllRaw{Rest: []byte(s)}, randomOptions(g))
	})
}
