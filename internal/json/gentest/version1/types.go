// Package version1 keeps what the first brisk gen wrote, which must compile and be right for ever.
// Never generate frozen.go again; its first line is changed so that brisk gen won't.
package version1

import "time"

// Tick is flat.
type Tick struct {
	Symbol string
	Price  float64
	Size   int32
	Open   bool
	At     time.Time
}

// Order uses the rest of the package jsongen.
type Order struct {
	Ticks  []Tick
	Parent *Order `json:",omitempty"`
	Labels map[string]string
}
