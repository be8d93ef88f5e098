package json_test

import (
	stdjson "encoding/json"
	"math"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// The engines read and fill maps through other map types of the same layout. A runtime that
// told those apart would lose members to a look-up, to growth or to the collector.
func TestMapsOfEveryLayout(t *testing.T) {
	elems := []reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[int16](), reflect.TypeFor[float32](), reflect.TypeFor[int64](),
		reflect.TypeFor[*string](), reflect.TypeFor[map[string]int](), reflect.TypeFor[[]string](), reflect.TypeFor[[2]int32](),
	}
	for n := range 9 {
		elems = append(elems, reflect.ArrayOf(n, reflect.TypeFor[string]()), reflect.ArrayOf(2*n+1, reflect.TypeFor[*int]()))
	}
	g := jsontest.New(1)
	for _, key := range []reflect.Type{reflect.TypeFor[string](), reflect.TypeFor[int](), reflect.TypeFor[int64](), reflect.TypeFor[uint64]()} {
		for _, elem := range elems {
			for _, size := range []int{3, sized(20, 1100)} {
				checkMapLayout(t, g, reflect.MapOf(key, elem), size)
			}
		}
		runtime.GC()
	}
}

func checkMapLayout(t *testing.T, g *jsontest.Gen, typ reflect.Type, size int) {
	m := reflect.MakeMap(typ)
	for i := range size {
		key := reflect.ValueOf(i * 7919)
		if typ.Key().Kind() == reflect.String {
			key = reflect.ValueOf(strconv.Itoa(i))
		}
		if value := g.Value(typ.Elem()); canonical(value) != nil {
			m.SetMapIndex(key.Convert(typ.Key()), value)
		}
	}
	want, _ := stdjson.Marshal(m.Interface())
	if got, err := json.Marshal(m.Interface()); err != nil || string(got) != string(want) {
		t.Fatalf("%v: Marshal gives %.200s, %v; want %.200s", typ, got, err, want)
	}
	ours, theirs := reflect.New(typ), reflect.New(typ)
	if err := stdjson.Unmarshal(want, theirs.Interface()); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(want, ours.Interface()); err != nil {
		t.Fatal(err)
	}
	if size > 100 {
		runtime.GC()
	}
	if !reflect.DeepEqual(theirs.Interface(), ours.Interface()) { // which looks each key up in ours
		t.Fatalf("%v: Unmarshal of %.200s gives another map", typ, want)
	}
}

// Go 1.26 clears these for a null although it can decode nothing else into them.
func TestNullBeforeSyntaxErrorChangesNothing(t *testing.T) {
	var v struct {
		M map[[1]int]int
		L lines
	}
	v.M, v.L = map[[1]int]int{{1}: 2}, lines{"a"}
	if err := json.Unmarshal([]byte(`{"M":null,"L":null,`), &v); err == nil || v.M == nil || v.L == nil {
		t.Errorf("Unmarshal gives %v and leaves %v", err, v)
	}
}

type lines []string

func (l *lines) UnmarshalText(text []byte) error {
	*l = strings.Split(string(text), "\n")
	return nil
}

// The encoder's assembly has its own code for numbers, which only Marshal reaches.
func TestMarshalNumbersInBulk(t *testing.T) {
	forSeeds(t, 100, func(c *checker, g *jsontest.Gen) {
		var v struct {
			Ints     [1000]int64
			Uints    [1000]uint64
			Floats   [3000]float64
			Floats32 [3000]float32
		}
		for i := range v.Ints {
			v.Uints[i] = jsontest.Pick(g, g.Uint64()>>g.IntN(65), uint64(math.Pow10(g.IntN(19)))-uint64(g.IntN(2)))
			v.Ints[i] = int64(v.Uints[i]) * jsontest.Pick[int64](g, 1, -1)
		}
		for i := range v.Floats {
			whole := float64(v.Ints[i%len(v.Ints)])
			f := jsontest.Pick(g, math.Ldexp(whole, g.IntN(90)-80), whole/math.Pow10(g.IntN(22)), math.Ldexp(1, g.IntN(100)-30))
			v.Floats[i], v.Floats32[i] = jsontest.Pick(g, f, f, math.Nextafter(f, 0)), float32(f)
		}
		c.agree(func(lib library, r *report) {
			out, err := lib.Marshal(&v)
			r.error("Marshal", err)
			r.bytes("Marshal", out)
		})
	})
}

func TestAppendOfAnySizeDoesNotAllocate(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector makes pools drop items")
	}
	dst := make([]byte, 0, 1<<20)
	values := []any{
		new(strings.Repeat("a", 12000)), new("tiny"), new(strings.Repeat("a", 100000)),
		new(json.RawMessage(`["` + strings.Repeat("<", 1000) + `"]`)), new(json.Number(strings.Repeat("1", 100))),
	}
	if n := testing.AllocsPerRun(20, func() {
		for _, v := range values {
			_, _ = json.Append(dst, v)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// Inlining every level would take 2^18 steps.
func TestSharedEmptyStructsCompile(t *testing.T) {
	if out, err := json.Marshal(struct {
		P *twice[twice[twice[twice[twice[twice[struct{}]]]]]]
	}{}); err != nil || string(out) != `{"P":null}` {
		t.Errorf("got %s, %v", out, err)
	}
}

type (
	pair[T any]  struct{ A, B T }
	twice[T any] struct{ C, D pair[pair[T]] }
)
