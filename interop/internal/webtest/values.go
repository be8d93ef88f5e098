package webtest

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// An Order is what requests hold. Its binding tags are for Gin, and Validate is for the others.
type Order struct {
	ID     int64             `json:"id" form:"id" binding:"required"`
	Note   string            `json:"note,omitempty" form:"note" binding:"max=200"`
	Paid   bool              `json:"paid"`
	Total  float64           `json:"total"`
	Serial uint64            `json:"serial,string"`
	At     time.Time         `json:"at,omitzero" form:"-"`
	Host   *netip.Addr       `json:"host" form:"-"`
	Blob   []byte            `json:"blob"`
	First  Item              `json:"first" form:"first" binding:"-"`
	Items  []Item            `json:"items" form:"items" binding:"dive"`
	Labels map[string]string `json:"labels" form:"labels"`
	Extra  any               `json:"extra"`
	Raw    json.RawMessage   `json:"raw,omitempty"`
	Secret string            `json:"-"`
}

// An Item is part of an Order.
type Item struct {
	SKU   string `json:"sku" binding:"required"`
	Count uint8  `json:"count" binding:"lte=100"`
}

// Validate reports an order with no ID.
func (o *Order) Validate() error {
	if o.ID == 0 {
		return errors.New("id is required")
	}
	return nil
}

// Target returns what a handler binds to: "order", "filled" (an order with defaults), "items" or "any".
func Target(name string) any {
	switch name {
	case "order":
		return new(Order)
	case "filled":
		return &Order{ID: 9, Note: "default", Items: []Item{{"old", 1}}, Labels: map[string]string{"kept": "yes"}}
	case "items":
		return new([]Item)
	}
	return new(any)
}

type marshaler struct {
	text string
	err  error
}

func (m marshaler) MarshalJSON() ([]byte, error) { return []byte(m.text), m.err }

type node struct{ Next *node }

// A probe tells which library encodes it.
type probe struct{}

const probeName = "probe"

func (probe) AppendBriskJSON(dst []byte) ([]byte, error) { return append(dst, `"brisk"`...), nil }

var values = func() map[string]any {
	cycle := new(node)
	cycle.Next = cycle
	return map[string]any{
		"nil":           nil,
		"nil-slice":     []Item(nil),
		"empty-slice":   []Item{},
		"nil-pointer":   (*Order)(nil),
		"zero":          Order{},
		"html":          map[string]string{"<b>": `</script>&'"`, "lines": "\u2028\u2029\n\x00\x7f"},
		"unicode":       []string{"é", "日本語", "😀"},
		"invalid-utf8":  map[string]string{"k\xff": "a\xc3(\xed\xa0\x80"},
		"numbers":       []any{1e21, 1e-7, float32(0.1), math.Copysign(0, -1), uint64(math.MaxUint64), json.Number("1.50")},
		"integer-keys":  map[int]bool{10: true, 9: false, -1: true},
		"time":          time.Date(2024, 2, 29, 1, 2, 3, 400, time.FixedZone("", 19800)),
		"raw":           json.RawMessage(` { "a" : [ "<" , { } ] } `),
		"marshaler":     marshaler{text: `[ "&" ]`},
		"large":         slices.Repeat([]Item{{strings.Repeat("<é", 20), 7}}, 500),
		"nan":           []float64{1, math.NaN()},
		"channel":       map[string]any{"a": 1, "b": make(chan int)},
		"function":      func() {},
		"cycle":         cycle,
		"year-10000":    time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC),
		"bad-number":    json.Number("1x"),
		"bad-raw":       json.RawMessage(`{`),
		"bad-marshaler": marshaler{text: `[1,]`},
		"failing":       marshaler{err: errors.New("out of order")},
	}
}()

// Value returns the value that a request from [Renderings] names. Some can't be encoded.
func Value(name string) any {
	if name == probeName {
		return probe{}
	}
	return values[name]
}

// Renderings returns a request for /value/RENDERER/NAME, for each renderer and [Value], with each query.
func Renderings(renderers []string, queries ...string) (requests []Request) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, renderer := range renderers {
			for _, query := range append(queries, "") {
				requests = append(requests, Request{Path: "/value/" + renderer + "/" + name + query})
			}
		}
	}
	return requests
}
