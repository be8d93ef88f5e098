package json_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

func shadowing(t *testing.T, s json.Shadow) *[]json.Difference {
	found := new([]json.Difference)
	s.Report = func(d json.Difference) { *found = append(*found, d) }
	json.SetShadow(s)
	t.Cleanup(func() { json.SetShadow(json.Shadow{}) })
	return found
}

// fickle gives another result each time, which is the one way to make the libraries differ.
type fickle struct{ N int }

var fickleCalls int

func (fickle) MarshalJSON() ([]byte, error) {
	fickleCalls++
	return fmt.Appendf(nil, `"secret%d"`, fickleCalls%2), nil
}

func (f *fickle) UnmarshalJSON(data []byte) error {
	fickleCalls++
	if f.N = fickleCalls; string(data) == "0" {
		return fmt.Errorf("secret%d", fickleCalls)
	}
	return nil
}

type fickleHolder struct {
	Users map[string][]fickle `json:"users"`
}

func TestShadowReports(t *testing.T) {
	v, doc := fickleHolder{map[string][]fickle{"secret": {{}}}}, `{"users":{"secret":[1]}}`
	calls := map[string]func(){
		"Marshal":       func() { sure(json.Marshal(v)) },
		"Append":        func() { sure(json.Append(nil, &v)) },
		"MarshalIndent": func() { sure(json.MarshalIndent(v, "", " ")) },
		"Encode":        func() { must(t, json.NewEncoder(io.Discard).Encode(v)) },
		"Unmarshal":     func() { must(t, json.Unmarshal([]byte(doc), &fickleHolder{map[string][]fickle{}})) },
		"Decode":        func() { must(t, json.NewDecoder(strings.NewReader(doc)).Decode(new(fickleHolder))) },
	}
	for name, call := range calls {
		found := shadowing(t, json.Shadow{Rate: 1})
		fickleCalls = 0
		if call(); len(*found) > 0 || fickleCalls != 1 {
			t.Errorf("%s ran the method %d times, and found %v", name, fickleCalls, *found)
		}
		found = shadowing(t, json.Shadow{Rate: 1, Methods: true})
		if call(); len(*found) != 1 || (*found)[0].Call != name || (*found)[0].Pointer != "/users/*/0" || strings.Contains(fmt.Sprintf("%#v", *found), "secret") {
			t.Errorf("%s found %v", name, *found)
		}
		found = shadowing(t, json.Shadow{Rate: 1, Methods: true, Values: true})
		if call(); len(*found) != 1 || (*found)[0].Pointer != "/users/secret/0" || (*found)[0].Brisk == (*found)[0].Standard {
			t.Errorf("%s with values found %v", name, *found)
		}
	}
	found := shadowing(t, json.Shadow{Rate: 1, Methods: true})
	if err := json.Unmarshal([]byte("0"), new(fickle)); err == nil || len(*found) != 1 || strings.Contains(fmt.Sprintf("%#v", *found), "secret") {
		t.Errorf("got %v, and found %v", err, *found)
	}
	found = shadowing(t, json.Shadow{Rate: 0.25, Methods: true})
	for range 400 {
		calls["Marshal"]()
	}
	if n := len(*found); n < 40 || n > 160 { // seven standard deviations
		t.Errorf("%d of 400 calls were checked", n)
	}
}

// The drop-in's own tests must hold on either route, and shadowing must raise no false alarm.
func TestRoutesKeepResults(t *testing.T) {
	found := shadowing(t, json.Shadow{Rate: 1, Values: true})
	defer json.UseStandard(false)
	forSeeds(t, 600, func(c *checker, g *jsontest.Gen) {
		json.UseStandard(g.OneIn(2))
		typ := g.Type()
		into := randomTarget(g, typ)
		doc := into.document(g)
		checkMarshal(c, g, g.Value(typ))
		checkUnmarshal(c, into, doc)
		checkText(c, doc, "", " ")
		c.agree(func(lib library, r *report) {
			dec := lib.NewDecoder(bytes.NewReader(append([]byte("0 "), doc...)))
			dec.UseNumber()
			must(t, dec.Decode(new(int)))
			into.decodeInto(r, dec.Decode)
		}, "type", into, "input", doc)
		if len(*found) > 0 {
			t.Fatalf("seed %d: %v", g.Seed, *found)
		}
	})
}

