package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// heldByResult returns the bytes that each result of f keeps alive.
func heldByResult(count int, f func(i int) any) int {
	kept := make([]any, count)
	for i := range kept {
		kept[i] = f(i)
	}
	holding := heaptest.Live()
	clear(kept)
	defer runtime.KeepAlive(kept)
	return (holding - heaptest.Live()) / count
}

func TestEncodedResultsKeepOnlyThemselves(t *testing.T) {
	skipIfShort(t)
	results := map[string]func(v any) any{
		"Marshal":       func(v any) any { out, _ := json.Marshal(v); return out },
		"Append":        func(v any) any { out, _ := json.Append(nil, v); return out },
		"MarshalIndent": func(v any) any { out, _ := json.MarshalIndent(v, "", ""); return out },
		"Fragment": func(v any) any {
			out, _ := json.Fastest.Marshal(v)
			f, _ := json.NewFragment(out)
			return f
		},
	}
	element := "<" + strings.Repeat("e", 200)
	for _, elements := range sized([]int{1, 1400}, []int{1, 30, 300, 1400, 2500, 6000}) {
		// The sizes hold still, drift down and jump, as Marshal may guess one from those before it.
		list := slices.Repeat([]string{element}, elements)
		value := func(i int) any { return list[:max(1, elements*[]int{100, 100, 100, 100, 94, 89, 84, 84, 10}[i%9]/100)] }
		count := 9 * max(1, 1000/elements)
		want := heldByResult(count, func(i int) any { out, _ := std.Marshal(value(i)); return out })
		for name, result := range results {
			if got := heldByResult(count, func(i int) any { return result(value(i)) }); got > want+want/4 {
				t.Errorf("%s of %d elements keeps %d bytes, and encoding/json's result %d", name, elements, got, want)
			}
		}
	}
}

// A layer has the method that most SDKs have.
type layer struct {
	Before string         `json:",omitempty"`
	Index  map[int]string `json:",omitempty"`
	Inner  *layer         `json:",omitempty"`
	probe  func()
}

func (l *layer) MarshalJSON() ([]byte, error) {
	type plain layer
	if l.probe != nil {
		l.probe()
	}
	return json.Marshal((*plain)(l))
}

func TestNestedMarshalersDoNotMultiplyMemory(t *testing.T) {
	skipIfShort(t)
	if raceEnabled {
		t.Skip("sync.Pool drops items at random under the race detector")
	}
	const depth, size = 40, 1 << 20
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, before := range []string{"", strings.Repeat("b", 10<<10)} {
		var live int
		core := &layer{Index: map[int]string{}, probe: func() { live = max(live, heaptest.LiveWithPools()) }}
		for i := range size / 64 {
			core.Index[i] = strings.Repeat("v", 55)
		}
		outer := core
		for range depth {
			outer = &layer{Before: before, Index: map[int]string{1: ""}, Inner: outer}
		}
		start := heaptest.Live()
		for range 8 {
			_, err := json.Marshal(outer)
			must(t, err)
			live = max(live, heaptest.LiveWithPools()) // which leaves the pools full
		}
		if held := live - start; held > 16*size {
			t.Errorf("%d levels over %d KiB hold %d KiB", depth, size>>10, held>>10)
		}
	}
}

// An edited marshals a value by a Config, and then changes the result in place.
type edited struct {
	config   json.Config
	value    any
	from, to string
}

func (e edited) MarshalJSON() ([]byte, error) {
	out, err := e.config.Marshal(e.value)
	copy(out, strings.Replace(string(out), e.from, e.to, 1))
	return out, err
}

