// Each comment is the reason that must be given, at its line, for the type that it lies in.
package refused

import "time"

type List []int // it is no struct

type Alias = List // is an alias

type Generic[T any] struct{ V T } // is generic

type Custom struct{ N int } // it has the method MarshalJSON

func (Custom) MarshalJSON() ([]byte, error) { return nil, nil }

type Promotes struct{ Custom } // it has the method MarshalJSON

type Clock time.Time // only another package can name

type Channel struct {
	C []chan int // JSON has no form for the field C
}

type Embed struct {
	N int
	M map[string]int `json:",embed"` // Go 1.26 and Go 1.27 differ
}

type Format struct {
	T time.Time `json:",format:unix"` // Go 1.26 and Go 1.27 differ
}

type Quotes struct {
	N int `json:"it's"` // Go 1.26 and Go 1.27 differ
}

type BadTag struct {
	N int `brisk:"precision=2"` // precision=2 needs a float
}

type Misplaced struct {
	N int
	n int `brisk:"required"` // it is unexported
}

type Payload struct {
	P any `brisk:"payload"` // known only at run time
}

type Taken struct {
	AppendTakenJSON int // already has AppendTakenJSON
}

type Broken struct {
	N missing // undefined: missing
}
