package jsonenc

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// SortKeys fills order with the indices of keys, from the least key to the greatest.
// An index is the part of an entry that the returned mask covers.
//
// The rest of the entry holds the key's first bytes, so most of the work is to sort integers.
func SortKeys(order []uint64, keys []string) (mask uint64) {
	indexBytes := (bits.Len(uint(len(keys))) + 7) / 8
	mask = 1<<(8*indexBytes) - 1
	if simd.AVX2() && len(keys) <= fewKeys {
		sortVector(&order[0], keys)
	} else {
		for i, key := range keys {
			order[i] = prefix(key)&^mask | uint64(i)
		}
		sortWords(order)
	}
	breakTies(order, keys, mask, 0, 8-indexBytes)
	return mask
}

// fewKeys is the most for which counting the lesser ones of each is faster than any method with
// branches, as a map's order is random and can't be predicted.
const fewKeys = 48

// breakTies finishes entries that are sorted by step bytes of their keys, from the byte
// number at on. The keys agree before that.
func breakTies(order []uint64, keys []string, mask uint64, at, step int) {
	const maxPrefix = 128
	for i := 1; i < len(order); i++ {
		if (order[i]^order[i-1])&^mask != 0 {
			continue
		}
		start := i - 1
		for i < len(order) && (order[i]^order[start])&^mask == 0 {
			i++
		}
		tied := order[start:i]
		if len(tied) == 2 || at >= maxPrefix {
			slices.SortFunc(tied, func(a, b uint64) int { return strings.Compare(keys[a&mask], keys[b&mask]) })
			continue
		}
		for k, entry := range tied {
			key := keys[entry&mask]
			tied[k] = prefix(key[min(at+step, len(key)):])&^mask | entry&mask
		}
		sortWords(tied)
		breakTies(tied, keys, mask, at+step, step)
	}
}

// prefix is the first eight bytes of s as a number that sorts as they do.
func prefix(s string) uint64 {
	if len(s) >= 8 {
		return bits.ReverseBytes64(mem.Load64(mem.StringData(s), 0))
	}
	return bits.ReverseBytes64(simd.LoadShort(s))
}

// sortWords sorts distinct words.
func sortWords(words []uint64) {
	if len(words) > fewKeys {
		slices.Sort(words)
		return
	}
	// A word's place is the number of lesser ones. Two are counted at a time.
	var spare [fewKeys]uint64
	unsorted := spare[:copy(spare[:], words)]
	for i := 0; i < len(unsorted); i += 2 {
		a, b := unsorted[i], unsorted[min(i+1, len(unsorted)-1)]
		var belowA, belowB uint64
		for _, w := range unsorted {
			_, lessA := bits.Sub64(w, a, 0)
			_, lessB := bits.Sub64(w, b, 0)
			belowA, belowB = belowA+lessA, belowB+lessB
		}
		words[belowA], words[belowB] = a, b
	}
}
