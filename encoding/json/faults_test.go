package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

func TestKnownFaults(t *testing.T) {
	for _, fault := range knownFaults {
		t.Run(fault.name, func(t *testing.T) {
			newChecker(t).agree(func(lib library, r *report) { r.text("result", fault.run(lib)) })
		})
	}
}

// knownFaults holds one case for each kind of fault that users have met in
// replacements for encoding/json.
var knownFaults = []struct {
	name string
	run  func(library) string
}{
	// Layout: an empty omitempty field beside a struct embedded two deep.
	{"EmbedTwiceOmitEmpty", func(lib library) string {
		type Hull struct{ Steel, Paint string }
		type Mast struct{ Height int }
		type Boat struct {
			Hull
			Mast *Mast    `json:"mast,omitempty"`
			Crew []string `json:"crew,omitempty"`
		}
		type Berth struct{ Boat }
		return encodeEach(lib, Berth{}, &Berth{}, []Berth{{Boat{Mast: &Mast{9}}}, {}})
	}},
	// Layout: an embedded struct whose only field is omitted, itself embedded.
	{"EmbedAllOmitted", func(lib library) string {
		type Notes struct {
			Lines []string `json:"lines,omitempty"`
		}
		type Loaf struct {
			Grams uint `json:"grams,omitempty"`
			Notes
		}
		type Tray struct{ Loaf }
		return encodeEach(lib, []Tray{{}, {Loaf{Grams: 800}}}, struct {
			Tray
			Oven int
		}{})
	}},
	// Layout: a nil or set embedded pointer between ordinary fields.
	{"EmbedPointerMiddle", func(lib library) string {
		type Lid struct {
			Colour string `json:"colour,omitempty"`
		}
		type Jar struct {
			Size int
			*Lid
			Full bool
		}
		return encodeEach(lib, Jar{Size: 2}, &Jar{Lid: &Lid{}}, Jar{Lid: &Lid{"red"}})
	}},
	// Layout: a struct whose only field is a pointer, stored directly in an interface.
	{"SinglePointerField", func(lib library) string {
		type Seed struct {
			Sort string
			Lot  string `json:",omitempty"`
		}
		type Pod struct{ Seed Seed }
		type Vine struct {
			Pod *Pod `json:",omitempty"`
		}
		v := Vine{&Pod{Seed{"pea", "7"}}}
		return encodeEach(lib, v, &v, Vine{}, Vine{&Pod{}})
	}},
	// Layout: a recursive type with interface values at every level.
	{"RecursiveWithAny", func(lib library) string {
		type Shelf struct {
			Props map[string]any `json:",omitempty"`
			Grid  [][]any
			Below []Shelf `json:",omitempty"`
		}
		leaf := Shelf{Props: map[string]any{"w": 3, "k": "oak"}, Grid: [][]any{{1.5, nil}}}
		return encodeEach(lib, []Shelf{{Props: map[string]any{"top": true}, Below: []Shelf{leaf, {Below: []Shelf{leaf}}}}})
	}},
	// Layout: map elements too large for the runtime to store inline.
	{"MapLargeElement", func(lib library) string {
		type Big struct {
			Tag  string
			Fill [20]int
		}
		var parts []string
		for i := range 12 {
			parts = append(parts, fmt.Sprintf(`"k%d":{"Tag":"t%d"}`, i, i))
		}
		return decodeEach[map[string]Big](lib, "{"+strings.Join(parts, ",")+"}")
	}},
	// Layout: fields of a non-empty interface type.
	{"ErrorTypedField", func(lib library) string {
		type Job struct {
			Why  error
			Name fmt.Stringer
		}
		return encodeEach(lib, Job{errors.New("late"), time.March}, &Job{})
	}},
	// Cycles: a pointer loop is an error, not a stack overflow.
	{"PointerCycle", func(lib library) string {
		type Ring struct{ Next *Ring }
		r := &Ring{}
		r.Next = &Ring{r}
		return encodeEach(lib, r)
	}},
	// Method dispatch: a pointer method applies only to addressable values.
	{"PointerMethodAddressable", func(lib library) string {
		type Box struct{ V byPointer }
		return encodeEach(lib, Box{}, &Box{}, []Box{{byPointer{2}}})
	}},
	// Method dispatch: omitempty on a type with a pointer MarshalJSON.
	{"OmitEmptyWithMarshaler", func(lib library) string {
		type Poll struct {
			Votes tally `json:",omitempty"`
			Open  bool
		}
		return encodeEach(lib, &Poll{}, &Poll{Votes: tally{}}, &Poll{Votes: tally{4, 4}})
	}},
	// Method dispatch: text methods on an integer map key.
	{"MapKeyTextInt", func(lib library) string {
		return join(encodeEach(lib, map[floor]int{10: 1, 9: 2, -1: 3}), decodeEach[map[floor]int](lib, `{"F3":1}`, `{"lobby":1}`))
	}},
	// Method dispatch: UnmarshalText on a string map key with non-ASCII text.
	{"MapKeyTextStringDecode", func(lib library) string {
		return decodeEach[map[shout]shout](lib, `{"größe":"süß","a\tb":"\u00e5"}`)
	}},
	// Method dispatch: MarshalText on a map key of string kind.
	{"MapKeyTextStringEncode", func(lib library) string { return encodeEach(lib, map[shout]shout{"quiet": "please"}) }},
	// Method dispatch: AppendText is not a reason to change the output.
	{"TextAppender", func(lib library) string { return encodeEach(lib, twoTexts{}, appendOnly{1}) }},
	// Method dispatch: an interface that already holds a pointer is decoded through.
	{"InterfaceHoldsPointer", func(lib library) string {
		type Kite struct{ Span int }
		k := &Kite{}
		var target any = k
		return join(decodeOnto(lib, `{"Span":4}`, &target), show(k))
	}},
	// Raw output: a RawMessage that is a bare number.
	{"RawMessageNumber", func(lib library) string {
		return encodeEach(lib, json.RawMessage("86"), struct{ R json.RawMessage }{json.RawMessage("-0.5")})
	}},
	// Tags: omitzero, with and without IsZero.
	{"OmitZero", func(lib library) string {
		type Visit struct {
			At    time.Time      `json:",omitzero"`
			Rooms []int          `json:",omitzero"`
			Score negativeIsZero `json:",omitzero"`
		}
		return encodeEach(lib, Visit{}, Visit{Rooms: []int{}, Score: negativeIsZero{-1}})
	}},
	// Tags: punctuation in a member name.
	{"TagPunctuation", func(lib library) string {
		type T struct {
			A int `json:"rate;hour"`
			B int `json:"$ref/x y"`
			C int `json:"-,"`
		}
		return join(encodeEach(lib, T{1, 2, 3}), decodeEach[T](lib, `{"rate;hour":1,"$ref/x y":2,"-":3}`))
	}},
	// Tags: the string option with null and nil pointers.
	{"StringOptionNull", func(lib library) string {
		type T struct {
			P *int32 `json:",string"`
			S string `json:",string"`
		}
		return join(encodeEach(lib, T{}), decodeEach[T](lib, `{"P":null,"S":null}`, `{"P":"12"}`, `{"S":"null"}`))
	}},
	// Tags: the string option does not apply to marshalers and containers.
	{"StringOptionNotApplicable", func(lib library) string {
		type T struct {
			F floor    `json:",string"`
			V verbatim `json:",string"`
			L []int    `json:",string"`
		}
		return encodeEach(lib, T{2, `"x"`, []int{1}})
	}},
	// Tags: an unpaired surrogate inside a doubly quoted string.
	{"StringOptionSurrogate", func(lib library) string {
		type T struct {
			S string `json:",string"`
		}
		return decodeEach[T](lib, `{"S":"\"a\\udbffz\""}`)
	}},
	// Key matching: case folding must not depend on the number of fields.
	{"FoldByFieldCount", func(lib library) string {
		var out []string
		for _, n := range []int{3, 8, 9, 16, 17, 33, 65} {
			v := reflect.New(wide(n))
			err := lib.Unmarshal(fmt.Appendf(nil, `{"SlotNo1":5,"SLOTNO%d":6}`, n-1), v.Interface())
			out = append(out, fmt.Sprint(outcome(err), v.Elem().Field(1), v.Elem().Field(n-1)))
		}
		return join(out...)
	}},
	// Key matching: mixed-case tags promoted from an embedded struct.
	{"FoldEmbedded", func(lib library) string {
		type Stem struct {
			L int `json:"leafCount"`
		}
		type Plant struct {
			Stem
			P int `json:"potSize"`
		}
		return decodeEach[Plant](lib, `{"LeafcounT":3,"PotsizE":4}`)
	}},
	// Key matching: an exact match beats a folded one, and later keys win.
	{"FoldExactFirst", func(lib library) string {
		type T struct {
			Lower int `json:"q"`
			Upper int `json:"Q"`
			Other int `json:"z"`
		}
		return decodeEach[T](lib, `{"Q":1}`, `{"q":1,"Q":2}`, `{"z":1,"Z":2}`)
	}},
	// Validation: bad escapes inside a member that is skipped.
	{"SkippedBadEscape", func(lib library) string {
		return decodeEach[struct{ K int }](lib, `{"note":"a\qb","K":1}`, `{"note":"\u12g4","K":1}`, `{"note":["\ "],"K":1}`)
	}},
	// Validation: bad text must not reach an Unmarshaler.
	{"UnmarshalerBadInput", func(lib library) string {
		return decodeEach[verbatim](lib, `{"t":-}`, `["\y"]`, `[4 5]`, `{"t":nul}`)
	}},
	// Validation: Valid on bare scalars and on text after the value.
	{"ValidWholeInput", func(lib library) string {
		return validateEach(lib, `7`, `-2.5`, ` true `, `503 busy`, `[]9`, `12kg`, `{"a":1}}`, ``, `3e777`)
	}},
	// Validation: Unmarshal with text after the value.
	{"TrailingText", func(lib library) string { return decodeEach[any](lib, `true 1`, `[][`, `"a"}`, "{} \r\n\t") }},
	// Validation: a NUL byte is neither space nor the end of input.
	{"NulByte", func(lib library) string { return decodeEach[any](lib, "[1,\x002]", "{}\x00tail", "\"a\x00b\"") }},
	// Validation: object keys must be strings.
	{"NonStringKey", func(lib library) string { return decodeEach[map[string]any](lib, `{null:2}`, `{8:2}`, `{k:2}`) }},
	// Numbers: spellings that JSON forbids.
	{"NumberGrammar", func(lib library) string {
		docs := []string{`07`, `-07`, `--7`, `+7`, `7.`, `.7`, `7e`, `-`, `00.7`}
		return join(decodeEach[any](lib, docs...), decodeEach[float64](lib, docs...), decodeEach[int](lib, docs...))
	}},
	// Numbers: json.Number keeps literals beyond float64.
	{"NumberBeyondFloat", func(lib library) string {
		d := lib.NewDecoder(strings.NewReader(`[4e512]`))
		d.UseNumber()
		var v any
		err := d.Decode(&v)
		return join(outcome(err), show(v), decodeEach[json.Number](lib, `-8e640`), decodeEach[float64](lib, `4e512`))
	}},
	// Numbers: negative zero keeps its sign.
	{"NegativeZero", func(lib library) string {
		return join(decodeEach[[]float64](lib, `[-0,-0.0,-0e3]`), decodeEach[any](lib, `-0`), encodeEach(lib, math.Copysign(0, -1)))
	}},
	// Numbers: NaN and infinities cannot be written.
	{"NonFinite", func(lib library) string {
		return encodeEach(lib, math.NaN(), []float32{float32(math.Inf(1))}, map[string]any{"x": math.Inf(-1)})
	}},
	// Strings: surrogate pairs, whole and broken.
	{"Surrogates", func(lib library) string {
		return decodeEach[string](lib, `"\ud83c\udf4e"`, `"\ud83c"`, `"\udf4e\ud83c"`, `"\ud83c\u0041"`, `"\ud83c\ud83c\udf4e"`)
	}},
	// Strings: how invalid UTF-8 is written.
	{"EncodeInvalidUTF8", func(lib library) string { return encodeEach(lib, "caf\xe9", map[string]int{"\xc0": 1}) }},
	// Indentation: containers nested in maps, and empty containers.
	{"IndentNestedMaps", func(lib library) string {
		v := map[string]any{"b": map[string][]int{"x": {1, 2}, "y": {}}, "a": struct{ M map[int]int }{map[int]int{}}}
		return output(lib.MarshalIndent(v, "", "  "))
	}},
	// Ordering: map keys are sorted by their text.
	{"MapKeyOrder", func(lib library) string {
		return encodeEach(lib, map[int]bool{100: true, 20: true, -3: true, 3: true}, map[string]int{"b": 1, "B": 2, "": 3, "ab": 4, "a": 5})
	}},
	// Errors: decoding goes on after a type mismatch.
	{"ContinueAfterMismatch", func(lib library) string {
		type T struct {
			A int `json:",string"`
			B int
		}
		return join(decodeOnto(lib, `{"x":1,"y":{},"z":3}`, new(map[string]int)), decodeOnto(lib, `{"A":5,"B":6}`, new(T)))
	}},
	// Errors: a syntax error leaves the target alone.
	{"UntouchedOnSyntaxError", func(lib library) string {
		return decodeOnto(lib, `{"A":9,"B":`, &struct{ A, B int }{1, 2})
	}},
	// Errors: errors.As finds the standard library's types.
	{"DecodeErrorKinds", func(lib library) string {
		type T struct{ N int }
		return join(kind(lib.Unmarshal([]byte(`{"N":1.5}`), new(T))), kind(lib.Unmarshal([]byte(`{"N"}`), new(T))),
			kind(lib.Unmarshal([]byte(`{}`), T{})), kind(lib.Unmarshal([]byte(`{}`), new(refuser))))
	}},
	// Errors: the field path that web frameworks show to their users.
	{"TypeErrorField", func(lib library) string {
		var v struct {
			Bike struct {
				Gears int `json:"gears"`
			} `json:"bike"`
		}
		var te *json.UnmarshalTypeError
		if !errors.As(lib.Unmarshal([]byte(`{"bike":{"gears":"many"}}`), &v), &te) {
			return "no type error"
		}
		return join(te.Field, te.Value, te.Type.String())
	}},
	// Errors: the struct name, path and offset of a mismatch inside a slice.
	{"TypeErrorPosition", func(lib library) string {
		type Stop struct{ Minute int }
		type Route struct{ Stops []Stop }
		var te *json.UnmarshalTypeError
		if !errors.As(lib.Unmarshal([]byte(`{"Stops":[{},{"Minute":"soon"}]}`), new(Route)), &te) {
			return "no type error"
		}
		return join(te.Struct, te.Field, fmt.Sprint(te.Offset))
	}},
	// Stream: an escape split by a refill, inside a value handed to an Unmarshaler.
	{"StreamSplitEscape", func(lib library) string {
		return sweep[verbatim](lib, func(p string) string { return `{"m":"` + p + `\"}\\"}` })
	}},
	// Stream: a multi-byte character split by a refill.
	{"StreamSplitRune", func(lib library) string {
		return sweep[struct{ T string }](lib, func(p string) string { return `{"T":"` + p + `€ж🍎€ж🍎"}` })
	}},
	// Stream: a number split by a refill.
	{"StreamSplitNumber", func(lib library) string {
		type T struct{ X, Y float64 }
		return sweep[T](lib, func(p string) string { return `{"pad":"` + p + `","X":-41.0625e-1,"Y":-7}` })
	}},
	// Stream: bytes and raw values longer than the first buffer.
	{"StreamLongBytes", func(lib library) string {
		type T struct {
			B []byte
			R json.RawMessage
		}
		return sweep[T](lib, func(p string) string { return `{"B":"` + p[:len(p)&^3] + `QQ==","R":["` + p + `"]}` })
	}},
	// Stream: Latin-1 text grows when it is replaced, whole or cut short.
	{"StreamLatin1", func(lib library) string {
		text := strings.Repeat("d\xe9j\xe0 ", 400)
		var s string
		err := lib.NewDecoder(strings.NewReader(`"` + text + `"`)).Decode(&s)
		cut := lib.NewDecoder(strings.NewReader(`{"` + text)).Decode(new(any))
		return fmt.Sprint(outcome(err), " ", len(s), strings.Count(s, "\ufffd"), " ", outcome(cut))
	}},
	// Stream: empty input is EOF and truncated input is not.
	{"StreamEOF", func(lib library) string {
		var out []string
		for _, doc := range []string{``, " \n", `{"a":1} `, `{"a":1}{"a":`} {
			out = append(out, drain[map[string]int](lib, strings.NewReader(doc)))
		}
		return join(out...)
	}},
	// Stream: the reader's own error reaches the caller.
	{"StreamReaderError", func(lib library) string {
		return join(drain[any](lib, &drip{s: `{"a":"unfinis`, n: 64, end: errOwn}), drain[any](lib, &drip{n: 1, end: errOwn}))
	}},
	// Stream: InputOffset and Buffered after a value with escapes.
	{"StreamOffset", func(lib library) string {
		r := strings.NewReader(`{"a":"x\n\u00e9"}  [1] rest`)
		d := lib.NewDecoder(r)
		var out []string
		for range 2 {
			err := d.Decode(new(any))
			out = append(out, fmt.Sprint(outcome(err), " ", d.InputOffset()))
		}
		rest, _ := io.ReadAll(io.MultiReader(d.Buffered(), r))
		return join(append(out, string(rest))...)
	}},
	// Aliasing: a second decode must not change the first result.
	{"ResultsIndependent", func(lib library) string {
		type Bulb struct{ Watts *int }
		type Lamp struct{ Bulbs []*Bulb }
		var x, y, z Lamp
		decodeOnto(lib, `{"Bulbs":[{"Watts":40},{"Watts":25}]}`, &x)
		decodeOnto(lib, `{"Bulbs":[{"Watts":60},{}]}`, &y)
		decodeOnto(lib, `{"Bulbs":null}`, &z)
		return join(show(x), show(y), show(z))
	}},
	// Aliasing: raw pieces survive being decoded in turn, and the input is neither changed nor kept.
	{"RawPiecesStable", func(lib library) string {
		const doc = `[[{"s":"a\tb"},{"s":"c"}],[{"s":"long enough to matter"}]]`
		in := []byte(doc)
		var outer, inner []json.RawMessage
		if lib.Unmarshal(in, &outer) != nil || len(outer) != 2 {
			return "error"
		}
		intact := bytes.Equal(in, []byte(doc))
		scribble(in)
		err := lib.Unmarshal(outer[0], &inner)
		return join(fmt.Sprint(intact), outcome(err), decodeEach[[]json.RawMessage](lib, `[1,2]`), show(outer), show(inner))
	}},
	// Reuse: existing slice elements are merged into, also beyond the length.
	{"SliceElementReuse", func(lib library) string {
		type P struct{ X, Y int }
		s := []P{{1, 2}, {3, 4}}[:1]
		return decodeOnto(lib, `[{"X":7},{"X":8}]`, &s)
	}},
	// Reuse: null after a value for the same pointer-to-pointer member.
	{"DuplicateKeyNull", func(lib library) string {
		return decodeEach[struct{ P **int }](lib, `{"P":3,"P":null}`, `{"P":null,"P":3}`)
	}},
	// Memory: one short string must not keep the whole document alive.
	{"MemoryStringPinsInput", func(lib library) string {
		filler := strings.Repeat("f", sized(1<<16, 1<<20))
		before := heaptest.Live()
		kept := make([]struct{ ID string }, 24)
		for i := range kept {
			decodeOnto(lib, `{"ID":"ticket-31","blob":"`+filler+`"}`, &kept[i])
		}
		grown := heaptest.Live() - before
		return fmt.Sprint("pinned=", grown > len(kept)*len(filler)/2, show(kept))
	}},
	// Concurrency: many goroutines meet the same new types at once.
	{"ConcurrentFirstUse", func(lib library) string {
		out := make([]string, 8)
		var wg sync.WaitGroup
		for g := range out {
			wg.Go(func() {
				for n := 20; n < 26; n++ {
					v := reflect.New(wide(n)).Interface()
					out[g] += outcome(lib.Unmarshal(fmt.Appendf(nil, `{"slotNo2":%d}`, g+n), v)) + encodeEach(lib, v)
				}
			})
		}
		wg.Wait()
		return join(out...)
	}},
}
