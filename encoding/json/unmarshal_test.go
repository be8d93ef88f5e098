package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// target is a recipe for a value to decode into, so that each library gets its own.
type target struct {
	typ  reflect.Type
	seed uint64 // 0 for the zero value
}

func randomTarget(g *jsontest.Gen, typ reflect.Type) target {
	return target{typ, jsontest.Pick(g, 0, g.Uint64())}
}

// build returns the value, and the pointers, maps and slices inside it.
func (t target) build() (reflect.Value, []reflect.Value) {
	if t.seed == 0 {
		return reflect.New(t.typ).Elem(), nil
	}
	g := jsontest.New(t.seed)
	return g.Value(t.typ), g.References
}

func (t target) String() string {
	if t.seed == 0 {
		return t.typ.String()
	}
	v, _ := t.build()
	return jsontest.Clip(t.typ.String(), 450) + " holding " + jsontest.ShowValue(v)
}

// document returns input for the target: mostly valid, sometimes just as
// Marshal writes it, sometimes damaged.
func (t target) document(g *jsontest.Gen) []byte {
	v, _ := t.build()
	doc := g.Document(v)
	if g.OneIn(5) {
		if b := canonical(g.Value(t.typ)); b != nil {
			doc = b
		}
	}
	if g.OneIn(6) {
		return g.Damage(doc)
	}
	return doc
}

// canonical returns the standard encoding of v, or nil if there is none.
func canonical(v reflect.Value) (b []byte) {
	experiment(func(lib library, _ *report) { b, _ = lib.Marshal(v.Addr().Interface()) }).on(standard)
	return b
}

// decodeInto reports the outcome of one call of decode on a new target.
func (t target) decodeInto(r *report, decode func(any) error) {
	v, references := t.build()
	r.error("decode", decode(v.Addr().Interface()))
	r.text("target", jsontest.ShowValue(v))
	// The outermost come last, and showing them all would be quadratic.
	for _, old := range references[max(0, len(references)-12):] {
		r.text("old reference into the target", jsontest.ShowValue(old))
	}
}

func checkUnmarshal(c *checker, into target, doc []byte) {
	c.agree(func(lib library, r *report) {
		into.decodeInto(r, func(v any) error {
			input := slices.Clone(doc)
			err := lib.Unmarshal(input, v)
			r.bytes("input afterwards", input)
			scribble(input)
			return err
		})
	}, "target", into, "input", doc)
}

// checkDecode is checkUnmarshal with the options that only a Decoder has.
func checkDecode(c *checker, into target, doc []byte, useNumber, strict bool) {
	c.agree(func(lib library, r *report) {
		dec := lib.NewDecoder(bytes.NewReader(doc))
		if useNumber {
			dec.UseNumber()
		}
		if strict {
			dec.DisallowUnknownFields()
		}
		into.decodeInto(r, func(v any) error { return settled(dec.Decode(v)) })
	}, "target", into, "input", doc, "UseNumber", useNumber, "DisallowUnknownFields", strict)
}

func checkRandomDocument(c *checker, g *jsontest.Gen, typ reflect.Type) {
	into := randomTarget(g, typ)
	doc := into.document(g)
	checkUnmarshal(c, into, doc)
	if g.OneIn(3) {
		c.agree(func(lib library, r *report) {
			unmarshal := lib.Unmarshal
			if _, isOurs := lib.NewDecoder(nil).(*json.Decoder); isOurs {
				unmarshal = json.Fastest.Unmarshal
			}
			into.decodeInto(r, func(v any) error { return unmarshal(slices.Clone(doc), v) })
		}, "shared blocks, target", into, "input", doc)
	}
	if g.OneIn(4) {
		checkDecode(c, into, doc, g.OneIn(2), g.OneIn(2))
	}
}

func TestUnmarshalRandomTypes(t *testing.T) {
	forSeeds(t, 1000, func(c *checker, g *jsontest.Gen) {
		typ := g.Type()
		for range 6 {
			checkRandomDocument(c, g, typ)
		}
	})
}

func TestUnmarshalDeclaredTypes(t *testing.T) {
	forDeclared(t, func(c *checker, g *jsontest.Gen, typ reflect.Type) {
		for range 3 {
			checkRandomDocument(c, g, typ)
		}
	})
}

// scalarLists are the types that give the most scalars for the work.
var scalarLists = []reflect.Type{
	reflect.TypeFor[[16]float64](), reflect.TypeFor[[16]float32](), reflect.TypeFor[[]float64](), reflect.TypeFor[[]float32](),
	reflect.TypeFor[[16]int64](), reflect.TypeFor[[16]uint64](), reflect.TypeFor[[]int](), reflect.TypeFor[[]int32](),
	reflect.TypeFor[[]int8](), reflect.TypeFor[[]uint16](), reflect.TypeFor[[8]string](), reflect.TypeFor[[]string](),
	reflect.TypeFor[[8]time.Time](), reflect.TypeFor[[4][]byte](), reflect.TypeFor[[8]any](), reflect.TypeFor[any](),
	reflect.TypeFor[[8]map[string]int](), reflect.TypeFor[[4]stdjson.RawMessage](), reflect.TypeFor[[8]stdjson.Number](),
	reflect.TypeFor[[4]struct {
		I int16   `json:",string"`
		U *uint64 `json:",string"`
		F float32 `json:",string"`
		B bool    `json:",string"`
		S string  `json:",string"`
	}](),
}

func TestUnmarshalScalars(t *testing.T) {
	forSeeds(t, 3000, func(c *checker, g *jsontest.Gen) {
		checkRandomDocument(c, g, jsontest.Pick(g, scalarLists...))
	})
}

