package gobstream_test

import (
	"encoding/gob"
	"errors"
	"math/big"
	"math/rand/v2"
	"time"
)

type event struct {
	ID      int64
	Name    string
	Score   float64
	Phase   complex64
	Ok      bool
	Raw     []byte
	Digest  [3]uint16
	Nothing [0]int
	When    time.Time
	Amount  *big.Int
	Stamps  [1]stamp
	Counts  map[string]uint
	Extra   map[any]any
	Payload any
	Others  []any
	Next    *event
	Kids    []event
	hidden  any
}

type (
	point struct{ X, Y int }
	box   struct{ In any }
	label string
)

// A stamp encodes itself, and refuses to be negative.
type stamp struct{ n int8 }

var errNegative = errors.New("negative")

func (s stamp) GobEncode() ([]byte, error) {
	if s.n < 0 {
		return nil, errNegative
	}
	return []byte{byte(s.n)}, nil
}

func (s *stamp) GobDecode(b []byte) error {
	if len(b) != 1 {
		return errors.New("not one byte")
	}
	s.n = int8(b[0])
	return nil
}

func init() {
	for name, v := range map[string]any{
		"event": event{}, "point": point{}, "box": &box{}, "label": label(""), "stamp": stamp{},
		"time": time.Time{}, "list": []any{}, "object": map[string]any{},
	} {
		gob.RegisterName(name, v)
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomAny(r *rand.Rand, depth int) any {
	switch n := r.IntN(8); {
	case depth == 0 || n > 3:
		return pick[any](r, nil, 7, "text", 1.5, []byte("b"), []string{"s"}, point{r.Int(), 0}, label("l"), stamp{3}, time.Unix(1e9, 0).UTC())
	case n == 0:
		return randomEvent(r, depth-1)
	case n == 1:
		return &box{randomAny(r, depth-1)}
	case n == 2:
		return []any{randomAny(r, depth-1), randomAny(r, depth-1)}
	}
	return map[string]any{"k": randomAny(r, depth-1)}
}

// randomEvent makes only values that a round trip leaves as they are.
func randomEvent(r *rand.Rand, depth int) (e event) {
	for range r.IntN(5) {
		switch n := r.IntN(5 + 4*min(depth, 1)); n {
		case 0:
			e.ID, e.Name, e.Score, e.Phase, e.Ok = r.Int64()-1<<62, "näme", r.NormFloat64(), 1i, true
		case 1:
			e.Raw, e.Digest, e.Counts = make([]byte, 1+r.IntN(300)), [3]uint16{1, 0, 65535}, map[string]uint{"a": 1, "": 0}
		case 2:
			e.When, e.Amount, e.Stamps[0].n = time.Unix(r.Int64N(2e9), 5).UTC(), big.NewInt(1+r.Int64N(99)), 9
		case 3, 4:
			e.Payload = randomAny(r, depth)
		case 5:
			e.Others = append(e.Others, randomAny(r, depth))
		case 6:
			e.Extra = map[any]any{pick[any](r, 1, point{1, 2}, label("k")): randomAny(r, depth)}
		case 7:
			e.Next = new(randomEvent(r, depth-1))
		default:
			e.Kids = append(e.Kids, randomEvent(r, depth-1))
		}
	}
	return e
}