// caller notes whether encoding/json has called its method.
type caller struct{ standard *bool }

func (c caller) MarshalJSON() ([]byte, error) {
	stack := make([]byte, 16<<10)
	*c.standard = bytes.Contains(stack[:runtime.Stack(stack, false)], []byte("\nencoding/json."))
	return []byte("0"), nil
}

func TestUseStandardDropsNothing(t *testing.T) {
	json.UseStandard(true)
	defer json.UseStandard(false)
	var standard bool
	if wantJSON(t, json.Config{}, caller{&standard}, "0"); !standard {
		t.Error("the call stayed with brisk")
	}
	type stamped struct {
		At time.Time `brisk:"unix"`
	}
	at := stamped{time.Unix(5, 0).UTC()}
	wantJSON(t, json.Config{}, map[string]any{"a": []any{&at}}, `{"a":[{"At":5}]}`)
	wantJSON(t, json.Config{}, []any{sure(brisk.NewMask[maskUser]("id")).Apply(maskUser{}), appendedValue{"1"}}, `[{"id":0},1]`)
	wantJSON(t, json.Config{}, []figure{circle{}}, `[{"kind":"circle","r":0}]`)
	wantJSON(t, json.Config{}.WithNilAsEmpty(true), []int(nil), `[]`)
	wantError(t, failureOf[any](json.Config{}.WithLimits(brisk.Limits{MaxDepth: 1}), "[[]]"), "MaxDepth")
	wantError(t, json.Strict.NewDecoder(strings.NewReader(`{"a":1,"a":2}`)).Decode(new(any)), "twice")
	held := []any{new(stamped)}[:0]
	if err := json.Unmarshal([]byte(`[{"At":5}]`), &held); err != nil || *held[0].(*stamped) != at {
		t.Errorf("got %v, %v", held, err)
	}
	for _, doc := range []string{`{"A":[1, {"At":5}]}`, ` { "b" : [{}], "\u0061" : [ null , {"At":5} ] } `} {
		inner := new(stamped)
		if err := json.NewDecoder(strings.NewReader(doc)).Decode(&struct{ A [2]any }{[2]any{1: inner}}); err != nil || *inner != at {
			t.Errorf("%s: got %v, %v", doc, inner, err)
		}
	}
	json.UseStandard(false)
	if wantJSON(t, json.Config{}, caller{&standard}, "0"); standard {
		t.Error("the call still went to encoding/json")
	}
}

// locked guards its map itself, so nothing else may look into it.
type locked struct {
	sync.Mutex
	M map[string]any
}

func (l *locked) MarshalJSON() ([]byte, error) {
	l.Lock()
	defer l.Unlock()
	return json.Marshal(l.M)
}

func TestRoutesRespectLocks(t *testing.T) {
	shadowing(t, json.Shadow{Rate: 1})
	l, all := &locked{M: map[string]any{}}, make([]any, 2)
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for i := range 200 {
			l.Lock()
			l.M["a"], all[1] = i, i
			l.Unlock()
		}
	})
	for range 200 {
		sure(json.Marshal([]any{l, all[:1]})) // the race detector is the judge
	}
}

func TestRoutesReadOnlyNamedFields(t *testing.T) {
	type inner struct{ Named, Other any }
	type target struct {
		inner
		Held  any
		List  []inner
		Fixed int
	}
	// On Go 1.27 the standard engine decodes this one, on any route.
	type open struct {
		inner
		Rest map[string]any `json:",embed"`
	}
	defer json.UseStandard(false)
	for _, standard := range []bool{false, true} {
		found := shadowing(t, json.Shadow{Rate: 1})
		json.UseStandard(standard)
		held, o := new(inner), new(open)
		v := &target{Held: held, List: make([]inner, 2)}
		first, second := &v.List[0], &v.List[1]
		var writer sync.WaitGroup
		writer.Go(func() {
			for i := range 200 { // the race detector is the judge
				v.Other, v.Fixed, held.Other, first.Other, second.Named, o.Other = &i, i, &i, &i, &i, &i
			}
		})
		const doc = `{"named":1,"Held":{"Named":2},"List":[{"Named":3}]}`
		for range 100 {
			must(t, json.Unmarshal([]byte(doc), v))
			must(t, json.NewDecoder(strings.NewReader(doc)).Decode(v))
			must(t, json.Unmarshal([]byte(doc), o))
		}
		writer.Wait()
		if v.Named != 1.0 || held.Named != 2.0 || first.Named != 3.0 || v.Fixed != 199 || len(*found) > 0 {
			t.Errorf("got %+v, and found %v", v, *found)
		}
	}
}