// The second call meets slices and strings that the library itself laid out.
func TestUnmarshalReusedTarget(t *testing.T) {
	forSeeds(t, 500, func(c *checker, g *jsontest.Gen) {
		into := target{typ: g.Type()}
		docs := [][]byte{into.document(g), into.document(g), into.document(g)}
		c.agree(func(lib library, r *report) {
			v := reflect.New(into.typ).Interface()
			for _, doc := range docs {
				// Go 1.27 decodes base64 over a []byte that has room for it, and keeps the slice if that
				// fails. Only there does it show that the standard one makes slices with spare capacity.
				if jsontest.OnV2 && fails(doc, into.typ) {
					clipBytes(reflect.ValueOf(v))
				}
				r.error("Unmarshal", lib.Unmarshal(doc, v))
				r.value("target", v)
			}
		}, "target", into, "first", docs[0], "second", docs[1], "third", docs[2])
	})
}

func fails(doc []byte, typ reflect.Type) bool {
	return stdjson.Unmarshal(doc, reflect.New(typ).Interface()) != nil
}

// clipBytes takes the spare capacity from each []byte that decoding into v can reuse.
func clipBytes(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		clipBytes(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			clipBytes(field)
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 && v.CanSet() {
			v.SetCap(v.Len())
		}
		v = v.Slice(0, v.Cap()) // decoding takes up the elements past the length too
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			clipBytes(v.Index(i))
		}
	}
}

// Given the same capacity, bad base64 leaves the same bytes in a target, wherever the fault is.
func TestUnmarshalBadBase64InPlace(t *testing.T) {
	c := newChecker(t)
	for _, letters := range []int{4, 8, 12, 36, 68, 200} {
		for at := range letters {
			for _, fault := range []string{"!", "=", `\n`, "===="} {
				text := strings.Repeat("QUJD", letters/4)
				doc := []byte(`"` + text[:at] + fault + text[at+1:] + `"`)
				for _, room := range []int{letters/4*3 - 1, letters / 4 * 3, letters + 64} {
					c.agree(func(lib library, r *report) {
						array := bytes.Repeat([]byte("#"), room)
						v := array[:1:room]
						r.error("Unmarshal", lib.Unmarshal(doc, &v))
						r.bytes("target", v)
						r.bytes("its old array", array)
					}, "input", doc, "capacity", room)
				}
			}
		}
	}
}

// Go 1.27 loses its place after refusing a format option, even within a value that only it can decode.
func TestUnmarshalFormatWithinForeignValue(t *testing.T) {
	type formatted struct {
		B []byte `json:"b,format:hex"`
	}
	type catchAll struct {
		K    formatted
		Rest map[string]any `json:",embed"`
	}
	c := newChecker(t)
	for _, inner := range []reflect.Type{reflect.TypeFor[map[any]formatted](), reflect.TypeFor[catchAll]()} {
		outer := reflect.StructOf([]reflect.StructField{{Name: "A", Type: inner}, {Name: "N", Type: reflect.TypeFor[int]()}})
		checkUnmarshal(c, target{typ: outer}, []byte(`{"A":{"K":{"x":1,"b":{"y":[]},"z":"00"}},"N":1}`))
	}
}

func TestUnmarshalEveryPrefix(t *testing.T) {
	forSeeds(t, 60, func(c *checker, g *jsontest.Gen) {
		into := randomTarget(g, g.Type())
		doc := into.document(g)
		for n := range min(len(doc), 150) {
			checkUnmarshal(c, into, doc[:n])
		}
	})
}

// Bytes between the length and the capacity are not input, and not padding either.
func TestUnmarshalIgnoresSpareCapacity(t *testing.T) {
	c := newChecker(t)
	const doc = `{"a":[12345678901234567.5e10,"text\u00e9é",true,null]} `
	for start := range len(doc) {
		for end := start; end <= len(doc); end++ {
			c.agree(func(lib library, r *report) {
				buffer := []byte(doc)
				var v any
				r.error("Unmarshal", lib.Unmarshal(buffer[start:end], &v))
				r.value("target", v)
				r.value("Valid", lib.Valid(buffer[start:end]))
				r.bytes("buffer afterwards", buffer)
			}, "input", []byte(doc[start:end]))
		}
	}
}

func TestUnmarshalOddTargets(t *testing.T) {
	targets := []func() any{
		func() any { return nil },
		func() any { return 7 },
		func() any { return (*int)(nil) },
		func() any { return map[string]int{} },
		func() any { return jsontest.MapJSON{} },
		func() any { return (*jsontest.PointerJSON)(nil) },
		func() any { return jsontest.IntPointer(new(int)) },
		func() any { return jsontest.MethodPointer(new(jsontest.PointerJSON)) },
		func() any { return new(any((*int)(nil))) },
		func() any { return new(any(new(any(new(new(3)))))) },
	}
	c := newChecker(t)
	for _, build := range targets {
		for _, doc := range []string{``, `null`, `1`, `{"a":1}`, `{"a":`, `1 2`} {
			c.agree(func(lib library, r *report) {
				v := build()
				r.error("Unmarshal", lib.Unmarshal([]byte(doc), v))
				r.value("target", v)
				dec := lib.NewDecoder(bytes.NewBufferString(doc))
				r.error("Decode", dec.Decode(build()))
				r.value("InputOffset", dec.InputOffset())
			}, "target", jsontest.Show(build()), "input", doc)
		}
	}
}

// scribble overwrites a buffer that the caller owns.
func scribble(b []byte) {
	for i := range b {
		b[i] = '#'
	}
}
