package json_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

const maxDepth = 10_000

func nested(opening, core, closing string, depth int) string {
	return strings.Repeat(opening, depth) + core + strings.Repeat(closing, depth)
}

func TestDecodeDepthLimit(t *testing.T) {
	arrays := func(depth int) string { return nested("[", "", "]", depth) }
	objects := func(depth int) string { return nested(`{"next":`, "null", "}", depth) }
	member := func(depth int) string { return `{"X":1,"Y":` + arrays(depth-1) + "}" }
	tests := []struct {
		name string
		typ  reflect.Type
		doc  func(depth int) string
	}{
		{"any arrays", reflect.TypeFor[any](), arrays},
		{"unknown member", reflect.TypeFor[struct{ X int }](), member},
		{"pointers", reflect.TypeFor[jsontest.List](), objects},
		{"any objects", reflect.TypeFor[any](), objects},
		{"slices", reflect.TypeFor[jsontest.Forest](), arrays},
		{"maps", reflect.TypeFor[jsontest.Nest](), objects},
		{"mismatched member", reflect.TypeFor[jsontest.Point](), member},
		{"surplus element", reflect.TypeFor[[0]int](), arrays},
		{"raw member", reflect.TypeFor[struct{ Y json.RawMessage }](), member},
		{"method", reflect.TypeFor[map[string]jsontest.ValueJSON](), member},
	}
	for _, test := range tests[:sized(2, len(tests))] {
		t.Run(test.name, func(t *testing.T) {
			c := newChecker(t)
			for _, depth := range []int{maxDepth, maxDepth + 1} {
				doc := []byte(test.doc(depth))
				c.agree(func(lib library, r *report) {
					r.value("Valid", lib.Valid(doc))
					r.error("Compact", lib.Compact(new(bytes.Buffer), doc))
					r.error("Decode", lib.NewDecoder(bytes.NewReader(doc)).Decode(reflect.New(test.typ).Interface()))
					// Showing a value this deep is quadratic; its encoding is not.
					v := reflect.New(test.typ).Interface()
					r.error("Unmarshal", lib.Unmarshal(doc, v))
					encoded, _ := standard.Marshal(v)
					r.bytes("target", encoded)
				}, "depth", depth)
			}
		})
	}
}

func TestIndentDepthLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("the standard Indent is quadratic in depth")
	}
	var v any
	for range maxDepth + 1 {
		v = []any{v}
	}
	newChecker(t).agree(func(lib library, r *report) {
		r.error("Indent at the limit", lib.Indent(new(bytes.Buffer), []byte(nested("[", "", "]", maxDepth)), "", ""))
		_, err := lib.MarshalIndent(v, "", "")
		r.error("MarshalIndent beyond it", err)
	})
}

// The limit is on depth, not on the number of containers.
func TestManySiblingsAreNotDeep(t *testing.T) {
	doc := []byte("[" + strings.Repeat(`[],{},{"a":[1]},`, maxDepth) + "0]")
	for _, typ := range sized([]any{[0]int{}}, []any{[0]int{}, []any{}, []struct{}{}, [][]int{}, []map[string][]int{}}) {
		checkUnmarshal(newChecker(t), target{typ: reflect.TypeOf(typ)}, doc)
	}
}

func TestEndlessNestingFailsAtOnce(t *testing.T) {
	source := &drip{s: strings.Repeat("[", 1<<20), n: 4096}
	if err := json.NewDecoder(source).Decode(new(any)); kind(err) != "syntax" {
		t.Errorf("Decode = %v, want a syntax error", err)
	}
	if read := 1<<20 - len(source.s); read > maxDepth+source.n {
		t.Errorf("Decode read %d bytes before it failed", read)
	}
}

func TestTokenDepth(t *testing.T) {
	c := newChecker(t)
	for _, tokens := range []int{maxDepth / 2, maxDepth + 2} {
		c.agree(func(lib library, r *report) {
			dec := lib.NewDecoder(strings.NewReader(nested("[", "", "]", maxDepth+5)))
			var err error
			for i := 0; i < tokens && err == nil; i++ {
				_, err = dec.Token()
			}
			r.error("Token", err)
			r.error("Decode", dec.Decode(new(json.RawMessage)))
			r.value("InputOffset", dec.InputOffset())
		}, "tokens", tokens)
	}
}

// checkEncoding compares the encodings of a value that is too deep to print.
func checkEncoding(c *checker, name string, v any) {
	c.agree(func(lib library, r *report) {
		b, err := lib.Marshal(v)
		r.error("Marshal", err)
		r.bytes("Marshal", b)
	}, "value", name)
}

func TestEncodeDepth(t *testing.T) {
	c := newChecker(t)
	// The standard library starts to look for cycles at 1,000 levels.
	for _, depth := range sized([]int{1002}, []int{1002, maxDepth, maxDepth + 1, 2 * maxDepth}) {
		var list *jsontest.List
		var slices, maps any
		for range depth {
			list, slices, maps = &jsontest.List{Next: list}, []any{slices}, map[string]any{"k": maps}
		}
		c.rerun = "; depth " + describe(depth)
		checkEncoding(c, "list", list)
		checkEncoding(c, "slices", slices)
		checkEncoding(c, "maps", maps)
		checkEncoding(c, "raw in a slice", []json.RawMessage{[]byte(nested("[", "", "]", depth))})
	}
}

func TestEncodeCycles(t *testing.T) {
	list := &jsontest.List{}
	list.Next = list
	nest := jsontest.Nest{}
	nest["self"] = nest
	forest := make(jsontest.Forest, 1)
	forest[0] = forest
	object := map[string]any{}
	object["self"] = object
	array := make([]any, 1)
	array[0] = array
	tree := &jsontest.Tree{}
	tree.Extra = tree

	// Meeting a pointer or a backing array twice is not yet a cycle.
	shared := &jsontest.Point{}
	shorter := make([]any, 2)
	shorter[1] = shorter[:1]
	var harmless any = []any{shared, shared, shorter}
	for range 1100 {
		harmless = []any{harmless}
	}

	c := newChecker(t)
	for name, v := range map[string]any{
		"pointer": list, "map": nest, "slice": forest, "any map": object, "any slice": array, "interface": tree, "harmless": harmless,
	} {
		checkEncoding(c, name, v)
	}
}

func TestDecodeIntoInterfaceThatHoldsItself(t *testing.T) {
	if jsontest.OnV2 {
		t.Skip("the standard library overflows its stack; see TestPointerLoopsReturn")
	}
	newChecker(t).agree(func(lib library, r *report) {
		var v any
		v = &v
		r.error("Unmarshal", lib.Unmarshal([]byte(`[1]`), &v))
		r.text("type", reflect.TypeOf(v).String())
	})
}

// The standard library hangs or overflows its stack on some of these, so any
// outcome will do as long as there is one.
func TestPointerLoopsReturn(t *testing.T) {
	type loop *loop
	var p loop
	p = &p
	var a, b, self any
	a, b, self = &b, &a, &self
	for _, v := range []any{p, a, self} {
		if _, err := json.Marshal(v); err == nil {
			t.Errorf("Marshal of a cyclic %T succeeded", v)
		}
	}
	for _, v := range []any{new(loop), p, a, self} {
		t.Logf("Unmarshal into %T: %v", v, json.Unmarshal([]byte("1"), v))
	}
}
