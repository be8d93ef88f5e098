// Package names has what is awkward to say in a .proto file.
package names

import (
	"image/color"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

// Root is the message
// that is asked for.
//
// Its comment has two paragraphs.
type Root struct {
	UserIDs    []int64 `proto:"1,unpacked"` // a comment at the end
	HTTPServer string  `proto:"2"`
	HttpServer string  `proto:"3"`
	Renamed    string  `json:"2nd-name,omitempty" proto:"4"`
	Größe      int     `json:"-" proto:"5"`
	Message    message `proto:"6"`
	Anonymous  struct {
		N int `proto:"1"`
	} `proto:"7"`
	Page   Page[Leaf]                    `proto:"8"`
	Own    Leaf                          `proto:"9"`
	Other  *prototest.Leaf               `proto:"10"`
	Labels map[string]LabelsEntry        `proto:"11"`
	Kind   brisk.Optional[time.Duration] `proto:"12,oneof=kind"`
	Month  time.Month                    `proto:"13,enum"`
	Size   Size                          `proto:"14"`
	States []State                       `proto:"15"`
	Bare   int                           `proto:"16,enum"`
	Alias  Alias                         `proto:"17"`
	Left   color.Color                   `proto:"-"`

	_ struct{} `proto:"reserved=30-40,35-50,20"`
}

type (
	message     struct{}
	LabelsEntry struct{}
	Leaf        struct{}
	Alias       = Leaf
)

type Page[T any] struct {
	Items []T `proto:"1"`
}

// Size has constants, but values that no enum could hold.
type Size int64

const KiB Size = 1 << 10

type State uint8

const (
	StateOpen State = iota + 1
	// Closed is final.
	Closed
	Shut = Closed
	stateCount
)
