package jsonbench

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
)

// sameValue reports whether two texts are the same JSON value, whatever their order of members,
// their escapes and their spelling of numbers.
func sameValue(got, want []byte) bool {
	if !json.Valid(got) || !json.Valid(want) {
		return false
	}
	return equalTrees(tree(got), tree(want))
}

func tree(valid []byte) (v any) {
	decoder := json.NewDecoder(bytes.NewReader(valid))
	decoder.UseNumber()
	_ = decoder.Decode(&v)
	return v
}

func equalTrees(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equalTrees)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equalTrees)
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || exactly(a).Cmp(exactly(b)) == 0)
	}
	return a == b
}

func exactly(n json.Number) *big.Rat {
	r, _ := new(big.Rat).SetString(string(n))
	return r
}
