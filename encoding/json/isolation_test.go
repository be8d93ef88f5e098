package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// tamper changes everything that the owner of v may: it overwrites every
// scalar, adds to every map, and fills every slice's spare capacity. Each
// scalar gets a different number, so two that share memory end up wrong.
func tamper(v reflect.Value, counter *int) {
	*counter++
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			tamper(v.Elem(), counter)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				tamper(value, counter)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			tamper(v.Index(i), counter)
		}
		if v.Kind() == reflect.Slice {
			spare := v.Slice(v.Len(), v.Cap())
			spare.Clear()
			if spare.Type().Elem().Kind() == reflect.Uint8 {
				scribble(spare.Bytes())
			}
		}
	case reflect.Map:
		tamperMap(v, counter)
	default:
		tamperScalar(v, *counter)
	}
}

func tamperMap(v reflect.Value, counter *int) {
	if v.IsNil() || v.Type().Key().Kind() != reflect.String {
		return
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		tamper(v.MapIndex(key), counter)
	}
	v.SetMapIndex(reflect.ValueOf(fmt.Sprint(*counter)).Convert(v.Type().Key()), reflect.Zero(v.Type().Elem()))
}

func tamperScalar(v reflect.Value, n int) {
	switch {
	case !v.CanSet():
	case v.CanInt():
		v.SetInt(int64(n))
	case v.CanUint():
		v.SetUint(uint64(n))
	case v.CanFloat():
		v.SetFloat(float64(n))
	case v.Kind() == reflect.Bool:
		v.SetBool(n%2 == 0)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint(n))
	}
}

func TestDecodedValuesAreIndependent(t *testing.T) {
	forSeeds(t, 300, func(c *checker, g *jsontest.Gen) {
		typ := reflect.ArrayOf(2, jsontest.Pick(g, g.Type(), g.Type(), reflect.TypeFor[jsontest.Order](), jsontest.Pick(g, scalarLists...)))
		doc := g.Document(reflect.Zero(typ))
		c.agree(func(lib library, r *report) {
			decode := func() reflect.Value {
				v := reflect.New(typ)
				r.error("Unmarshal", lib.Unmarshal(doc, v.Interface()))
				return v
			}
			before, changed, after := decode(), decode(), decode()
			tamper(changed, new(int))
			later := decode()
			r.value("the changed value", changed.Interface())
			r.value("the values around it", []any{before.Interface(), after.Interface(), later.Interface()})
		}, "type", typ, "input", doc)
	})
}

func TestEncodedBytesAreIndependent(t *testing.T) {
	newChecker(t).agree(func(lib library, r *report) {
		var results [][]byte
		for _, n := range []int{0, 1, 30, 500, 5000, 70_000, 30, 1} {
			text := strings.Repeat(fmt.Sprint(len(results)%10), n)
			plain, _ := lib.Marshal(text)
			indented, _ := lib.MarshalIndent([]string{text}, "", " ")
			appended, _ := lib.Append(nil, text)
			results = append(results, plain, indented, appended)
		}
		for _, b := range results {
			r.bytes("result", b)
			scribble(b[:cap(b)])
		}
	})
}

// hook runs a test's own code inside a call.
type hook struct{ run func(input []byte) }

func (h hook) MarshalJSON() ([]byte, error) {
	h.run(nil)
	return []byte(`"hook"`), nil
}

func (h hook) UnmarshalJSON(b []byte) error {
	h.run(b)
	return nil
}

// hooked has work under way on both sides of the hook.
type hooked struct {
	Before []string
	Within map[string]any
	Hook   hook
	After  []string
}

const hookedDoc = `{"Before":["a","b\n"],"Within":{"x":[1]},"Hook":{"k":["v"]},"After":["c","d"]} `

// reportHooked makes each sort of call on a value whose methods call run.
func reportHooked(lib library, r *report, run func([]byte)) {
	source := hooked{[]string{"a"}, map[string]any{"a": 1, "b": []any{hook{run}}, "c": 3}, hook{run}, []string{"z"}}
	decodeWith := func(decode func(any) error) {
		v := hooked{Hook: hook{run}}
		defer func() { r.value("target", v) }()
		r.error("decode", decode(&v))
	}
	for _, call := range []func(){
		func() {
			b, err := lib.Marshal(source)
			r.error("Marshal", err)
			r.bytes("Marshal", b)
		},
		func() { reportAppend(lib, r, source, 2, 200) },
		func() { r.error("Encode", lib.NewEncoder(&failingWriter{report: r, healthy: 1}).Encode(source)) },
		func() { decodeWith(func(v any) error { return lib.Unmarshal([]byte(hookedDoc), v) }) },
		func() { decodeWith(lib.NewDecoder(strings.NewReader(hookedDoc)).Decode) },
	} {
		func() {
			defer func() { r.value("panic", recover()) }()
			call()
		}()
	}
}

