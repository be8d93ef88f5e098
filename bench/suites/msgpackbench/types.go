package msgpackbench

import (
	"encoding/json"
	"time"
)

// These are the workloads' types, declared again because tinylib/msgp puts its methods on them,
// and shamaton/msgpack reads no json tags. The peers are timed on these, and brisk on the originals,
// which have the same fields.

//go:generate go run github.com/tinylib/msgp@v1.6.5 -io=false -tests=false -unexported
//msgp:tag msgpack
//msgp:replace json.RawMessage with:[]byte
//msgp:newtime
//msgp:timezone utc

type tick struct {
	Symbol string  `json:"symbol" msgpack:"symbol"`
	Price  float64 `json:"price" msgpack:"price"`
	Size   float64 `json:"size" msgpack:"size"`
	TS     int64   `json:"ts" msgpack:"ts"`
}

type medium struct {
	ID       string            `json:"id" msgpack:"id"`
	Name     string            `json:"name" msgpack:"name"`
	Email    string            `json:"email" msgpack:"email"`
	Age      int               `json:"age" msgpack:"age"`
	Active   bool              `json:"active" msgpack:"active"`
	Balance  float64           `json:"balance" msgpack:"balance"`
	Currency string            `json:"currency" msgpack:"currency"`
	Country  string            `json:"country" msgpack:"country"`
	Bio      string            `json:"bio" msgpack:"bio"`
	Created  time.Time         `json:"created_at" msgpack:"created_at"`
	Labels   map[string]string `json:"labels" msgpack:"labels"`
	Tags     []string          `json:"tags" msgpack:"tags"`
}

type large struct {
	ID        string          `json:"id" msgpack:"id"`
	Number    int64           `json:"number" msgpack:"number"`
	Status    string          `json:"status" msgpack:"status"`
	Currency  string          `json:"currency" msgpack:"currency"`
	Subtotal  float64         `json:"subtotal" msgpack:"subtotal"`
	Tax       float64         `json:"tax" msgpack:"tax"`
	Discount  *float64        `json:"discount,omitempty" msgpack:"discount,omitempty"`
	Paid      bool            `json:"paid" msgpack:"paid"`
	Note      string          `json:"note,omitempty" msgpack:"note,omitempty"`
	Created   time.Time       `json:"created_at" msgpack:"created_at"`
	Shipped   *time.Time      `json:"shipped_at" msgpack:"shipped_at"`
	Customer  medium          `json:"customer" msgpack:"customer"`
	Billing   address         `json:"billing" msgpack:"billing"`
	Shipping  *address        `json:"shipping,omitempty" msgpack:"shipping,omitempty"`
	Items     []item          `json:"items" msgpack:"items"`
	Signature []byte          `json:"signature" msgpack:"signature"`
	Gateway   json.RawMessage `json:"gateway" msgpack:"gateway"`
}

type address struct {
	Street  string `json:"street" msgpack:"street"`
	City    string `json:"city" msgpack:"city"`
	Zip     string `json:"zip" msgpack:"zip"`
	Country string `json:"country" msgpack:"country"`
}

type item struct {
	SKU      string  `json:"sku" msgpack:"sku"`
	Title    string  `json:"title" msgpack:"title"`
	Quantity int     `json:"quantity" msgpack:"quantity"`
	Price    float64 `json:"price" msgpack:"price"`
}

type device struct {
	ID          string         `json:"id" msgpack:"id"`
	Name        string         `json:"name" msgpack:"name"`
	Type        string         `json:"type" msgpack:"type"`
	State       string         `json:"state" msgpack:"state"`
	Attributes  map[string]any `json:"attributes" msgpack:"attributes"`
	LastUpdated string         `json:"last_updated" msgpack:"last_updated"`
}

type devices struct {
	Devices   []device `json:"devices" msgpack:"devices"`
	Total     int      `json:"total" msgpack:"total"`
	RequestID string   `json:"request_id" msgpack:"request_id"`
}
