package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// firstFlaw holds doc to the rules by a pass that does nothing else.
func firstFlaw(doc []byte, rules jsonscan.Rules) *jsonscan.Flaw {
	var text jsonscan.Text
	text.Load(doc, true)
	end := text.Skip(0, 0)
	if end < 0 {
		end = text.Scanned()
	}
	var checker jsonscan.LimitChecker
	checker.Begin(rules, 0)
	return checker.Run(&text, 0, end)
}

var memberName = regexp.MustCompile(`"[^"]*"\s*:`)

// twoNamesForOne matches the errors for different names that lead to one field or key.
var twoNamesForOne = regexp.MustCompile(`the field .* appears twice|stand for the same key`)

// repeatName gives one member of doc the name of one shortly before it.
func repeatName(g *jsontest.Gen, doc []byte) []byte {
	names := memberName.FindAllIndex(doc, -1)
	if len(names) < 2 {
		return doc
	}
	k := 1 + g.IntN(len(names)-1)
	from, to := names[max(0, k-1-g.IntN(4))], names[k]
	return slices.Concat(doc[:to[0]], doc[from[0]:from[1]], doc[to[1]:])
}

// checkRules holds the checks within decoding to firstFlaw. A refusal must leave the target as it was.
func checkRules(t *testing.T, g *jsontest.Gen, into target, doc []byte) {
	rules := jsonscan.Rules{UniqueKeys: !g.OneIn(4), ValidUTF8: g.OneIn(3)}
	if g.OneIn(3) {
		rules.Limits = brisk.Limits{MaxDepth: g.IntN(8), MaxElements: g.IntN(100)}
	}
	lax := json.Config{}.WithExactCase(g.OneIn(2)).WithDetailedErrors(true)
	config := lax.WithRejectDuplicateKeys(rules.UniqueKeys).WithRejectInvalidUTF8(rules.ValidUTF8).WithLimits(rules.Limits)
	flaw, whole := firstFlaw(doc, rules), json.Valid(doc)
	pieces := jsontest.Reader{Data: doc}
	for range 20 {
		pieces.Packets = append(pieces.Packets, jsontest.Packet{Size: 1 + g.IntN(40)})
	}
	for name, decode := range map[string]func(any) error{
		"Unmarshal":         func(v any) error { return config.Unmarshal(doc, v) },
		"Decoder":           config.NewDecoder(bytes.NewReader(doc)).Decode,
		"Decoder in pieces": config.NewDecoder(&pieces).Decode,
	} {
		if !whole && name != "Unmarshal" {
			continue
		}
		v, _ := into.build()
		before := jsontest.ShowValue(v)
		err := decode(v.Addr().Interface())
		after := jsontest.ShowValue(v)
		refusal, _ := errors.AsType[*json.DecodeError](err)
		if flaw != nil {
			if refusal == nil || refusal.Reason != flaw.Reason || refusal.Offset != int64(flaw.At) || after != before {
				t.Errorf("seed %d: %s of %#q into %v under %+v\ngot %v and %s, want %+v", g.Seed, name, doc, into, rules, err, after, flaw)
			}
			continue
		}
		want, _ := into.build()
		laxErr := lax.Unmarshal(doc, want.Addr().Interface())
		if err != nil {
			if laxErr == nil && !(rules.UniqueKeys && twoNamesForOne.MatchString(err.Error())) {
				t.Errorf("seed %d: %s of %#q into %v under %+v\nis refused for no rule: %v", g.Seed, name, doc, into, rules, err)
			}
			continue
		}
		if laxErr != nil || after != jsontest.ShowValue(want) {
			t.Errorf("seed %d: %s of %#q into %v under %+v\ngot %s, want %v and %s", g.Seed, name, doc, into, rules, after, laxErr, jsontest.ShowValue(want))
		}
	}
}

func TestRulesWithinDecoding(t *testing.T) {
	forSeeds(t, 4000, func(_ *checker, g *jsontest.Gen) {
		into := target{typ: g.Type()}
		doc := into.document(g)
		if g.OneIn(2) {
			doc = repeatName(g, doc)
		}
		checkRules(t, g, into, doc)
	})
}

// Each count of names is beyond some batch, table or word of bits.
func TestRepeatAmongManyNames(t *testing.T) {
	unique := json.Config{}.WithRejectDuplicateKeys(true)
	for _, count := range []int{2, 63, 64, 65, 300, sized(2000, 40_000)} {
		var members strings.Builder
		var fields []reflect.StructField
		for i := range count {
			fmt.Fprintf(&members, `"K%d":{"K%d":1},`, i, i)
			if i < 300 {
				fields = append(fields, reflect.StructField{Name: fmt.Sprint("K", i), Type: reflect.TypeFor[struct{}]()})
			}
		}
		for _, element := range []reflect.Type{
			reflect.StructOf(fields), reflect.TypeFor[struct{}](), reflect.TypeFor[any](),
			reflect.TypeFor[json.RawMessage](), reflect.TypeFor[map[string]struct{}](),
		} {
			for last, repeats := range map[string]bool{"other": false, "K0": true, fmt.Sprint(`\u004b`, count-1): true} {
				doc := fmt.Sprintf(`[{%s"end":{}},{%[1]s"%s":{}}]`, &members, last)
				list := reflect.New(reflect.SliceOf(element))
				err := unique.Unmarshal([]byte(doc), list.Interface())
				if (err != nil) != repeats || list.Elem().IsNil() != repeats {
					t.Errorf("%d names and then %s, into a %v: %v", count, last, element.Kind(), err)
				}
			}
		}
	}
}

func TestLimitsComeBeforeMemoryIsSpent(t *testing.T) {
	start := "[" + strings.Repeat(`{"a":"some text"},`, 5000)
	config := json.Strict.WithLimits(brisk.Limits{MaxDepth: 200, MaxElements: 11_000})
	for limit, doc := range map[string][]byte{
		"MaxDepth":    []byte(start + strings.Repeat("[", 200) + strings.Repeat("]", 201)),
		"MaxElements": []byte(start + strings.Repeat("0,", 1000) + "0]"),
	} {
		allocations := testing.AllocsPerRun(3, func() { wantError(t, config.Unmarshal(doc, new(any)), limit) })
		if allocations > 500 {
			t.Errorf("%s: refusing took %v allocations", limit, allocations)
		}
	}
}
