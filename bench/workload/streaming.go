//go:build go1.27 && goexperiment.jsonv2

package workload

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"math/rand/v2"
)

// Cents writes and reads one token.
type Cents struct{ n int64 }

// MarshalJSONTo writes the number.
func (c Cents) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.Int(c.n)) }

// UnmarshalJSONFrom reads the number.
func (c *Cents) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	token, err := dec.ReadToken()
	if err == nil {
		c.n, err = token.Int()
	}
	return err
}

// Maybe passes its value on to the library, as most wrappers do.
type Maybe[T any] struct {
	value T
	valid bool
}

// MarshalJSONTo writes the value, or null.
func (m *Maybe[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if !m.valid {
		return enc.WriteToken(jsontext.Null)
	}
	return json.MarshalEncode(enc, &m.value)
}

// UnmarshalJSONFrom reads the value, or null.
func (m *Maybe[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	m.valid = dec.PeekKind() != 'n'
	return json.UnmarshalDecode(dec, &m.value)
}

// StreamingMethods returns types with the methods of encoding/json/v2, from a few among plain fields to nothing else.
func StreamingMethods() []Workload {
	type account struct {
		Medium
		Credit Cents `json:"credit"`
	}
	type line struct {
		SKU      string `json:"sku"`
		Title    string `json:"title"`
		Quantity int    `json:"quantity"`
		Price    Cents  `json:"price"`
	}
	type pair struct {
		Name  string `json:"name"`
		Price Cents  `json:"price"`
	}
	type patch struct {
		Name  Maybe[string]  `json:"name"`
		Age   Maybe[int]     `json:"age"`
		Score Maybe[float64] `json:"score"`
	}
	cents := func(r *rand.Rand) Cents { return Cents{r.Int64N(1e6)} }
	return []Workload{
		Generated("one-field", func(r *rand.Rand) account { return account{medium(r), cents(r)} }),
		Generated("in-each-line", listOf(10, 30, func(r *rand.Rand) line { return line{id(r)[:10], words(r, 3), r.IntN(9), cents(r)} })),
		Generated("half", listOf(10, 30, func(r *rand.Rand) pair { return pair{words(r, 1), cents(r)} })),
		Generated("all-fields", listOf(10, 30, func(r *rand.Rand) patch {
			return patch{Maybe[string]{words(r, 2), true}, Maybe[int]{r.IntN(90), true}, Maybe[float64]{}}
		})),
		Generated("list", listOf(100, 300, cents)),
		Generated("whole", cents),
	}
}
