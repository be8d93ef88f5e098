// Package prototest holds structs with every sort of Protobuf field, and makes random values and
// damaged messages of them. The interop module has their generated twins.
package prototest

import (
	"time"

	"github.com/brisk-go/brisk"
)

// All has every sort of field. Stored bytes depend on it, so it may only gain fields.
type All struct {
	Scalars  Scalars   `proto:"1"`
	Narrow   *Narrow   `proto:"2"`
	Presence *Presence `proto:"3"`
	Lists    *Lists    `proto:"4"`
	Maps     *Maps     `proto:"5"`
	Known    *Known    `proto:"6"`
	Choice   *Choice   `proto:"7"`
	Tree     *Tree     `proto:"8"`
	Stamp
	Far     int32  `proto:"2048"`
	Last    string `proto:"536870911"`
	Unknown []byte `proto:"unknown"`

	_ struct{} `proto:"reserved=9,100-199"`
}

// Stamp is embedded.
type Stamp struct {
	Author string `json:"written_by" proto:"16"`
}

// Scalars has each scalar type of Protobuf.
type Scalars struct {
	Bool     bool    `proto:"1"`
	Int32    int32   `proto:"2"`
	Int64    int64   `proto:"3"`
	Uint32   uint32  `proto:"4"`
	Uint64   uint64  `proto:"5"`
	Sint32   int32   `proto:"6,zigzag"`
	Sint64   int64   `proto:"7,zigzag"`
	Fixed32  uint32  `proto:"8,fixed"`
	Fixed64  uint64  `proto:"9,fixed"`
	Sfixed32 int32   `proto:"10,fixed"`
	Sfixed64 int64   `proto:"11,fixed"`
	Float    float32 `proto:"12"`
	Double   float64 `proto:"13"`
	String   string  `proto:"14"`
	Bytes    []byte  `proto:"15"`
	Color    Color   `proto:"16"`
}

// A Color is an enum by its size.
type Color int32

// The colors.
const (
	ColorNone Color = iota
	Red             // of blood
	Green
	Infrared Color = -1
)

// A Level is an enum only by option.
type Level int

// The levels.
const (
	Low Level = iota + 1
	High
)

// Narrow has the Go types whose size is not Protobuf's, on some machine at least.
type Narrow struct {
	Int8     int8      `proto:"1"`
	Int16    int16     `proto:"2,zigzag"`
	Uint8    uint8     `proto:"3"`
	Uint16   uint16    `proto:"4,fixed"`
	Sfixed8  int8      `proto:"5,fixed"`
	Int      int       `proto:"6"`
	Uint     uint      `proto:"7"`
	Sint     int       `proto:"8,zigzag"`
	Sfixed   int       `proto:"9,fixed"`
	Level    Level     `proto:"10,enum"`
	ID       [4]byte   `proto:"11"`
	Int16s   []int16   `proto:"12"`
	Fixed16s []uint16  `proto:"13,fixed"`
	Levels   []Level   `proto:"14,enum"`
	Ints     []int     `proto:"15,fixed"`
	IDs      [][4]byte `proto:"16"`
}

// Presence has pointers and Optionals.
type Presence struct {
	Bool     *bool                     `proto:"1"`
	Int32    *int32                    `proto:"2"`
	Double   *float64                  `proto:"3"`
	String   *string                   `proto:"4"`
	Bytes    *[]byte                   `proto:"5"`
	Int8     *int8                     `proto:"6"`
	Sint64   brisk.Optional[int64]     `proto:"7,zigzag"`
	Name     brisk.Optional[string]    `proto:"8"`
	Leaf     brisk.Optional[Leaf]      `proto:"9"`
	Time     brisk.Optional[time.Time] `proto:"10"`
	Float    brisk.Optional[float32]   `proto:"11"`
	Duration *time.Duration            `proto:"12"`
}

// A Leaf is a small message.
type Leaf struct {
	Name  string `json:"name" proto:"1"`
	Count int64  `json:"count" proto:"2"`
}

// Lists has repeated fields.
type Lists struct {
	Bools    []bool    `proto:"1"`
	Int32s   []int32   `proto:"2"`
	Int64s   []int64   `proto:"3"`
	Uint32s  []uint32  `proto:"4"`
	Sint32s  []int32   `proto:"5,zigzag"`
	Sint64s  []int64   `proto:"6,zigzag"`
	Fixed64s []uint64  `proto:"7,fixed"`
	Floats   []float32 `proto:"8"`
	Colors   []Color   `proto:"9"`
	Loose    []int64   `proto:"10,unpacked"`
	Doubles  []float64 `proto:"11,unpacked"`
	Flags    []bool    `proto:"12,unpacked"`
	Strings  []string  `proto:"13"`
	Blobs    [][]byte  `proto:"14"`
	Leaves   []Leaf    `proto:"15"`
	Pointers []*Leaf   `proto:"16"`
}

// Maps has them.
type Maps struct {
	Strings  map[string]string    `proto:"1"`
	Counts   map[string]int64     `proto:"2,zigzag"`
	Leaves   map[int32]Leaf       `proto:"3"`
	Pointers map[uint64]*Leaf     `proto:"4,key=fixed"`
	Blobs    map[bool][]byte      `proto:"5"`
	Colors   map[int16]Color      `proto:"6,key=zigzag"`
	Times    map[string]time.Time `proto:"7"`
	Floats   map[int64]float32    `proto:"8"`
	Far      map[string]string    `proto:"300"`
}

// Known has the well-known types.
type Known struct {
	Time      time.Time       `proto:"1"`
	Deadline  *time.Time      `proto:"2"`
	Duration  time.Duration   `proto:"3"`
	Times     []time.Time     `proto:"4"`
	Durations []time.Duration `proto:"5"`
	Value     any             `proto:"6"`
	Values    []any           `proto:"7"`
	Object    map[string]any  `proto:"8"`
}

// Choice has a oneof.
type Choice struct {
	Label  string                `proto:"1"`
	Text   *string               `proto:"2,oneof=kind"`
	Number brisk.Optional[int32] `proto:"3,oneof=kind"`
	Leaf   *Leaf                 `proto:"4,oneof=kind"`
	Inline brisk.Optional[Leaf]  `proto:"5,oneof=kind"`
}

// A Tree is recursive in each way.
type Tree struct {
	Name     string          `proto:"1"`
	Next     *Tree           `proto:"2"`
	Children []Tree          `proto:"3"`
	Named    map[string]Tree `proto:"4"`
}
