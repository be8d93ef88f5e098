// Each comment is the reason that must be given, at its line, for the type that it lies in.
package refused

type List []int // it is no struct

type Alias = List // is an alias

type Generic[T any] struct{ V T } // is generic

type Taken struct {
	AppendTakenJSON int // already has AppendTakenJSON
}

type Broken struct {
	N missing // undefined: missing
}
