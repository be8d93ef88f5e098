package web

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/brisk-go/brisk/web"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func apply[T any](current T, body string, c web.Config) (T, error) {
	r := httptest.NewRequest(http.MethodPatch, "/", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/merge-patch+json")
	patch, err := web.DecodePatch[T](r, c)
	if err != nil {
		return current, err
	}
	return patch.Apply(current)
}

func decoded[T any](text []byte) (v T) {
	if err := json.Unmarshal(text, &v); err != nil {
		panic(err)
	}
	return v
}

// wantAgreement has both libraries patch a T.
func wantAgreement[T any](t *testing.T, target, patch any) {
	t.Helper()
	current, patchText := decoded[T](must(json.Marshal(target))), must(json.Marshal(patch))
	before := must(json.Marshal(current))
	want := decoded[T](must(jsonpatch.MergePatch(before, patchText)))
	got, err := apply(current, string(patchText), web.Config{})
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s with %s:\ngot  %s, %v\nwant %s", before, patchText, must(json.Marshal(got)), err, must(json.Marshal(want)))
	}
	if after := must(json.Marshal(current)); string(after) != string(before) {
		t.Fatalf("%s has changed %s to %s", patchText, before, after)
	}
}

// names are few, so that a patch often meets its target.
var names = []string{"a", "A", "b", "", "é/~", "\"\n<"}

func randomObject(r *rand.Rand, depth int, nulls bool) map[string]any {
	object := map[string]any{}
	for range r.IntN(5) {
		object[names[r.IntN(len(names))]] = randomValue(r, depth-1, nulls)
	}
	return object
}

func randomValue(r *rand.Rand, depth int, nulls bool) any {
	switch kind := r.IntN(8); {
	case kind == 0 && nulls:
		return nil
	case kind == 1:
		return r.IntN(2) == 0
	case kind == 2:
		return names[r.IntN(len(names))]
	case kind == 3 && depth > 0:
		// An array is to be taken as it is, and evanphx drops the nulls of the objects in one.
		return []any{nil, randomValue(r, depth-1, false), randomValue(r, depth-1, false)}[r.IntN(3):]
	case kind > 3 && depth > 0:
		return randomObject(r, depth, nulls)
	}
	return float64(r.IntN(5)) / 2
}

func TestPatchOfAnyJSONAgreesWithEvanphx(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 396))
	for range 5000 {
		wantAgreement[any](t, randomObject(r, 4, true), randomObject(r, 4, true))
	}
}

type node struct {
	Name     string          `json:"name"`
	Count    int             `json:"count,omitempty"`
	Ratio    *float64        `json:"ratio"`
	Tags     []string        `json:"tags"`
	Inline   struct{ N int } `json:"inline"`
	Next     *node           `json:"next,omitempty"`
	List     []node          `json:"list"`
	Children map[string]node `json:"children"`
	Extra    any             `json:"extra"`
}

// randomNode returns some members of a node.
func randomNode(r *rand.Rand, depth int, nulls bool) map[string]any {
	members := map[string]any{}
	add := func(name string, value any) {
		if n := r.IntN(5); n == 0 && nulls {
			members[name] = nil
		} else if n > 1 {
			members[name] = value
		}
	}
	name := func() string { return names[r.IntN(len(names))] }
	add("name", name())
	add("count", r.IntN(3))
	add("ratio", float64(r.IntN(3))/2)
	add("tags", []string{name(), name()}[r.IntN(3):])
	add("inline", map[string]any{"N": r.IntN(2)})
	add("extra", randomValue(r, 2, nulls))
	if depth > 0 {
		add("next", randomNode(r, depth-1, nulls))
		add("list", []any{randomNode(r, depth-1, false)})
		children := map[string]any{name(): randomNode(r, depth-1, nulls)}
		if nulls {
			children[name()] = nil
		}
		add("children", children)
	}
	return members
}

func TestPatchOfAStructAgreesWithEvanphx(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 396))
	for range 2000 {
		wantAgreement[node](t, randomNode(r, 2, false), randomNode(r, 2, true))
	}
}
