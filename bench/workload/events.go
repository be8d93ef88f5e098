package workload

import (
	"math/rand/v2"
	"time"
)

// An Event is one of the kinds of message on a shop's event bus.
type Event interface {
	// Kind returns the name under which the event travels.
	Kind() string
}

// A Click is the smallest and most frequent event.
type Click struct {
	Page   string `json:"page"`
	Target string `json:"target"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
}

// A Search is an event with a list of strings.
type Search struct {
	Query   string   `json:"query"`
	Filters []string `json:"filters"`
	Results int      `json:"results"`
	Seconds float64  `json:"seconds"`
}

// A Signup is an event with a nested record.
type Signup struct {
	User     Medium `json:"user"`
	Referrer string `json:"referrer,omitempty"`
}

// A Purchase is the largest event.
type Purchase struct {
	Order    string    `json:"order"`
	Total    float64   `json:"total"`
	Paid     time.Time `json:"paid_at"`
	Shipping Address   `json:"shipping"`
	Items    []Item    `json:"items"`
}

// Kind returns "click".
func (*Click) Kind() string { return "click" }

// Kind returns "search".
func (*Search) Kind() string { return "search" }

// Kind returns "signup".
func (*Signup) Kind() string { return "signup" }

// Kind returns "purchase".
func (*Purchase) Kind() string { return "purchase" }

// Events returns a mix of all the kinds, in no order that can be predicted.
func Events() []Event {
	return values(func(r *rand.Rand) Event {
		switch n := r.IntN(8); {
		case n < 3:
			return &Click{"/" + words(r, 1) + "/" + id(r)[:8], phrase(r), r.IntN(1920), r.IntN(1080)}
		case n < 5:
			return &Search{phrase(r), listOf(1, 4, phrase)(r), r.IntN(500), money(r) / 1e4}
		case n < 6:
			return &Signup{medium(r), sometimes(r, 2, id(r))}
		}
		item := func(r *rand.Rand) Item { return Item{id(r)[:10], phrase(r), 1 + r.IntN(9), money(r)} }
		return &Purchase{id(r), money(r), moment(r), address(r), listOf(1, 6, item)(r)}
	})
}
