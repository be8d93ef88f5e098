package jsongen_test

import (
	"fmt"

	"github.com/brisk-go/brisk/internal/json/gentest"
)

// A program calls the generated methods, and never this package. These are from "brisk gen Flat".
func Example() {
	var v gentest.Flat
	if err := v.DecodeFlatJSON([]byte(`{"symbol":"AAPL","price":187.5}`)); err != nil {
		fmt.Println(err)
		return
	}
	v.ID = 100
	text, err := v.AppendFlatJSON(nil)
	fmt.Println(string(text), err)
	// Output: {"symbol":"AAPL","price":187.5,"id":"100","at":"0001-01-01T00:00:00Z","where":{"X":0,"Y":0},"X":0,"Y":0} <nil>
}
