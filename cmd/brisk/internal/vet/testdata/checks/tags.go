package checks

import (
	"encoding/xml"
	"time"

	"github.com/brisk-go/brisk"
)

type malformed struct {
	A int   `json:a`                // want badtag json tag is malformed
	B int   `json: "b"`             // want badtag json tag is malformed
	C int   `json:"c",msgpack:"c"`  // want badtag msgpack tag is malformed
	D int   `json:"d" json:"e"`     // want badtag only the first
	E int   `json:"e,omitemtpy"`    // want badtag write omitempty
	F int   `msgpack:"f, omitzero"` // want badtag write omitzero
	G int   `json:"omitempty"`      // want badtag comma
	H int   `json:"-,omitempty"`    // want badtag names the field "-"
	I int   `json:"it's"`           // want badtag character
	J []int `json:"j,string"`       // want badtag does nothing
	k int   `csv:"k"`               // want badtag unexported
}

type (
	left struct {
		ID int `json:"id"`
	}
	right struct {
		Key int `json:"id"`
	}
	duplicates struct {
		A int `json:"a" msgpack:"x" csv:"n"`
		B int `json:"a"`    // want badtag A and B both have the json name "a"
		C int `msgpack:"x"` // want badtag msgpack name "x"
		D int `csv:"n"`     // want badtag csv name "n"
		left
		*right // want badtag left.ID and right.Key
	}
	settled struct {
		left
		right
		*settled
		ID int `json:"id"`
	}
)

type options struct {
	A float64       `brisk:"precision=99"`   // want badtag from 0 to 15
	B int           `brisk:"unixmilli"`      // want badtag needs a time.Time
	C price         `brisk:"precision=2"`    // want badtag no marshaling methods
	D time.Duration `brisk:"duration=h"`     // want badtag duration takes
	E time.Time     `brisk:"layout=yyyy-mm"` // want badtag reference time
	f int           `brisk:"required"`       // want badtag exported
}

type proto struct {
	A int    `proto:"1"`
	B int    `proto:"1"`        // want badtag taken by
	C string `proto:"2,zigzag"` // want badtag needs an integer
	D int    // want badtag needs a number
	E int    `proto:"19000"` // want badtag reserves
}

type badXML struct {
	A int `xml:"a,atr"`      // want badtag write attr
	B int `xml:"b,chardata"` // want badtag takes no name
}

type twiceXML struct {
	A int `xml:"a"`
	B int `xml:"a"` // want badtag both claim
}

type fine[T any] struct {
	XMLName  xml.Name                   `xml:"a" json:"-"`
	_msgpack struct{}                   `msgpack:",as_array"`
	A        *int                       `json:"a,omitempty,string" xml:"a,attr" gorm:"type:json;json:x"`
	B        int                        `json:"b,inline,optional" xml:"a" proto:"name"`
	C        int                        `json:"-," csv:"it's"`
	D        []brisk.Optional[*float32] `brisk:"precision=2,required"`
	E        map[string]time.Time       `brisk:"layout=Jan 2, 2006"`
	F        T                          `brisk:"precision=2" json:",string"`
	G        *time.Time                 `brisk:"unix" json:",string"`
	hidden   int                        `json:"-"`
}
