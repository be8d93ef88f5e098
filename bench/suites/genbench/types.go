package genbench

import (
	"encoding/json"
	"time"
)

// These are the workloads' types, declared again because both generators put methods on them.
// Neither writes MarshalJSON, so every library is timed on these same types.

//go:generate go -C ../../.. run ./cmd/brisk gen -o types_brisk.go ./bench/suites/genbench Tick Medium Large
//go:generate go run github.com/mailru/easyjson/easyjson -all -no_std_marshalers types.go

// Tick is workload.Tick.
type Tick struct {
	Symbol string  `json:"symbol"`
	Price  float64 `json:"price"`
	Size   float64 `json:"size"`
	TS     int64   `json:"ts"`
}

// Medium is workload.Medium.
type Medium struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Email    string            `json:"email"`
	Age      int               `json:"age"`
	Active   bool              `json:"active"`
	Balance  float64           `json:"balance"`
	Currency string            `json:"currency"`
	Country  string            `json:"country"`
	Bio      string            `json:"bio"`
	Created  time.Time         `json:"created_at"`
	Labels   map[string]string `json:"labels"`
	Tags     []string          `json:"tags"`
}

// Large is workload.Large.
type Large struct {
	ID        string          `json:"id"`
	Number    int64           `json:"number"`
	Status    string          `json:"status"`
	Currency  string          `json:"currency"`
	Subtotal  float64         `json:"subtotal"`
	Tax       float64         `json:"tax"`
	Discount  *float64        `json:"discount,omitempty"`
	Paid      bool            `json:"paid"`
	Note      string          `json:"note,omitempty"`
	Created   time.Time       `json:"created_at"`
	Shipped   *time.Time      `json:"shipped_at"`
	Customer  Medium          `json:"customer"`
	Billing   Address         `json:"billing"`
	Shipping  *Address        `json:"shipping,omitempty"`
	Items     []Item          `json:"items"`
	Signature []byte          `json:"signature"`
	Gateway   json.RawMessage `json:"gateway"`
}

// Address is workload.Address.
type Address struct {
	Street  string `json:"street"`
	City    string `json:"city"`
	Zip     string `json:"zip"`
	Country string `json:"country"`
}

// Item is workload.Item.
type Item struct {
	SKU      string  `json:"sku"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}
