package json_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var margins = []string{"", "", " ", "\t", "    ", "<>", "\n", "é"}

// checkMarshal encodes v by value and by pointer, which differ in the methods
// that apply, and then through one of the other entry points.
func checkMarshal(c *checker, g *jsontest.Gen, v reflect.Value) {
	forms := []any{v.Interface(), v.Addr().Interface()}
	for _, form := range forms {
		c.agree(func(lib library, r *report) {
			b, err := lib.Marshal(form)
			r.error("Marshal", err)
			r.bytes("Marshal", b)
			r.value("result is nil", b == nil)
		}, "type", reflect.TypeOf(form), "value", v)
	}

	form := jsontest.Pick(g, forms...)
	prefix, indent := jsontest.Pick(g, margins...), jsontest.Pick(g, margins...)
	used, spare := g.IntN(4), g.IntN(jsontest.Pick(g, 1, 20, 200, 5000))
	escape := g.OneIn(4)
	c.agree(jsontest.Pick[experiment](g,
		func(lib library, r *report) {
			b, err := lib.MarshalIndent(form, prefix, indent)
			r.error("MarshalIndent", err)
			r.bytes("MarshalIndent", b)
		},
		func(lib library, r *report) { reportAppend(lib, r, form, used, spare) },
		func(lib library, r *report) {
			var out bytes.Buffer
			enc := lib.NewEncoder(&out)
			enc.SetEscapeHTML(escape)
			r.error("Encode", enc.Encode(form))
			r.bytes("Encode", out.Bytes())
		},
	), "type", reflect.TypeOf(form), "value", v, "margins", []string{prefix, indent}, "spare", spare, "escape", escape)
}

// reportAppend appends v to a buffer that has spare bytes of room.
func reportAppend(lib library, r *report, v any, used, spare int) {
	const fence = 64
	buffer := bytes.Repeat([]byte{'#'}, used+spare+fence)
	b, err := lib.Append(buffer[:used:used+spare], v)
	r.error("Append", err)
	r.bytes("Append", b)
	r.value("Append used dst", cap(b) > 0 && &b[:1][0] == &buffer[0])
	r.bytes("dst", buffer[:used])
	r.bytes("memory beyond the result", buffer[min(len(b), used+spare):])
}

func TestMarshalRandomTypes(t *testing.T) {
	forSeeds(t, 1500, func(c *checker, g *jsontest.Gen) {
		typ := g.Type()
		checkMarshal(c, g, reflect.New(typ).Elem())
		for range 3 {
			checkMarshal(c, g, g.Value(typ))
		}
	})
}

// placements returns t in each position that changes how it is treated.
func placements(t reflect.Type) []reflect.Type {
	pointer := reflect.PointerTo(t)
	types := []reflect.Type{t, pointer, reflect.SliceOf(t), reflect.ArrayOf(1, t), reflect.MapOf(reflect.TypeFor[string](), t)}
	for _, tag := range []reflect.StructTag{``, `json:",omitempty"`, `json:",omitzero"`, `json:",string"`} {
		types = append(types,
			reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: tag}}),
			reflect.StructOf([]reflect.StructField{{Name: "P", Type: pointer, Tag: tag}, {Name: "N", Type: reflect.TypeFor[int]()}}))
	}
	return types
}

// forDeclared calls f with every declared type in every placement, so that no
// pair is left to chance. With -short it takes a sample.
func forDeclared(t *testing.T, f func(*checker, *jsontest.Gen, reflect.Type)) {
	declared := jsontest.Declared()
	places := len(placements(declared[0]))
	forSeeds(t, len(declared)*places, func(c *checker, g *jsontest.Gen) {
		i := int(g.Seed % uint64(len(declared)*places))
		// Stepping the placement with the type keeps a short run varied.
		f(c, g, placements(declared[i%len(declared)])[(i/len(declared)+i%len(declared))%places])
	})
}

func TestMarshalDeclaredTypes(t *testing.T) {
	forDeclared(t, func(c *checker, g *jsontest.Gen, typ reflect.Type) {
		checkMarshal(c, g, reflect.New(typ).Elem())
		checkMarshal(c, g, g.Value(typ))
	})
}

// The formatting of numbers, strings and times needs more values than random
// types give it.
func TestMarshalScalars(t *testing.T) {
	forSeeds(t, 2000, func(c *checker, g *jsontest.Gen) {
		checkMarshal(c, g, g.Value(jsontest.Pick(g, scalarLists...)))
	})
}

func TestMarshalLeavesValueAlone(t *testing.T) {
	forSeeds(t, 300, func(c *checker, g *jsontest.Gen) {
		typ, seed := g.Type(), g.Uint64()
		c.agree(func(lib library, r *report) {
			v := jsontest.New(seed).Value(typ).Addr().Interface()
			_, err := lib.Marshal(v)
			r.error("Marshal", err)
			r.value("value afterwards", v)
		}, "type", typ)
	})
}

func TestAppendAtEveryCapacity(t *testing.T) {
	forSeeds(t, 40, func(c *checker, g *jsontest.Gen) {
		v := g.Value(g.Type()).Addr()
		for spare := range 100 {
			c.agree(func(lib library, r *report) { reportAppend(lib, r, v.Interface(), 1, spare) },
				"type", v.Type(), "value", v, "spare", spare)
		}
	})
}

// failingWriter reports each write, and fails one of them.
type failingWriter struct {
	report  *report
	healthy int // writes before the one that fails
	short   bool
}

func (w *failingWriter) Write(p []byte) (int, error) {
	w.report.bytes("write", p)
	w.healthy--
	switch {
	case w.healthy != -1:
		return len(p), nil
	case w.short:
		return len(p) / 2, nil
	}
	return len(p) / 2, jsontest.ErrIO
}

func TestEncoderScripts(t *testing.T) {
	forSeeds(t, 500, func(c *checker, g *jsontest.Gen) {
		typ, seed := g.Type(), g.Uint64()
		values := []any{nil, g.Value(typ).Interface(), g.Value(typ).Addr().Interface(), "<a & b>", make(chan int)}
		c.agree(func(lib library, r *report) {
			g := jsontest.New(seed)
			enc := lib.NewEncoder(&failingWriter{r, g.IntN(12), g.OneIn(4)})
			for range 10 {
				switch g.IntN(5) {
				case 0:
					enc.SetIndent(jsontest.Pick(g, margins...), jsontest.Pick(g, margins...))
				case 1:
					enc.SetEscapeHTML(g.OneIn(3))
				default:
					r.error("Encode", enc.Encode(jsontest.Pick(g, values...)))
				}
			}
		}, "type", typ, "values", reflect.ValueOf(values))
	})
}
