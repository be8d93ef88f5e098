package json_test

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
)

func ExampleConfig() {
	api := json.Strict.WithNilAsEmpty(true)
	var user struct {
		Name string   `json:"name"`
		Tags []string `json:"tags"`
	}
	fmt.Println(api.Unmarshal([]byte(`{"name":"Ada","name":"Eve"}`), &user))
	text, err := api.Marshal(user)
	fmt.Println(string(text), err)
	// Output:
	// json: line 1, column 15, at "/name": the name "name" appears twice
	// {"name":"","tags":[]} <nil>
}

func Example_formatTags() {
	type Reading struct {
		Sensor  string        `json:"sensor" brisk:"required"`
		Celsius float64       `json:"celsius" brisk:"precision=1"`
		At      time.Time     `json:"at" brisk:"unixmilli"`
		Took    time.Duration `json:"took" brisk:"duration=string"`
	}
	text, err := json.Marshal(Reading{"roof", 21.4567, time.UnixMilli(1700000000123), 1500 * time.Millisecond})
	fmt.Println(string(text), err)
	fmt.Println(json.Unmarshal([]byte(`{"celsius":3}`), new(Reading)))
	// Output:
	// {"sensor":"roof","celsius":21.5,"at":1700000000123,"took":"1.5s"} <nil>
	// json: line 1, column 1: the required field "sensor" is missing
}

func ExampleExplain() {
	data := []byte("{\n  \"ports\": [80, \"443\"]\n}")
	var config struct{ Ports []int }
	if err := json.Unmarshal(data, &config); err != nil {
		e := json.Explain(err, data, &config)
		fmt.Printf("%d:%d: %s: %s\n", e.Line, e.Column, e.Pointer, e.Reason)
	}
	// Output: 2:17: /ports/1: a number in quotes
}

func ExampleLookup() {
	raw, err := json.Lookup([]byte(`{"items":[{"id":7},{"id":8}]}`), "/items/1/id")
	fmt.Println(string(raw), err)
	// Output: 8 <nil>
}

type (
	Event interface{ isEvent() }
	Click struct{ X, Y int }
	Key   struct{ Code string }
)

func (Click) isEvent() {}
func (Key) isEvent()   {}

func init() { json.RegisterUnion("type", map[string]Event{"click": Click{}, "key": Key{}}) }

func ExampleRegisterUnion() {
	// type Event interface{ isEvent() }
	// func init() { json.RegisterUnion("type", map[string]Event{"click": Click{}, "key": Key{}}) }
	var events []Event
	err := json.Unmarshal([]byte(`[{"type":"click","X":1,"Y":2},{"Code":"a","type":"key"}]`), &events)
	fmt.Printf("%#v %#v %v\n", events[0], events[1], err)

	var envelope struct {
		Type string `json:"type"`
		Data Event  `json:"data" brisk:"payload"`
	}
	err = json.Unmarshal([]byte(`{"data":{"Code":"b"},"type":"key"}`), &envelope)
	fmt.Printf("%#v %v\n", envelope.Data, err)
	// Output:
	// json_test.Click{X:1, Y:2} json_test.Key{Code:"a"} <nil>
	// json_test.Key{Code:"b"} <nil>
}

type Money struct {
	Cents    int64
	Currency string
}

func (m Money) AppendBriskJSON(dst []byte) ([]byte, error) {
	dst = strconv.AppendInt(append(dst, '['), m.Cents, 10)
	dst = json.AppendString(append(dst, ','), m.Currency)
	return append(dst, ']'), nil
}

func ExampleAppender() {
	text, err := json.Marshal(map[string]Money{"total": {1999, "EUR"}})
	fmt.Println(string(text), err)
	// Output: {"total":[1999,"EUR"]} <nil>
}

func ExampleFragment() {
	catalog, err := json.NewFragment([]byte(`{ "version": 3 }`))
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(map[string]any{"user": "ada", "catalog": catalog})
	fmt.Println(string(text), err)
	// Output: {"catalog":{"version":3},"user":"ada"} <nil>
}

func ExamplePrewarm() {
	type Job struct{ Done chan bool }
	fmt.Println(json.Prewarm(Job{}, Money{}))
	// Output: json: unsupported type: chan bool, in json_test.Job.Done
}

func ExampleSetShadow() {
	json.SetShadow(json.Shadow{Rate: 0.01, Report: func(d json.Difference) { log.Print(d) }})
	defer json.SetShadow(json.Shadow{})

	text, err := json.Marshal([]int{1, 2})
	fmt.Println(string(text), err)
	// Output: [1,2] <nil>
}

func ExampleWriteLines() {
	if err := json.WriteLines(os.Stdout, slices.Values([]Click{{1, 2}, {3, 4}}), json.Config{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"X":1,"Y":2}
	// {"X":3,"Y":4}
}

func ExampleReadLines() {
	input := strings.NewReader("{\"X\":1}\r\n\r\n{\"X\":2,}\r\n{\"X\":3}\r\n")
	for click, err := range json.ReadLines[Click](input, json.Config{}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(click.X)
	}
	// Output:
	// 1
	// json: line 3, column 7, at "/X": a trailing comma
	// 3
}

func ExampleReadArray() {
	input := strings.NewReader(`{"page":1,"data":{"clicks":[{"X":1},{"X":2}]}}`)
	for click, err := range json.ReadArray[Click](input, "/data/clicks", json.Strict) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(click.X)
	}
	// Output:
	// 1
	// 2
}
