// Both imports brisk too, whose additions work through it and not through the standard package.
package main

import (
	"encoding/json"
	"fmt"

	"example.com/sdk"
	"github.com/brisk-go/brisk"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

type Shape interface{ Area() float64 }

type Square struct {
	Side float64 `brisk:"precision=2"`
}

func (s Square) Area() float64 { return s.Side * s.Side }

type message struct {
	Shape    Shape
	Note     brisk.Optional[string]
	Fragment briskjson.Fragment
}

// strict fails with a DecodeError, which the standard package must pass on as it is.
type strict struct{}

func (*strict) UnmarshalJSON(data []byte) error { return briskjson.Strict.Unmarshal(data, new(Square)) }

func main() {
	fmt.Printf("%s\n", sdk.Server)
	briskjson.RegisterUnion[Shape]("kind", map[string]Shape{"square": Square{}})
	m := message{Shape: Square{1}, Note: brisk.Some("<")}
	for _, marshal := range []func(any) ([]byte, error){json.Marshal, briskjson.Marshal} {
		text, err := marshal(m)
		fmt.Printf("%s %v\n", text, err)
	}
	for _, unmarshal := range []func([]byte, any) error{json.Unmarshal, briskjson.Unmarshal} {
		var m message
		err := unmarshal([]byte(`{"Shape":{"kind":"square","Side":2},"Note":1,"Fragment":[ 1 ]}`), &m)
		fmt.Printf("%v %T %v\n", m, err, err)
		err = unmarshal([]byte(`[{"Other":1}]`), new([]strict))
		fmt.Printf("%T %v\n", err, err)
	}
}
