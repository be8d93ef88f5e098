//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"bytes"
	"encoding/json/jsontext"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/brisk-go/brisk/encoding/json/v2"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// Located keeps all that a decoder tells of its place.
type Located struct {
	Place string
	Peeks bool
}

func (l *Located) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	before := fmt.Sprint(dec.InputOffset(), dec.StackDepth(), dec.StackPointer())
	value, err := dec.ReadValue()
	l.Place = fmt.Sprint(before, " ", value, " ", dec.InputOffset(), dec.StackPointer())
	if len(value)%4 == 1 {
		l.Peeks = dec.PeekKind() != 0
	}
	return err
}

// declaredTypes adds what version 2 has rules of its own for to the pool, and puts each type in the places that matter.
var declaredTypes = sync.OnceValue(func() (all []reflect.Type) {
	type omissions struct {
		A *string            `json:",omitempty"`
		B any                `json:",omitempty"`
		C struct{}           `json:",omitempty"`
		D **[]int            `json:",omitempty"`
		E jsontest.ValueJSON `json:",omitempty"`
		F *omissions         `json:",omitempty"`
		G int                `json:",omitempty"`
	}
	type loose struct {
		Method jsontest.ValueText
		AB     int            `json:"a_b,case:ignore"`
		Twin   []int          `json:"ab,case:ignore"`
		Inner  *loose         `json:"inner,case:ignore"`
		Rest   map[string]int `json:",embed"`
	}
	own := []any{
		Located{}, omissions{}, loose{}, [3]byte{}, [2]jsontest.ValueText{}, map[int8]jsontest.ValueText{}, map[uint]time.Time{},
		struct {
			A, B []int
			C    []Located
			D    map[string]any
			E    struct{ X, Y *Located }
			F    [2]struct {
				S string
				L Located
			}
		}{},
		struct {
			F float32 `json:",string"`
			P *int8   `json:",string"`
		}{},
	}
	types := jsontest.Declared()
	for _, v := range own {
		types = append(types, reflect.TypeOf(v), reflect.TypeOf(v), reflect.TypeOf(v))
	}
	for _, t := range types {
		all = append(all, t, reflect.StructOf([]reflect.StructField{
			{Name: "First", Type: reflect.TypeFor[jsontest.ValueText]()},
			{Name: "Field", Type: t, Tag: `json:",omitempty"`},
			{Name: "List", Type: reflect.SliceOf(t)},
			{Name: "Map", Type: reflect.MapOf(reflect.TypeFor[string](), t)},
			{Name: "A", Type: reflect.TypeFor[int]()},
			{Name: "B", Type: reflect.TypeFor[string]()},
			{Name: "C", Type: reflect.TypeFor[bool]()},
			{Name: "D", Type: reflect.TypeFor[float64]()},
			{Name: "E", Type: reflect.TypeFor[any]()},
		}))
	}
	return all
})

// A target is a recipe for a value to decode into, so that each library gets its own.
type target struct {
	typ  reflect.Type
	seed uint64 // 0 for the zero value
}

// build returns the value, and the pointers, maps and slices inside it.
func (t target) build() (reflect.Value, []reflect.Value) {
	if t.seed == 0 {
		return reflect.New(t.typ).Elem(), nil
	}
	g := jsontest.New(t.seed)
	return g.Value(t.typ), g.References
}

// document returns input for the target. Much of it is what Marshal writes, since version 2 stops at the first oddity.
func (t target) document(g *jsontest.Gen, c choice) []byte {
	v, _ := t.build()
	doc := g.Document(v)
	if g.OneIn(2) {
		written := g.Value(t.typ).Addr().Interface()
		experiment(func(lib library) string {
			options := append([]json.Options{json.Deterministic(true), jsontext.AllowInvalidUTF8(true)}, c.options...)
			if out, err := lib.Marshal(written, options...); err == nil {
				doc = out
			}
			return ""
		}).on(standard, false)
	}
	if g.OneIn(6) {
		return g.Damage(doc)
	}
	return doc
}

// outcome reports one call of decode on a new target, and what has become of the parts that it had.
func (t target) outcome(decode func(any) error) string {
	v, references := t.build()
	text := jsontest.ShowError(decode(v.Addr().Interface())) + "\n" + jsontest.ShowValue(v)
	for _, r := range references[max(0, len(references)-8):] {
		text += "\n" + jsontest.ShowValue(r)
	}
	return text
}

func checkUnmarshal(t *testing.T, into target, doc []byte, c choice) {
	t.Helper()
	about := func() string {
		v, _ := into.build()
		return fmt.Sprintf("%v of %#q\ninto %v: %s", c.names, jsontest.Clip(string(doc), 600), jsontest.Clip(into.typ.String(), 600), jsontest.ShowValue(v))
	}
	agree(t, func(lib library) string {
		return into.outcome(func(v any) error { return lib.Unmarshal(bytes.Clone(doc), v, c.options...) })
	}, false, about)
	// How much an error quotes of a bad escape depends on how the text has arrived, so that is the same for both.
	if jsontext.Value(doc).IsValid(jsontext.AllowDuplicateNames(true)) {
		agree(t, func(lib library) string {
			return into.outcome(func(v any) error { return lib.UnmarshalRead(iotest.HalfReader(bytes.NewReader(doc)), v, c.options...) })
		}, false, about)
	}
}

func checkRandomUnmarshal(t *testing.T, g *jsontest.Gen, typ reflect.Type) {
	t.Helper()
	into, c := target{typ, jsontest.Pick(g, 0, g.Uint64())}, randomOptions(g)
	checkUnmarshal(t, into, into.document(g, c), c)
}

func TestUnmarshalRandomTypes(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, g *jsontest.Gen) {
		typ := randomType(g)
		for range 4 {
			checkRandomUnmarshal(t, g, typ)
		}
	})
}

func TestUnmarshalDeclaredTypes(t *testing.T) {
	forSeeds(t, 10, func(t *testing.T, g *jsontest.Gen) {
		for _, typ := range declaredTypes() {
			checkRandomUnmarshal(t, g, typ)
		}
	})
}

var fuzzDocuments = []string{
	`{"First":"a","Field":{"0":"x","-0":"y"},"List":[{"A_B":1,"ab":[2],"z":3},null],"Map":{"k":"QQ=="},"E":[1e999]}`,
	`[0,-1.5e-7,18446744073709551616,true,null,{}]`,
	"\"a\\n\\ud83c\\udf4e\\ud83c<é\u2028\xff\"",
	"{\r\n\t\"a\": [1, 2],\r\n\t\"b\": {\"b\": null}, \"Known\": 1\r\n}",
	`{"cut":["off`,
}

// fuzzType takes a narrow seed because reflect never frees a type.
func fuzzType(seed uint16) reflect.Type {
	if declared := declaredTypes(); int(seed) < len(declared) {
		return declared[len(declared)-1-int(seed)]
	}
	return randomType(jsontest.New(uint64(seed)))
}

func FuzzUnmarshal(f *testing.F) {
	for i, doc := range fuzzDocuments {
		f.Add([]byte(doc), uint16(18*i), uint64(i))
	}
	for seed := range uint16(54) {
		f.Add(target{typ: fuzzType(seed)}.document(jsontest.New(1), choice{}), seed, uint64(0))
	}
	f.Fuzz(func(t *testing.T, doc []byte, typeSeed uint16, seed uint64) {
		c := randomOptions(jsontest.New(seed))
		checkUnmarshal(t, target{typ: reflect.TypeFor[any]()}, doc, c)
		checkUnmarshal(t, target{fuzzType(typeSeed), seed % 2 * seed}, doc, c)
	})
}
