package jsongen_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/gentest"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

func specimenOf(v any) gentest.Specimen {
	return specimens[slices.IndexFunc(specimens, func(s gentest.Specimen) bool { return s.Type == reflect.TypeOf(v).Elem() })]
}

func TestOddInputs(t *testing.T) {
	for _, s := range specimens {
		for _, doc := range []string{"", " ", "null", " {} ", "[]", `"x"`, "{", "{,}", "{}}", `{"a":1,}`, `{"":0}`} {
			agreeOnInput(t, s, 0, []byte(doc))
			agreeOnInput(t, s, 1, []byte(doc))
		}
		null := reflect.Zero(reflect.PointerTo(s.Type)).Interface()
		agreeOnValue(t, s, "nil", null)
		agree(t, s, "nil", func(library gentest.Specimen) string { return jsontest.ShowError(library.Decode(null, []byte("{}"))) })
	}
	whole := `{"symbol":"A","price":1.5,"id":"7","open":true,"at":"2020-01-02T03:04:05Z","where":{"X":1,"Y":-2},"X":3,"Y":4}`
	for n := range len(whole) {
		agreeOnInput(t, specimenOf(new(gentest.Flat)), uint64(n%2), []byte(whole[:n]))
	}
	for _, name := range strings.Fields("I I8 I16 I32 I64 U U8 U16 U32 U64 F32") {
		for _, n := range strings.Fields(`-0 -1 127 128 -128 -129 255 256 32768 -32769 65536 2147483648 -2147483648 4294967296 1.0 1e2 1e39 01 -
			9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551615 18446744073709551616`) {
			if testing.Short() && len(n) > 3 {
				continue
			}
			agreeOnInput(t, specimenOf(new(gentest.Scalars)), 0, fmt.Appendf(nil, `{"%s":%s}`, name, n))
		}
	}
}

func TestOddValues(t *testing.T) {
	far := time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
	nan := gentest.Ratio(math.NaN())
	values := []any{
		&gentest.Flat{At: far}, &gentest.Flat{Price: math.Inf(1), At: far}, &gentest.Nested{Flat: gentest.Flat{At: far}},
		&gentest.Omitted{F: math.Copysign(0, -1), ZF: nan}, &gentest.Omitted{F: math.Copysign(0, -1)},
		&gentest.Flat{Symbol: strings.Repeat("<\xff", 20000)},
	}
	for n := range 400 { // past the room on the stack
		values = append(values, &gentest.Flat{Symbol: strings.Repeat("\x00", n/6) + strings.Repeat("x", n%6), Price: -1.2345678901234567e-7})
	}
	for i, v := range values {
		agreeOnValue(t, specimenOf(v), fmt.Sprint("value ", i), v)
	}
}

// Each odd value meets each kind of leaf, in a zero target and a used one, with a zero to store before and after it.
func TestOddMembers(t *testing.T) {
	values := []string{
		`null`, ` null`, `nul`, `0`, `-0`, ` 1`, `1e999`, `false`, ` true`, `""`, ` "x"`, `"\u00e9"`, `"\x"`, `[]`, `{}`, `{"X":null,"y":0}`, `{"X":""}`,
		`"0"`, `"-0"`, `" 1"`, `"1 "`, `"01"`, `"+1"`, `"1.5"`, `"\u0031"`, `"null"`, `"NaN"`, `"true"`, `"false"`, `"1`,
		`"0001-01-01T00:00:00Z"`, `"0000-01-01T00:00:00Z"`, `"2020-01-02T03:04:05+01:00"`, `"2020-01-02T03:04:05\u005a"`,
	}
	layouts := map[string]any{
		`{"X":0,%q:%s,"Y":0}`:   new(gentest.Flat),
		`{"I8":0,%q:%s,"U8":0}`: new(gentest.Scalars),
	}
	for layout, v := range layouts {
		for _, key := range strings.Fields("symbol price id open at where X QuotedInt QuotedFloat QuotedBool") {
			for _, value := range values {
				for target := range uint64(3) {
					agreeOnInput(t, specimenOf(v), target, fmt.Appendf(nil, layout, key, value))
				}
			}
		}
	}
}