func TestShadowCounts(t *testing.T) {
	type node struct {
		ID   fickle
		Next *node
	}
	cycle := new(node)
	cycle.Next = cycle
	type optional struct{ N brisk.Optional[int] }
	decoding := func(c json.Config, v any) func() { return func() { must(t, c.Unmarshal([]byte(`{"ID":1}`), v)) } }
	encoding := func(c json.Config, v any) func() { return func() { _, _ = c.Marshal(v) } }
	var usual json.Config
	cases := map[json.ShadowCounts][]func(){
		{Compared: 1}:             {encoding(usual, 1), decoding(usual, new(any)), func() { json.Valid(nil) }},
		{ComparedWithStandIns: 1}: {encoding(usual, node{}), encoding(usual, []any{fickle{}}), decoding(usual, new(node))},
		{SkippedForMethod: 1}:     {encoding(usual, fickle{}), decoding(usual, new(fickle))},
		{SkippedForSettings: 1}:   {encoding(usual.WithNilAsEmpty(true), 1), decoding(json.Strict, new(any))},
		{SkippedForAdditions: 1}:  {encoding(usual, optional{}), decoding(usual, new(optional))},
		{SkippedForDepth: 1}:      {encoding(usual, cycle)},
	}
	found := shadowing(t, json.Shadow{Rate: 1})
	for want, calls := range cases {
		for i, call := range calls {
			before := json.CountShadowed()
			call()
			got := json.CountShadowed()
			got.Compared -= before.Compared
			got.ComparedWithStandIns -= before.ComparedWithStandIns
			got.SkippedForMethod -= before.SkippedForMethod
			got.SkippedForSettings -= before.SkippedForSettings
			got.SkippedForAdditions -= before.SkippedForAdditions
			got.SkippedForDepth -= before.SkippedForDepth
			if got != want || len(*found) > 0 {
				t.Errorf("call %d: got %+v and %v, want %+v", i, got, *found, want)
			}
		}
	}
}

func TestStandardEngineDropsNothing(t *testing.T) {
	if !jsontest.OnV2 {
		t.Skip("only Go 1.27 has values that go to the standard engine")
	}
	type open struct {
		X    any
		P    brisk.Optional[int] `json:",omitzero"`
		Rest map[string]any      `json:",embed"`
	}
	stamped := tagged(time.Time{}, `brisk:"unix"`).Interface()
	for _, v := range []any{open{X: stamped}, open{Rest: map[string]any{"a": []figure{}}}, map[any]any{1: stamped}} {
		wantError(t, marshalError(v), "own engine")
	}
	wantError(t, json.Unmarshal([]byte(`{"x":{}}`), &open{X: stamped}), "own engine")
	must(t, json.Unmarshal([]byte(`{"other":{}}`), &open{X: stamped}))
	wantError(t, failureOf[open](json.Strict, `{}`), "Optional")
	wantJSON(t, json.Fastest.WithNilAsEmpty(true), open{X: []int(nil), Rest: map[string]any{"a": "<"}}, `{"X":[],"a":"<"}`)

	type plain struct {
		X    any
		Rest map[string]any `json:",embed"`
	}
	wantValue(t, json.Strict.WithUseNumber(true), `{"x":1,"X":[2]}`, plain{[]any{json.Number("2")}, map[string]any{"x": json.Number("1")}})
	wantError(t, failureOf[plain](json.Config{}.WithRejectDuplicateKeys(true), `{"x":1,"X":2}`), "duplicate")
}
