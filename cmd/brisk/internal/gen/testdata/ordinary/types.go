// Each comment is the reason that must be given for a struct that isn't flat.
package ordinary

import (
	"encoding/json"
	"image"
	"time"
)

// Custom: it has the method MarshalJSON
type Custom struct{ N int }

func (Custom) MarshalJSON() ([]byte, error) { return nil, nil }

// Promotes: it has the method MarshalJSON
type Promotes struct{ Custom }

// Clock: only another package can name
type Clock time.Time

// Embed: Go 1.26 and Go 1.27 differ
type Embed struct {
	P Point `json:",embed"`
}

// Format: Go 1.26 and Go 1.27 differ
type Format struct {
	T time.Time `json:",format:unix"`
}

// Quotes: Go 1.26 and Go 1.27 differ
type Quotes struct {
	N int `json:"it's"`
}

// Tagged: it has a brisk tag
type Tagged struct {
	N int `brisk:"required"`
}

// Private: it has fields that aren't in its JSON
type Private struct{ N, n int }

// List: its field L isn't
type List struct{ L []int }

// Deep: its field List isn't
type Deep struct{ List List }

// Linked: its field Point.X isn't
type Linked struct{ *Point }

// Foreign: its field P isn't
type Foreign struct{ P image.Point }

// Number: its field N isn't
type Number struct{ N json.Number }

// Quoted: its field S isn't
type Quoted struct {
	S string `json:",string"`
}

// Zero: its field P isn't
type Zero struct {
	P Point `json:",omitzero"`
}

type Point struct{ X, Y int }
