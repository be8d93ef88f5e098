package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
)

func ExampleMarshal() {
	type Tide struct {
		Port   string  `json:"port"`
		Metres float64 `json:"metres"`
		Note   string  `json:"note,omitempty"`
	}
	b, err := json.Marshal(Tide{Port: "Brest", Metres: 6.9})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(b))
	// Output: {"port":"Brest","metres":6.9}
}

func ExampleUnmarshal() {
	var tide struct {
		Port   string
		Metres float64
	}
	if err := json.Unmarshal([]byte(`{"port": "Brest", "metres": 6.9}`), &tide); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", tide)
	// Output: {Port:Brest Metres:6.9}
}

// The errors are those of encoding/json, so code that inspects them needs no change.
func ExampleUnmarshal_errors() {
	var tide struct {
		Metres float64 `json:"metres"`
	}
	err := json.Unmarshal([]byte(`{"metres": "high"}`), &tide)
	if mismatch, ok := errors.AsType[*stdjson.UnmarshalTypeError](err); ok {
		fmt.Printf("%s: got a %s, want a %s\n", mismatch.Field, mismatch.Value, mismatch.Type)
	}
	// Output: metres: got a string, want a float64
}

// Append lets one buffer serve many messages.
func ExampleAppend() {
	var line []byte
	for _, heights := range [][]float64{{6.9, 1.2}, {7.1}} {
		var err error
		line, err = json.Append(append(line[:0], "data: "...), heights)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(string(line))
	}
	// Output:
	// data: [6.9,1.2]
	// data: [7.1]
}

func ExampleEncoder() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(map[string]string{"warning": "depth < 2 m"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "warning": "depth < 2 m"
	// }
}

// Token and More read a long array one element at a time.
func ExampleDecoder() {
	dec := json.NewDecoder(strings.NewReader(`[{"port": "Brest"}, {"port": "Cork"}]`))
	if _, err := dec.Token(); err != nil {
		log.Fatal(err)
	}
	for dec.More() {
		var tide struct{ Port string }
		if err := dec.Decode(&tide); err != nil {
			log.Fatal(err)
		}
		fmt.Println(tide.Port)
	}
	// Output:
	// Brest
	// Cork
}
