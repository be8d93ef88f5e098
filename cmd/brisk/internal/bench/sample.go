package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

type event struct {
	Kind     string  `json:"kind"`
	Session  string  `json:"session"`
	UserID   int64   `json:"user_id"`
	Duration float64 `json:"duration"`
	Mobile   bool    `json:"mobile"`
}

type order struct {
	ID       string            `json:"id"`
	Status   string            `json:"status"`
	Placed   time.Time         `json:"placed_at"`
	Shipped  *time.Time        `json:"shipped_at"`
	Customer customer          `json:"customer"`
	Lines    []orderLine       `json:"lines"`
	Total    float64           `json:"total"`
	Note     string            `json:"note,omitempty"`
	Metadata map[string]string `json:"metadata,omitempty"`
}

type customer struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	City     string `json:"city"`
	Verified bool   `json:"verified"`
}

type orderLine struct {
	SKU      string   `json:"sku"`
	Title    string   `json:"title"`
	Quantity int      `json:"quantity"`
	Price    float64  `json:"price"`
	Tags     []string `json:"tags,omitempty"`
}

type orderPage struct {
	Orders []order `json:"orders"`
	Next   string  `json:"next"`
}

// Sample returns the messages of an imagined shop, the same on every call.
// Each case has many, so that the processor cannot learn a single input.
func Sample() Input {
	g := sampleGenerator{rand.New(rand.NewPCG(1, 1))}
	orders := sampleCase("order struct", 256, g.order)
	return Input{
		Name: "built-in sample",
		Cases: []Case{
			sampleCase("event struct", 256, g.event),
			orders,
			sampleCase("page of orders", 4, g.orderPage),
			{"order as any", anyType, orders.Messages},
		},
	}
}

func sampleCase[T any](name string, count int, generate func() T) Case {
	c := Case{Name: name, Type: reflect.TypeFor[T]()}
	for range count {
		message, err := json.Marshal(generate())
		if err != nil {
			panic(err) // every sample type can be encoded
		}
		c.Messages = append(c.Messages, message)
	}
	return c
}

type sampleGenerator struct{ *rand.Rand }

func (g sampleGenerator) event() event {
	return event{
		Kind: g.oneOf("view", "search", "add_to_cart", "checkout"), Session: g.id(),
		UserID: g.Int64N(1e8), Duration: float64(g.IntN(90000)) / 1000, Mobile: g.IntN(2) == 0,
	}
}

func (g sampleGenerator) order() order {
	o := order{
		ID: g.id(), Status: g.oneOf("open", "paid", "refunded"),
		Placed: time.Unix(1.75e9+g.Int64N(3e7), 0).UTC(),
		Customer: customer{
			ID:       g.Int64N(1e8),
			Name:     g.oneOf("Ada", "Chidi", "José", "Mei", "Noor") + " " + g.oneOf("Berg", "Okafor", "Müller", "Tanaka"),
			Email:    fmt.Sprintf("customer%d@example.com", g.IntN(1e6)),
			City:     g.oneOf("Lagos", "Oslo", "Portland", "São Paulo", "東京"),
			Verified: g.IntN(4) > 0,
		},
	}
	totalCents := 0
	for range 1 + g.IntN(8) {
		quantity, cents := 1+g.IntN(4), 99+g.IntN(20000)
		totalCents += quantity * cents
		o.Lines = append(o.Lines, orderLine{
			SKU: g.id()[:8], Title: g.words(2 + g.IntN(4)), Quantity: quantity,
			Price: float64(cents) / 100, Tags: strings.Fields(g.words(g.IntN(3))),
		})
	}
	o.Total = float64(totalCents) / 100
	if g.IntN(2) == 0 {
		o.Status, o.Shipped = "shipped", new(o.Placed.Add(time.Duration(g.IntN(3e5))*time.Second))
	}
	if g.IntN(4) == 0 {
		o.Note = "Ring twice & wait.\nThe card should say \"" + g.words(3) + "\"."
	}
	if g.IntN(2) == 0 {
		o.Metadata = map[string]string{"channel": g.oneOf("web", "app"), "campaign": g.words(1)}
	}
	return o
}

func (g sampleGenerator) orderPage() orderPage {
	page := orderPage{Next: "/orders?after=" + g.id()}
	for range 100 {
		page.Orders = append(page.Orders, g.order())
	}
	return page
}

func (g sampleGenerator) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = g.oneOf("blue", "ceramic", "compact", "cotton", "folding", "kettle", "lantern", "linen",
			"mug", "notebook", "oak", "recycled", "shelf", "steel", "travel", "waterproof")
	}
	return strings.Join(words, " ")
}

func (g sampleGenerator) id() string { return fmt.Sprintf("%016x", g.Uint64()) }

func (g sampleGenerator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }
