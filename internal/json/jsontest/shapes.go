//nolint:revive // The comment on each type or group covers its methods and members.
package jsontest

import (
	"encoding/json"
	"time"
)

// shapeTypes are what reflect cannot build: named types, recursion, and
// embedding that is unexported or promotes methods.
var shapeTypes = typesOf(
	Label(""), Count(0), Flag(false), Ratio(0), Octet(0), Blob{}, []Octet{}, Labels{}, Pair{}, Table{},
	NotTime{}, NotNumber(""), NotRaw{}, IntPointer(nil), PointPointer(nil), MethodPointer(nil), Generic[Label]{},
	Point{}, Point3{}, Tagged{}, Shadow{}, Ambiguous{}, TagWins{}, Diamond{}, PointerChain{},
	HiddenValue{}, HiddenPointer{}, HiddenTagged{}, HiddenScalar{}, EmbedsScalars{}, EmbedsInterface{},
	PromotesValue{}, PromotesPointer{}, PromotesTime{}, PromotesZero{}, MethodsCancel{},
	struct{ ValueJSON }{}, struct{ PointerText }{},
	List{}, Tree{}, Forest{}, Nest{}, Ping{}, SelfEmbedding{}, Order{},
)

// Named types without methods.
type (
	Label         string
	Count         uint16
	Flag          bool
	Ratio         float32
	Octet         byte
	Blob          []byte
	Labels        []Label
	Pair          [2]Count
	Table         map[Label]Anything
	Anything      any
	NotTime       time.Time
	NotNumber     json.Number
	NotRaw        json.RawMessage
	IntPointer    *int
	PointPointer  *Point
	MethodPointer *PointerJSON

	Generic[T any] struct{ Item *T }
)

// Embedding, and the rules for which of two fields with one name is used.
type (
	Point  struct{ X, Y int }
	Point3 struct {
		Point
		Z int `json:"z,omitempty"`
	}
	Tagged struct {
		Across int    `json:"X"`
		Name   string `json:"name,omitempty"`
	}
	Shadow struct {
		Point3
		X string
	}
	Ambiguous struct {
		Point
		*twin
	}
	TagWins struct {
		Point
		*Tagged
	}
	Diamond struct {
		Point3
		otherPath
	}
	PointerChain struct {
		First bool
		*TagWins
		Last bool `json:",omitempty"`
	}
	twin      struct{ X, W float64 }
	otherPath struct{ *Point }
)

// Embedding of unexported types and of types that are not structs.
type (
	HiddenValue   struct{ twin }
	HiddenPointer struct {
		*twin
		After int
	}
	HiddenTagged struct {
		twin `json:"twin"`
	}
	HiddenScalar struct {
		hiddenInt //nolint:unused // It is there to be ignored.
		N         int
	}
	EmbedsScalars struct {
		Label
		*Count
		Labels `json:"labels,omitempty"`
	}
	EmbedsInterface struct{ Anything }
	hiddenInt       int //nolint:unused // See HiddenScalar.
)

// Embedding that promotes methods, or fails to because two collide.
type (
	PromotesValue struct {
		ValueJSON
		Ignored int
	}
	PromotesPointer struct{ *PointerJSON }
	PromotesTime    struct {
		time.Time
		Ignored int
	}
	PromotesZero struct {
		PointerZero
		M int
	}
	MethodsCancel struct {
		ValueJSON
		IntJSON
	}
)

// Recursion through each kind of reference.
type (
	List struct {
		Value int16
		Next  *List `json:"next,omitempty"`
	}
	Tree struct {
		Name     string
		Children []Tree           `json:"children"`
		Index    map[string]*Tree `json:"index,omitempty"`
		Extra    any              `json:"extra,omitzero"`
	}
	Forest []Forest
	Nest   map[string]Nest
	Ping   struct{ Pongs [2]*Pong }
	Pong   struct {
		Ping
		Text PointerText
	}
	SelfEmbedding struct {
		*SelfEmbedding
		N int
	}
)

// Order looks like the payload of an ordinary service.
type Order struct {
	ID      uint64            `json:"id,string"`
	Placed  time.Time         `json:"placed"`
	Shipped *time.Time        `json:"shipped,omitempty"`
	Paid    bool              `json:"paid"`
	Total   float64           `json:"total"`
	Note    *string           `json:"note"`
	Tags    []string          `json:"tags,omitempty"`
	Route   []Point3          `json:"route"`
	Headers map[string]string `json:"headers,omitempty"`
	Receipt []byte            `json:"receipt,omitzero"`
	Raw     json.RawMessage   `json:"raw,omitempty"`
	Extra   any               `json:"extra"`
}