// What a method has from Marshal may skip the checks only if it would pass them unchanged.
func TestResultsOfInnerCallsAreStillChecked(t *testing.T) {
	c := newChecker(t)
	var deep any
	for range 9999 {
		deep = []any{deep}
	}
	object := map[string]any{"a": "<\u2028>", "b": 100}
	large := []any{strings.Repeat("l", 100<<10), object}
	for name, v := range map[string]any{
		"unchanged":       edited{value: object},
		"nested":          edited{value: []any{edited{value: object}, edited{value: []int{1}}}},
		"raw HTML":        edited{config: json.Config{}.WithHTMLEscaping(false), value: object},
		"made unsafe":     edited{value: object, from: `"b"`, to: `"&"`},
		"spaced":          edited{value: object, from: "100", to: " 1 "},
		"broken":          edited{value: object, from: "100", to: "1,0"},
		"large":           edited{value: []any{edited{value: large}}},
		"large, broken":   edited{value: large, from: "100", to: "1,0"},
		"large, raw HTML": edited{config: json.Config{}.WithHTMLEscaping(false), value: large},
		"deep":            edited{value: deep},
		"too deep":        edited{value: []any{edited{value: []any{edited{value: deep}}}}},
	} {
		checkEncoding(c, name, []any{v, v})
	}
}

func TestFragmentEscapesAsARawMessageDoes(t *testing.T) {
	for shift := range 4 { // a separator lies across the end of a piece
		text := []byte(`"` + strings.Repeat("a", shift) + strings.Repeat("\u2028<", 10<<10) + `"`)
		f, err := json.NewFragment(text)
		must(t, err)
		got, _ := json.Marshal(f)
		want, _ := std.Marshal(std.RawMessage(text))
		if !bytes.Equal(got, want) {
			t.Errorf("shifted by %d: got %d bytes, want %d", shift, len(got), len(want))
		}
	}
}

type (
	chainLink struct{ Next *chainLink }
	boxedLink struct{ Next any }
	sliceLink []sliceLink
	mapLink   map[string]mapLink
	panicking struct{}
)

func (panicking) MarshalJSON() ([]byte, error) { panic("from the bottom") }

func chainOf[T any](length int, v T, wrap func(T) T) any {
	for range length {
		v = wrap(v)
	}
	return v
}

// The stack is kept small, so that these are deeper than anything that one stack could hold.
func TestDepthIsNotBoundByTheStack(t *testing.T) {
	skipIfShort(t)
	const length = 200_000
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 20))
	for _, test := range []struct {
		name           string
		opening, close string
		chain          func() any
	}{
		{"boxed structs", `{"Next":`, "}", func() any { return chainOf(length, nil, func(v any) any { return boxedLink{v} }) }},
		{"pointers", `{"Next":`, "}", func() any { return chainOf(length, nil, func(v *chainLink) *chainLink { return &chainLink{v} }) }},
		{"boxed pointers", `{"Next":`, "}", func() any { return chainOf(length, nil, func(v any) any { return &boxedLink{v} }) }},
		{"slices", "[", "]", func() any { return chainOf(length, nil, func(v sliceLink) sliceLink { return sliceLink{v} }) }},
		{"lists", "[", "]", func() any { return chainOf(length, nil, func(v any) any { return []any{v} }) }},
		{"boxed arrays", "[", "]", func() any { return chainOf(length, nil, func(v any) any { return [1]any{v} }) }},
		{"maps", `{"k":`, "}", func() any { return chainOf(length, nil, func(v mapLink) mapLink { return mapLink{"k": v} }) }},
		{"objects", `{"k":`, "}", func() any { return chainOf(length, nil, func(v any) any { return map[string]any{"k": v} }) }},
		{"pointers to interfaces", "", "", func() any { return chainOf(length, nil, func(v any) any { return &v }) }},
	} {
		got, err := json.Marshal(test.chain())
		if compat.V2 && test.opening != "" { // which has a limit on depth
			if err == nil {
				t.Errorf("%s: no error", test.name)
			}
		} else if err != nil || string(got) != nested(test.opening, "null", test.close, length) {
			t.Errorf("%s: got %d bytes and %v", test.name, len(got), err)
		}
	}
	defer func() {
		if p := fmt.Sprint(recover()); p != "from the bottom" {
			t.Errorf("recovered %s", p)
		}
	}()
	_, _ = json.Marshal(chainOf[any](length/4, panicking{}, func(v any) any { return &v }))
}
