package json_test

import (
	"bytes"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// A page is filled by several goroutines, each of which has a field to itself.
type page struct {
	Flag   bool
	Small  int8
	Short  uint16
	Ratio  float32
	Number int
	Text   string
	List   []jsontest.Point
	Count  *int
	Name   *string
	Index  map[string]int
	Any    any
	When   time.Time
	Pair   [2]int
	Maybe  brisk.Optional[int]
	Inner  struct{ A, B int }
	Grid   [1]struct{ A, B int }
}

var pageParts = []string{
	`"Flag":true`, `"Small":-1`, `"Short":2`, `"Ratio":0.5`, `"Number":3`, `"Text":"t"`, `"List":[{},{}]`, `"Count":4`,
	`"Name":"n"`, `"Index":{"k":5}`, `"Any":[6]`, `"When":"2031-05-06T07:08:09Z"`, `"Pair":[7,8]`, `"Maybe":9`,
	`"Inner":{"A":10}`, `"Inner":{"B":11}`, `"Grid":[{"A":12}]`, `"Grid":[{"B":13}]`,
}

// The race detector judges this too.
func TestGoroutinesFillDifferentFields(t *testing.T) {
	want := unmarshalAs[page](t, []byte("{"+strings.Join(pageParts, ",")+"}"))
	ways := []func(part string, p *page) error{
		func(part string, p *page) error { return json.Unmarshal([]byte("{"+part+"}"), p) },
		func(part string, p *page) error { return json.Strict.Unmarshal([]byte("{"+part+"}"), p) },
		func(part string, p *page) error { // the first read looks whole, so what it has written is undone
			first := "{" + part + `,"other":{}`
			return json.NewDecoder(&drip{s: first + "}", n: len(first)}).Decode(p)
		},
		func(part string, p *page) error {
			if json.Unmarshal([]byte("{"+part+",?"), p) == nil {
				t.Error("a syntax error has passed")
			}
			return json.Unmarshal([]byte("{"+part+"}"), p)
		},
	}
	for round := range sized(200, 2000) {
		var got page
		var running sync.WaitGroup
		for _, part := range pageParts {
			running.Go(func() {
				if err := ways[round%len(ways)](part, &got); err != nil {
					t.Error(part, err)
				}
			})
		}
		running.Wait()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("round %d: got %+v, want %+v", round, got, want)
		}
	}
}

// clearSome zeroes about two thirds of what lies in v itself, so that decoding writes some fields before it validates.
func clearSome(g *jsontest.Gen, v reflect.Value) {
	if v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]() {
		for _, field := range v.Fields() {
			clearSome(g, reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	} else if !g.OneIn(3) {
		v.SetZero()
	}
}

func TestSyntaxErrorLeavesPartlyFilledTargetAlone(t *testing.T) {
	forSeeds(t, 4000, func(c *checker, g *jsontest.Gen) {
		into := target{g.Type(), g.Uint64() | 1}
		for into.typ.Kind() != reflect.Struct {
			into.typ = g.Type()
		}
		whole := g.Document(reflect.Zero(into.typ))
		for _, doc := range [][]byte{whole, g.Damage(bytes.Clone(whole)), whole[:g.IntN(len(whole)+1)], append(bytes.Clone(whole), '?')} {
			c.agree(func(lib library, r *report) {
				v, _ := into.build()
				clearSome(jsontest.New(into.seed), v)
				r.error("Unmarshal", lib.Unmarshal(doc, v.Addr().Interface()))
				r.text("target", jsontest.ShowValue(v))
			}, "target, before some is cleared", into, "input", doc)
		}
	})
}

// Every member is the one that isn't zero in turn, and the text breaks at every byte.
func TestEveryCutLeavesEveryFieldAlone(t *testing.T) {
	for _, comma := range []string{",", ",\n  "} {
		doc := "{" + strings.Join(pageParts, comma) + `,"Count":null,"Count":1.5,"Name":"\n","Number":null}`
		for _, part := range pageParts {
			held := []byte("{" + part + "}")
			want := unmarshalAs[page](t, held)
			for n := range len(doc) {
				got := unmarshalAs[page](t, held)
				if err := json.Unmarshal([]byte(doc[:n]), &got); err == nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("holding %s, after %s: %+v, %v", part, doc[:n], got, err)
				}
			}
		}
	}
}
