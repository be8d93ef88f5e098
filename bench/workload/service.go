package workload

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// Tick is one market-data message.
type Tick struct {
	Symbol string  `json:"symbol" proto:"1"`
	Price  float64 `json:"price" proto:"2"`
	Size   float64 `json:"size" proto:"3"`
	TS     int64   `json:"ts" proto:"4"`
}

// Small is a two-field request.
type Small struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Medium is a request of ten fields, a map and an array.
type Medium struct {
	ID       string            `json:"id" proto:"1"`
	Name     string            `json:"name" proto:"2"`
	Email    string            `json:"email" proto:"3"`
	Age      int               `json:"age" proto:"4"`
	Active   bool              `json:"active" proto:"5"`
	Balance  float64           `json:"balance" proto:"6"`
	Currency string            `json:"currency" proto:"7"`
	Country  string            `json:"country" proto:"8"`
	Bio      string            `json:"bio" proto:"9"`
	Created  time.Time         `json:"created_at" proto:"10"`
	Labels   map[string]string `json:"labels" proto:"11"`
	Tags     []string          `json:"tags" proto:"12"`
}

// Large is an order with nested structures, arrays and optional fields.
type Large struct {
	ID        string          `json:"id" proto:"1"`
	Number    int64           `json:"number" proto:"2"`
	Status    string          `json:"status" proto:"3"`
	Currency  string          `json:"currency" proto:"4"`
	Subtotal  float64         `json:"subtotal" proto:"5"`
	Tax       float64         `json:"tax" proto:"6"`
	Discount  *float64        `json:"discount,omitempty" proto:"7"`
	Paid      bool            `json:"paid" proto:"8"`
	Note      string          `json:"note,omitempty" proto:"9"`
	Created   time.Time       `json:"created_at" proto:"10"`
	Shipped   *time.Time      `json:"shipped_at" proto:"11"`
	Customer  Medium          `json:"customer" proto:"12"`
	Billing   Address         `json:"billing" proto:"13"`
	Shipping  *Address        `json:"shipping,omitempty" proto:"14"`
	Items     []Item          `json:"items" proto:"15"`
	Signature []byte          `json:"signature" proto:"16"`
	Gateway   json.RawMessage `json:"gateway" proto:"17"`
}

// Address is part of Large.
type Address struct {
	Street  string `json:"street" proto:"1"`
	City    string `json:"city" proto:"2"`
	Zip     string `json:"zip" proto:"3"`
	Country string `json:"country" proto:"4"`
}

// Item is one line of Large.
type Item struct {
	SKU      string  `json:"sku" proto:"1"`
	Title    string  `json:"title" proto:"2"`
	Quantity int     `json:"quantity" proto:"3"`
	Price    float64 `json:"price" proto:"4"`
}

// Device is one entry of Devices.
type Device struct {
	ID          string         `json:"id" proto:"1"`
	Name        string         `json:"name" proto:"2"`
	Type        string         `json:"type" proto:"3"`
	State       string         `json:"state" proto:"4"`
	Attributes  map[string]any `json:"attributes" proto:"5"`
	LastUpdated string         `json:"last_updated" proto:"6"`
}

// Devices is a list response of fifty devices.
type Devices struct {
	Devices   []Device `json:"devices" proto:"1"`
	Total     int      `json:"total" proto:"2"`
	RequestID string   `json:"request_id" proto:"3"`
}

// Service returns the messages of an API service.
func Service() []Workload {
	return []Workload{
		Generated("tick", tick),
		Generated("small", func(r *rand.Rand) Small { return Small{words(r, 2), r.IntN(100000)} }),
		Generated("medium", medium),
		Generated("large", large),
		Generated("devices", devices),
		Generated("index", index),
	}
}

// Records returns those of the service's messages that have a form in every format. Each workload
// has thousands of different names or IDs, so that no table of recent strings can hold them.
func Records() []Workload {
	return []Workload{
		Generated("tick", tick),
		holding("medium", manyValues(2048, medium)),
		Generated("large", large),
		Generated("devices", devices),
	}
}

func tick(r *rand.Rand) Tick {
	return Tick{pick(r, "AAPL", "BTC-USD", "MSFT", "ETH-EUR"), money(r), float64(r.IntN(5000)) / 8, moment(r).UnixMilli()}
}

func medium(r *rand.Rand) Medium {
	return Medium{
		ID: id(r), Name: words(r, 2), Email: fmt.Sprintf("user%d@example.com", r.IntN(1e6)),
		Age: 18 + r.IntN(60), Active: r.IntN(2) == 0, Balance: money(r),
		Currency: pick(r, "USD", "EUR", "JPY"), Country: pick(r, "US", "DE", "JP", "BR"),
		Bio: words(r, 4+r.IntN(12)), Created: moment(r),
		Labels: map[string]string{"plan": pick(r, "free", "pro"), "region": words(r, 1), "source": words(r, 1)},
		Tags:   strings.Fields(words(r, 1+r.IntN(5))),
	}
}

func large(r *rand.Rand) Large {
	v := Large{
		ID: id(r), Number: r.Int64N(1e9), Status: pick(r, "open", "paid", "shipped"), Currency: "USD",
		Subtotal: money(r), Tax: money(r), Paid: r.IntN(2) == 0, Created: moment(r),
		Customer: medium(r), Billing: address(r), Signature: []byte(id(r)),
		Gateway: fmt.Appendf(nil, `{"ref":"%s","attempts":%d}`, id(r), r.IntN(4)),
	}
	if r.IntN(2) == 0 {
		v.Discount, v.Note = new(money(r)), words(r, 6)+"\n\"fragile\" <handle & care>"
	}
	if r.IntN(2) == 0 {
		v.Shipped, v.Shipping = new(moment(r)), new(address(r))
	}
	for range 2 + r.IntN(12) {
		v.Items = append(v.Items, Item{id(r)[:10], words(r, 2+r.IntN(4)), 1 + r.IntN(9), money(r)})
	}
	return v
}

func devices(r *rand.Rand) Devices {
	v := Devices{Total: 50, RequestID: id(r)}
	for range v.Total {
		v.Devices = append(v.Devices, Device{
			ID: id(r)[:12], Name: words(r, 3), Type: pick(r, "light", "sensor", "switch"), State: pick(r, "on", "off"),
			Attributes:  map[string]any{"brightness": r.IntN(256), "room": words(r, 1), "reachable": r.IntN(9) > 0},
			LastUpdated: moment(r).Format(time.RFC3339),
		})
	}
	return v
}

// index is a map whose keys never repeat from one message to the next.
func index(r *rand.Rand) map[string]Small {
	v := map[string]Small{}
	for range 5 + r.IntN(30) {
		v[id(r)[:12]] = Small{words(r, 2), r.IntN(1000)}
	}
	return v
}

func address(r *rand.Rand) Address {
	return Address{words(r, 3), words(r, 1), fmt.Sprint(10000 + r.IntN(89999)), pick(r, "US", "DE", "JP")}
}
