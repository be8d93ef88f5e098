package jsontest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/json/jsontest"
)

func TestSeedRepeats(t *testing.T) {
	generate := func(seed uint64) string {
		g := jsontest.New(seed)
		v := g.Value(g.Type())
		return fmt.Sprint(v.Type(), jsontest.ShowValue(v), string(g.Damage(g.Document(v))))
	}
	for seed := range uint64(50) {
		if first, second := generate(seed), generate(seed); first != second {
			first, second = jsontest.Excerpts(first, second)
			t.Fatalf("seed %d gave\n%s\nand then\n%s", seed, first, second)
		}
	}
}

// A differential test learns little if nearly every call fails, or none does.
func TestDocumentsSuitTheirTypes(t *testing.T) {
	const seeds = 200
	decoded, broken := 0, 0
	for seed := range uint64(seeds) {
		g := jsontest.New(seed)
		v := g.Value(g.Type())
		v.SetZero()
		doc := g.Document(v)
		if !json.Valid(doc) {
			t.Fatalf("seed %d gave invalid JSON: %q", seed, doc)
		}
		if json.Unmarshal(doc, v.Addr().Interface()) == nil {
			decoded++
		}
		if !json.Valid(g.Damage(doc)) {
			broken++
		}
	}
	if decoded < seeds/2 || decoded > seeds*9/10 || broken < seeds/2 {
		t.Errorf("of %d documents, %d decoded, and %d were invalid after damage", seeds, decoded, broken)
	}
}

func TestShowTellsValuesApart(t *testing.T) {
	instant := time.Unix(0, 0)
	seen := map[string]bool{}
	for _, v := range []any{
		nil, 0, int8(0), 0.0, math.Copysign(0, -1), "", json.Number(""), "\xff", "\ufffd", (*int)(nil), new(0), new(1),
		[]int(nil), []int{}, []byte(nil), []byte{}, map[int]int(nil), map[int]int{}, []string{"a b"}, []string{"a", "b"},
		instant.UTC(), instant.Local(), instant.In(time.FixedZone("", 0)), instant.Add(1).UTC(),
	} {
		text := jsontest.Show(v)
		if seen[text] {
			t.Errorf("two values show as %s", text)
		}
		seen[text] = true
	}
}

func TestShowErrorTellsErrorsApart(t *testing.T) {
	seen := map[string]bool{}
	for _, err := range []error{
		nil, io.EOF, fmt.Errorf("%w", io.EOF), fmt.Errorf("%s", io.EOF.Error()), &json.SyntaxError{}, &json.SyntaxError{Offset: 1},
	} {
		text := jsontest.ShowError(err)
		if seen[text] {
			t.Errorf("two errors show as %s", text)
		}
		seen[text] = true
	}
}
