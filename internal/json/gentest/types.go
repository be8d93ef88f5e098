// Package gentest holds specimen types of every kind, with the file that brisk gen writes for them.
//
//nolint:revive,staticcheck,unused // Specimens have odd tags and idle fields on purpose, and a group's comment covers its types.
package gentest

//go:generate go run ../../../cmd/brisk gen -o types_brisk.go Flat Scalars Omitted Nested Names Empty Others Streamed Tagged

import (
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// Named types without methods.
type (
	Label string
	Level int8
	Ratio float32
	Flag  bool
	Alias = Point
)

// Point is held in many ways.
type Point struct{ X, Y int }

// Pair is generic.
type Pair[T any] struct{ A, B T }

// Empty has no members.
type Empty struct{}

// Flat has one of each kind.
type Flat struct {
	Symbol string    `json:"symbol"`
	Price  float64   `json:"price"`
	ID     uint64    `json:"id,string"`
	Open   bool      `json:"open,omitempty"`
	At     time.Time `json:"at"`
	Where  Point     `json:"where"`
	Point
}

// Scalars has every width.
type Scalars struct {
	S   string
	B   bool
	I   int
	I8  int8
	I16 int16
	I32 int32
	I64 int64
	U   uint
	U8  uint8
	U16 uint16
	U32 uint32
	U64 uint64
	Ptr uintptr
	F32 float32
	F64 float64
	Label
	Level
	Ratio
	Flag
	Wait time.Duration

	QuotedInt   Level   `json:",string"`
	QuotedFloat float32 `json:",string,omitempty"`
	QuotedBool  bool    `json:",string"`
}

// Omitted may lack any member but the last few.
type Omitted struct {
	S        string    `json:",omitempty"`
	B        Flag      `json:",omitempty"`
	I        int       `json:",omitempty"`
	F        float64   `json:",omitempty"`
	ZS       string    `json:",omitzero"`
	ZF       Ratio     `json:",omitzero"`
	ZT       time.Time `json:",omitzero"`
	BothTime time.Time `json:",omitzero,omitempty"`
	Time     time.Time `json:",omitempty"`
	Point    Point     `json:",omitempty"`
}

type inner struct {
	Inside int
}

// Owner is embedded under a name.
type Owner struct{ Name string }

// Nested has each way to hold a flat struct.
type Nested struct {
	First Empty
	Flat  Flat
	inner
	Owner   `json:"owner"`
	Alias   Alias
	Unnamed struct{ A, B string }
	Pair[Level]
	Points Pair[Point]
	Last   Empty
}

// Others isn't flat.
type Others struct {
	sync.Mutex
	Strings []string
	Flat    *Flat
	Any     any
	Value   jsontest.ValueJSON
}

// Streamed would be flat but for a method on one release of Go.
type Streamed struct{ Stream Stream }

// Stream has methods only on Go 1.27.
type Stream int

// Names has keys that are odd, long or alike.
type Names struct {
	Lower  int `json:"name"`
	Upper  int `json:"NAME"`
	Strict int `json:"strict,case:strict"`
	HTML   int `json:"<a&b>"`
	Dash   int `json:"-,"`
	Kelvin int `json:"kelvin"`
	Größe  int
	Short  int `json:"a"`
	Long   int `json:"a_name_that_is_longer_than_the_padding_after_the_input_which_is_one_block_of_64_bytes_and_then_one_more_block_of_the_same_size_to_be_safe"`
}

// Tagged would be flat but for its brisk tags.
type Tagged struct {
	ID    int     `json:"id" brisk:"required"`
	Price float64 `json:"price" brisk:"precision=2"`
}
