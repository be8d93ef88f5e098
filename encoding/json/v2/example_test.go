//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"

	"github.com/brisk-go/brisk/encoding/json/v2"
)

// Options, catch-all fields and errors are those of the standard package.
func Example() {
	var sensor struct {
		Name string         `json:"name"`
		Rest map[string]any `json:",embed"`
	}
	err := json.Unmarshal([]byte(`{"name":"roof","unit":"C","floor":4}`), &sensor)
	fmt.Println(sensor.Name, sensor.Rest, err)

	text, err := json.Marshal(&sensor, json.Deterministic(true))
	fmt.Println(string(text), err)

	err = json.Unmarshal([]byte(`{"name":"roof","name":"cellar"}`), &sensor)
	fmt.Println(errors.Is(err, jsontext.ErrDuplicateName))
	// Output:
	// roof map[floor:4 unit:C] <nil>
	// {"name":"roof","floor":4,"unit":"C"} <nil>
	// true
}
