package jsongen_test

import (
	"fmt"

	"github.com/brisk-go/brisk/internal/json/gentest/version1"
)

// A program calls the generated methods, and never this package. These are from "brisk gen Tick".
func Example() {
	var tick version1.Tick
	if err := tick.DecodeTickJSON([]byte(`{"symbol":"AAPL","price":187.5}`)); err != nil {
		fmt.Println(err)
		return
	}
	tick.Size = 100
	text, err := tick.AppendTickJSON(nil)
	fmt.Println(string(text), err)
	// Output: {"Symbol":"AAPL","Price":187.5,"Size":100,"Open":false,"At":"0001-01-01T00:00:00Z"} <nil>
}
