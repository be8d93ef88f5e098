package csvbench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// An order is a row of a shop's export: short cells of every common type, some of them quoted.
type order struct {
	ID       int64     `csv:"id"`
	Placed   time.Time `csv:"placed"`
	Customer string    `csv:"customer"`
	Email    string    `csv:"email"`
	City     string    `csv:"city"`
	Quantity int       `csv:"quantity"`
	Total    float64   `csv:"total"`
	Discount *float64  `csv:"discount"`
	Paid     bool      `csv:"paid"`
	Note     string    `csv:"note"`
}

// A review is mostly prose, so that most rows have quotes and some have line breaks.
type review struct {
	ID    uint32 `csv:"id"`
	Stars int8   `csv:"stars"`
	Title string `csv:"title"`
	Body  string `csv:"body"`
}

var vocabulary = strings.Fields(`amber basement bright cable ceiling copper desk east garden hallway kitchen lamp level
	maple north office outlet porch quiet river sensor signal south station upstairs valley west window Zürich café`)

func word(r *rand.Rand) string { return vocabulary[r.IntN(len(vocabulary))] }

// prose returns n words. One in 10 has a comma after it, one in 50 quotes, and one in 100 a line break.
func prose(r *rand.Rand, n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = word(r)
		switch chance := r.IntN(100); {
		case chance < 10:
			words[i] += ","
		case chance < 12:
			words[i] = `"` + words[i] + `"`
		case chance < 13:
			words[i] += ".\n" + word(r)
		}
	}
	return strings.Join(words, " ")
}

func newOrder(r *rand.Rand) order {
	o := order{
		ID: r.Int64N(1e9), Placed: time.Unix(1.7e9+r.Int64N(1e8), 0).UTC(),
		Customer: word(r) + " " + word(r), Email: fmt.Sprintf("%s%d@example.com", word(r), r.IntN(1000)), City: word(r),
		Quantity: 1 + r.IntN(20), Total: float64(r.IntN(1e6)) / 100, Paid: r.IntN(4) > 0, Note: prose(r, r.IntN(5)),
	}
	if r.IntN(5) == 0 {
		o.City += ", " + word(r)
	}
	if r.IntN(3) == 0 {
		o.Discount = new(float64(r.IntN(50)) / 100)
	}
	return o
}

func newReview(r *rand.Rand) review {
	return review{r.Uint32(), int8(1 + r.IntN(5)), prose(r, 1+r.IntN(5)), prose(r, 5+r.IntN(60))}
}
