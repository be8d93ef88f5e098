package workload

import (
	"math/rand/v2"
	"time"
)

// instance is written as cloud SDKs are, with a pointer for every field.
type instance struct {
	ID       *string    `json:"id"`
	Name     *string    `json:"name"`
	Cores    *int32     `json:"cores"`
	Memory   *int64     `json:"memory"`
	Price    *float64   `json:"price"`
	Running  *bool      `json:"running"`
	Launched *time.Time `json:"launched"`
	Tags     []*tag     `json:"tags"`
}

type tag struct {
	Key   *string `json:"key"`
	Value *string `json:"value"`
}

func newInstance(r *rand.Rand) instance {
	return instance{
		ID: new(id(r)[:17]), Name: mostly(r, phrase(r)), Cores: mostly(r, 1+r.Int32N(64)),
		Memory: mostly(r, r.Int64N(1e11)), Price: mostly(r, money(r)), Running: mostly(r, r.IntN(2) == 0),
		Launched: mostly(r, moment(r)),
		Tags:     listOf(0, 3, func(r *rand.Rand) *tag { return &tag{new(words(r, 1)), mostly(r, phrase(r))} })(r),
	}
}

// article embeds structs by value, two deep, and by pointer.
type article struct {
	Resource
	*Ownership
	Title string `json:"title"`
	Views int    `json:"views"`
}

// Resource is embedded by value.
type Resource struct {
	Identity
	Kind    string `json:"kind"`
	Version int    `json:"version"`
}

// Identity is embedded in Resource.
type Identity struct {
	UID       string `json:"uid"`
	Namespace string `json:"namespace"`
}

// Ownership is embedded by pointer, which decoding can set only for an exported type.
type Ownership struct {
	Owner  string `json:"owner"`
	Public bool   `json:"public"`
}

func newArticle(r *rand.Rand) article {
	return article{
		Resource:  Resource{Identity{id(r), words(r, 1)}, pick(r, "post", "page"), 1 + r.IntN(30)},
		Ownership: mostly(r, Ownership{words(r, 2), r.IntN(2) == 0}),
		Title:     words(r, 2+r.IntN(6)), Views: int(magnitude(r, 20)),
	}
}

// listing is wide and sparse: about a fifth of its fields are set, and not the same ones each time.
type listing struct {
	ID           int64             `json:"id"`
	Title        string            `json:"title,omitempty"`
	Subtitle     string            `json:"subtitle,omitempty"`
	Brand        string            `json:"brand,omitempty"`
	Model        string            `json:"model,omitempty"`
	Color        string            `json:"color,omitempty"`
	Material     string            `json:"material,omitempty"`
	Condition    string            `json:"condition,omitempty"`
	Barcode      string            `json:"barcode,omitempty"`
	Price        float64           `json:"price,omitempty"`
	SalePrice    float64           `json:"sale_price,omitempty"`
	Deposit      float64           `json:"deposit,omitempty"`
	Weight       float64           `json:"weight,omitempty"`
	Width        int               `json:"width,omitempty"`
	Height       int               `json:"height,omitempty"`
	Depth        int               `json:"depth,omitempty"`
	Stock        int               `json:"stock,omitempty"`
	MinimumOrder int               `json:"minimum_order,omitempty"`
	WarrantyDays int               `json:"warranty_days,omitempty"`
	Featured     bool              `json:"featured,omitempty"`
	Fragile      bool              `json:"fragile,omitempty"`
	Digital      bool              `json:"digital,omitempty"`
	Refurbished  bool              `json:"refurbished,omitempty"`
	Discontinued bool              `json:"discontinued,omitempty"`
	Keywords     []string          `json:"keywords,omitempty"`
	Images       []string          `json:"images,omitempty"`
	Options      map[string]string `json:"options,omitempty"`
	Pickup       *Address          `json:"pickup,omitempty"`
	Rating       *float64          `json:"rating,omitempty"`
	Expires      *time.Time        `json:"expires,omitempty"`
}

func newListing(r *rand.Rand) listing {
	const oneIn = 6
	text := func() string { return sometimes(r, oneIn, phrase(r)) }
	amount := func() float64 { return sometimes(r, oneIn, money(r)) }
	count := func() int { return sometimes(r, oneIn, 1+r.IntN(500)) }
	flag := func() bool { return sometimes(r, oneIn, true) }
	return listing{
		ID: r.Int64N(1e9), Title: words(r, 4), Subtitle: text(), Brand: text(), Model: text(),
		Color: text(), Material: text(), Condition: text(), Barcode: sometimes(r, oneIn, id(r)[:13]),
		Price: amount(), SalePrice: amount(), Deposit: amount(), Weight: amount(),
		Width: count(), Height: count(), Depth: count(), Stock: count(), MinimumOrder: count(), WarrantyDays: count(),
		Featured: flag(), Fragile: flag(), Digital: flag(), Refurbished: flag(), Discontinued: flag(),
		Keywords: sometimes(r, oneIn, listOf(1, 4, phrase)(r)),
		Images:   sometimes(r, oneIn, listOf(1, 2, id)(r)),
		Options:  sometimes(r, oneIn, map[string]string{"size": pick(r, "S", "M", "L")}),
		Pickup:   sometimes(r, oneIn, new(address(r))),
		Rating:   sometimes(r, oneIn, new(float64(r.IntN(50))/10)),
		Expires:  sometimes(r, oneIn, new(moment(r))),
	}
}

// ticket omits zero scalars, structs, arrays and times; the last have an IsZero method.
type ticket struct {
	ID       int64      `json:"id"`
	Summary  string     `json:"summary,omitzero"`
	Assignee string     `json:"assignee,omitzero"`
	Priority int        `json:"priority,omitzero"`
	Blocked  bool       `json:"blocked,omitzero"`
	Due      time.Time  `json:"due,omitzero"`
	Closed   time.Time  `json:"closed,omitzero"`
	Site     Address    `json:"site,omitzero"`
	Position [2]float64 `json:"position,omitzero"`
	Watchers []string   `json:"watchers,omitzero"`
}

func newTicket(r *rand.Rand) ticket {
	return ticket{
		ID: r.Int64N(1e6), Summary: words(r, 5), Assignee: sometimes(r, 2, words(r, 2)),
		Priority: r.IntN(3), Blocked: sometimes(r, 4, true),
		Due: sometimes(r, 2, moment(r)), Closed: sometimes(r, 3, moment(r)),
		Site:     sometimes(r, 3, address(r)),
		Position: sometimes(r, 3, [2]float64{float64(r.IntN(9e6)) / 1e5, float64(r.IntN(18e6)) / 1e5}),
		Watchers: sometimes(r, 2, listOf(0, 3, phrase)(r)),
	}
}

// trade quotes its numbers, as exchanges do to keep JavaScript from rounding them.
type trade struct {
	ID       uint64  `json:"id,string"`
	OrderID  int64   `json:"order_id,string"`
	Symbol   string  `json:"symbol"`
	Price    float64 `json:"price,string"`
	Quantity float64 `json:"quantity,string"`
	Maker    bool    `json:"maker,string"`
}

func newTrade(r *rand.Rand) trade {
	return trade{
		ID: r.Uint64(), OrderID: r.Int64N(1e12), Symbol: pick(r, "BTC-USD", "ETH-EUR", "SOL-USD"),
		Price: money(r), Quantity: float64(1+r.IntN(1e7)) / 1e5, Maker: r.IntN(2) == 0,
	}
}
