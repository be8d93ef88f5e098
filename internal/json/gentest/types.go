// Package gentest holds specimen types of every kind, with the file that brisk gen writes for them.
//
//nolint:revive,staticcheck,unused // Specimens have odd tags and idle fields on purpose, and a group's comment covers its types.
package gentest

//go:generate go run ../../../cmd/brisk gen -o types_brisk.go Flat Scalars Omitted Lists Pointers Embeds Methods Others Names Tree Ping Tagged Required hidden Empty

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"sync"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// Named types without methods.
type (
	Label  string
	Level  int8
	Ratio  float32
	Flag   bool
	Labels []Label
	Forest []Forest
	Link   *Point
	Alias  = Point
)

// Point is held in many ways.
type Point struct{ X, Y int }

// Page is generic.
type Page[T any] struct {
	Items []T `json:"items"`
	Next  *T  `json:"next,omitempty"`
}

// Empty has no members.
type Empty struct{}

// Flat is decoded into a copy.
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

	QuotedInt    Level     `json:",string"`
	QuotedFloat  float32   `json:",string,omitempty"`
	QuotedBool   bool      `json:",string"`
	QuotedString string    `json:",string"`
	QuotedPtr    *int      `json:",string"`
	QuotedList   []int     `json:",string"` //brisk:ignore badtag
	QuotedPoint  Point     `json:",string"` //brisk:ignore badtag
	QuotedTime   time.Time `json:",string"` //brisk:ignore badtag
}

// Omitted may lack any member but the last few.
type Omitted struct {
	S        string                `json:",omitempty"`
	M        map[string]int        `json:",omitempty"`
	B        Flag                  `json:",omitempty"`
	I        int                   `json:",omitempty"`
	F        float64               `json:",omitempty"`
	L        []string              `json:",omitempty"`
	P        *Point                `json:",omitempty"`
	PL       *[]int                `json:",omitempty"`
	Any      any                   `json:",omitempty"`
	ZS       string                `json:",omitzero"`
	ZF       Ratio                 `json:",omitzero"`
	ZL       []int                 `json:",omitzero"`
	ZP       *int                  `json:",omitzero"`
	ZT       time.Time             `json:",omitzero"`
	ZPT      *time.Time            `json:",omitzero"`
	ZPoint   Point                 `json:",omitzero"`
	ZArray   [2]int                `json:",omitzero"`
	ZInt     jsontest.IntZero      `json:",omitzero"`
	ZPointer *jsontest.PointerZero `json:",omitzero"`
	ZSlice   jsontest.SliceZero    `json:",omitzero,omitempty"`
	Both     []int                 `json:",omitzero,omitempty"`
	BothTime time.Time             `json:",omitzero,omitempty"`
	Time     time.Time             `json:",omitempty"`
	Point    Point                 `json:",omitempty"`
}

// Lists has slices.
type Lists struct {
	Strings []string
	Labels  Labels
	Ints    []int16
	Floats  []float64
	Bools   []bool
	Times   []time.Time
	Points  []Alias
	Flats   []Flat
	Links   []*Point
	Numbers []*int
	Grid    [][]Point
	Empties []Empty
	Unnamed []struct{ A, B string }
	Page    Page[Point]
	Forest  Forest
	Bytes   []byte
	Array   [2]Point
}

// Pointers has pointers.
type Pointers struct {
	S     *string
	I     *Level
	F     *Ratio
	T     *time.Time
	P     *Point
	Flat  *Flat
	List  *[]*Point
	Twice **Point
	Link  Link
	Empty *Empty
}

type hidden struct {
	Seen   string
	unseen int
}

type sealed struct{ Inside int }

// Counts is embedded, and is no struct.
type Counts map[string]int

// Owner is embedded by pointer.
type Owner struct {
	Owner string
	X     string // which Point's cancels
}

// Embeds has each kind of embedding, and fields that are left out.
type Embeds struct {
	sync.Mutex
	Point
	*Owner
	hidden
	*sealed
	jsontest.Point3 `json:"point3"`
	jsontest.Tagged
	Page[string]
	Counts
	Y       string
	Skipped chan int `json:"-"`
}

// Methods has users' methods between plain fields, and within structs that have none.
type Methods struct {
	First   int
	Value   jsontest.ValueJSON
	Pointer jsontest.PointerJSON
	Middle  float64
	Text    *jsontest.PointerText
	Int     jsontest.IntText
	Keys    map[jsontest.IntKey]Point
	Within  []struct {
		N        int
		Delegate jsontest.Delegate
		Pointer  jsontest.PointerJSON
	}
	Promotes struct{ jsontest.PointerJSON }
	Stream   Stream
	Streams  []Stream
	Last     string
}

// Stream has methods only on Go 1.27.
type Stream int

// Others has what the engines take.
type Others struct {
	Any     any
	Strings map[string]string
	Points  map[int]*Point
	Raw     json.RawMessage
	Number  json.Number
	Big     *big.Int
	Addr    netip.Addr
	Order   jsontest.Order
	Inlined struct {
		P    Point          `json:",embed"`
		Rest map[string]int `json:",embed"`
	}
	After string
}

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

// Tree is recursive.
type Tree struct {
	Value    float64 `json:"value,omitempty"`
	Left     *Tree   `json:"left,omitempty"`
	Right    *Tree   `json:"right,omitempty"`
	Children []Tree  `json:"children,omitempty"`
	Any      any     `json:"any,omitempty"`
}

// Ping and Pong lead to each other.
type (
	Ping struct{ Pongs []*Pong }
	Pong struct {
		Ping  Ping
		Pongs []*Pong
	}
)

// Tagged has brisk's additions.
type Tagged struct {
	Price    float64             `json:"price" brisk:"precision=2"`
	At       time.Time           `json:"at" brisk:"unixmilli"`
	Waits    []time.Duration     `json:"waits,omitempty" brisk:"duration=string"`
	Maybe    brisk.Optional[int] `json:"maybe,omitzero"`
	Name     string              `json:"name"`
	Required []Required          `json:"required"`
}

// Required is decoded by the engine.
type Required struct {
	ID   int `json:"id" brisk:"required"`
	Note string
}