func TestPanickingMethods(t *testing.T) {
	c := newChecker(t)
	for _, value := range []any{"a string", jsontest.ErrMethod, &json.UnsupportedValueError{Str: "thrown"}} {
		c.agree(func(lib library, r *report) {
			reportHooked(lib, r, func([]byte) { panic(value) })
			// Nothing half-used may have gone back into a pool.
			reportHooked(lib, r, func([]byte) {})
		}, "panic", value)
	}
}

func TestReentrantMethods(t *testing.T) {
	newChecker(t).agree(func(lib library, r *report) {
		var enter func(levels int) func([]byte)
		enter = func(levels int) func([]byte) {
			return func(input []byte) {
				if levels > 0 {
					reportHooked(lib, r, enter(levels-1))
				}
				r.bytes("the method's input afterwards", input)
			}
		}
		reportHooked(lib, r, enter(sized(1, 2)))
	})
}

// callback is a reader and writer that runs code in the middle of each call.
type callback struct {
	io.ReadWriter
	run func()
}

func (c callback) Read(p []byte) (int, error) {
	defer c.run()
	return c.ReadWriter.Read(p[:min(len(p), 20)])
}

func (c callback) Write(p []byte) (int, error) {
	c.run()
	return c.ReadWriter.Write(p)
}

func TestReentrantReaderAndWriter(t *testing.T) {
	newChecker(t).agree(func(lib library, r *report) {
		pipe := callback{new(bytes.Buffer), func() { reportHooked(lib, new(report), func([]byte) {}) }}
		enc, dec := lib.NewEncoder(pipe), lib.NewDecoder(pipe)
		for range 2 {
			var v shipment
			r.error("Encode", enc.Encode(newShipment(0)))
			r.error("Decode", dec.Decode(&v))
			r.value("target", v)
		}
	})
}

// A Decoder that borrows its buffer must not give it back with bytes still unread.
func TestInterleavedDecoders(t *testing.T) {
	newChecker(t).agree(func(lib library, r *report) {
		var decoders []decoder
		for i := range 4 {
			decoders = append(decoders, lib.NewDecoder(strings.NewReader(strings.Repeat(fmt.Sprintf(`{"from":%d}`, i), 3))))
		}
		for range 4 {
			for _, dec := range decoders {
				var v any
				r.error("Decode", dec.Decode(&v))
				r.value("target", v)
				r.error("Unmarshal", lib.Unmarshal([]byte(hookedDoc), new(any)))
			}
		}
	})
}

// Goroutines meet the same new types at once, and share the values and inputs.
// A target that isn't zero has its value validated ahead. On Go 1.27 the arrays that Token has opened count there too.
func TestDepthAfterTokenWithUsedTarget(t *testing.T) {
	const depth = 10_000
	type lists []lists
	type decoder interface {
		Token() (json.Token, error)
		Decode(any) error
	}
	outcome := func(dec decoder) string {
		_, err := dec.Token()
		if err == nil {
			err = dec.Decode(new(string))
		}
		if err != nil {
			t.Fatal(err)
		}
		target := lists{nil, nil}
		err = dec.Decode(&target)
		return fmt.Sprintf("the error %v, and %d elements", err, len(target))
	}
	// The first value makes the Decoder's buffer grow, which at some sizes then holds all of the second.
	for size := depth; size < 20*depth; size *= 2 {
		doc := `["` + strings.Repeat("x", size) + `",` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "]"
		got, want := outcome(json.NewDecoder(strings.NewReader(doc))), outcome(stdjson.NewDecoder(strings.NewReader(doc)))
		if got != want {
			t.Errorf("after %d bytes: got %s; want %s", size, got, want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	forSeeds(t, 100, func(c *checker, g *jsontest.Gen) {
		into := target{typ: g.Type()}
		source, doc := g.Value(into.typ).Addr().Interface(), into.document(g)
		work := func(lib library, r *report) {
			defer func() { r.value("panicked", recover() != nil) }()
			for range 3 {
				b, err := lib.Marshal(source)
				r.error("Marshal", err)
				r.bytes("Marshal", b)
				into.decodeInto(r, func(v any) error { return lib.Unmarshal(doc, v) })
				into.decodeInto(r, func(v any) error { return settled(lib.NewDecoder(bytes.NewReader(doc)).Decode(v)) })
			}
		}
		c.agree(func(lib library, r *report) {
			jsontest.StopRecording()
			reports := make([]report, 4)
			var group sync.WaitGroup
			for i := range reports {
				group.Go(func() { work(lib, &reports[i]) })
			}
			group.Wait()
			for _, each := range reports {
				r.facts = append(r.facts, each.facts...)
			}
		}, "target", into, "value", reflect.ValueOf(source), "input", doc)
	})
}