func TestDepthOfUnknownMembers(t *testing.T) {
	for _, depth := range []int{9998, 9999} {
		doc := `{"where":{"unknown":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + `,"X":1}}`
		agreeOnInput(t, specimenOf(new(gentest.Flat)), 0, []byte(doc))
	}
}

func TestFlatValuesStayOnTheStack(t *testing.T) {
	data, buffer := []byte(` {"symbol": "", "price":1.5,"id":"7","at":null,"more":[{}],"WHERE":{"Y":2,"X":1}}`), make([]byte, 0, 200)
	// The race detector makes a pool drop some of what it is given, so the best run counts.
	least := math.Inf(1)
	for range 50 {
		least = min(least, testing.AllocsPerRun(1, func() {
			var v gentest.Flat
			if err := v.DecodeFlatJSON(data); err != nil {
				t.Fatal(err)
			}
			if _, err := v.AppendFlatJSON(buffer); err != nil || v.Where.X != 1 {
				t.Fatal(v, err)
			}
		}))
	}
	if least != 0 {
		t.Errorf("%v allocations", least)
	}
}

func TestMethodsChangeNoOtherCall(t *testing.T) {
	type bare gentest.Flat
	type outer struct {
		gentest.Flat
		Note string
	}
	type bareOuter struct {
		bare
		Note string
	}
	v := gentest.Flat{Symbol: "<A>", Price: 2}
	masked, _ := brisk.NewMask[gentest.Flat]("price")
	if text, err := json.Marshal(masked.Apply(&v)); string(text) != `{"price":2}` {
		t.Errorf("masked: %s, %v", text, err)
	}
	for _, c := range []json.Config{{}, json.Fastest, json.Strict} {
		got, _ := c.Marshal(&outer{v, "n"})
		if want, err := c.Marshal(&bareOuter{bare(v), "n"}); err != nil || string(got) != string(want) {
			t.Errorf("got %s, want %s, %v", got, want, err)
		}
	}
	if err := json.Strict.Unmarshal([]byte(`{"SYMBOL":"A"}`), &v); err == nil {
		t.Error("the Config was ignored")
	}
	for method := range reflect.TypeFor[*outer]().Methods() {
		if !strings.Contains(method.Name, "Flat") {
			t.Errorf("the promoted method %s doesn't say what it encodes", method.Name)
		}
	}
}

func TestGeneratedMethodsAreShadowedOnce(t *testing.T) {
	json.SetShadow(json.Shadow{Rate: 1, Report: func(d json.Difference) { t.Error(d) }})
	defer json.SetShadow(json.Shadow{})
	v := gentest.Flat{Symbol: "kept", Price: 1}
	before := json.CountShadowed().Compared
	if err := v.DecodeFlatJSON([]byte(`{"price":0}`)); err != nil || v != (gentest.Flat{Symbol: "kept"}) {
		t.Errorf("got %v, %v", v, err)
	}
	if n := json.CountShadowed().Compared - before; n != 1 {
		t.Errorf("%d calls were compared", n)
	}
}

// encoding/json alone leaves a slice spare capacity, which shows who has decoded it.
func TestRolloutCoversGeneratedMethods(t *testing.T) {
	json.UseStandard(true)
	defer json.UseStandard(false)
	var v gentest.Others
	if err := v.DecodeOthersJSON([]byte(`{"Strings":["a","b","c"]}`)); err != nil || cap(v.Strings) == 3 {
		t.Errorf("capacity %d, %v", cap(v.Strings), err)
	}
	forSeeds(t, func(t *testing.T, s gentest.Specimen, g *jsontest.Gen) {
		if g.Seed <= 3 {
			value := g.Value(s.Type)
			agreeOnValue(t, s, "standard", value.Addr().Interface())
			agreeOnInput(t, s, g.Seed, g.Document(value))
		}
	})
}
