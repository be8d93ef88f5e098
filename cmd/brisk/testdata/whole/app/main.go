// App prints what has served its dependency, and then results that must be those of a plain build.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"example.com/sdk"
)

type tagged struct {
	Price   float64   `brisk:"precision=2"`
	When    time.Time `brisk:"unix"`
	Needed  int       `brisk:"required"`
	Wrong   int       `brisk:"nonsense"`
	Unquote int       `brisk:required`
	Appends appender
	Number  json.Number
	Raw     json.RawMessage
}

type appender struct{ N int }

func (appender) AppendBriskJSON(dst []byte) ([]byte, error) { return append(dst, "null"...), nil }

type failing struct{}

func (failing) MarshalJSON() ([]byte, error) { return nil, errors.New("it fails") }

func show(values ...interface{}) {
	for _, v := range values {
		if text, ok := v.([]byte); ok {
			v = string(text)
		}
		fmt.Printf("%T %+v; ", v, v)
	}
	fmt.Println()
}

func main() {
	fmt.Printf("%s\n", sdk.Server)
	if len(os.Args) > 1 {
		fmt.Printf("%q\n", os.Args[1:])
		io.Copy(os.Stdout, os.Stdin)
		return
	}
	values()
	texts()
	streams()
	copies()
}

func values() {
	var v tagged
	show(json.Unmarshal([]byte(`{"Price":1.2345,"When":"2031-05-06T07:08:09Z","Number":1e3,"Raw":[ 1 ]}`), &v))
	show(json.Marshal(v))
	show(json.MarshalIndent(v, ">", "\t"))
	show(json.Unmarshal([]byte(`{"Needed":"secret"}`), &v), json.Unmarshal([]byte(`{"a":}`), &v), json.Unmarshal([]byte(`1`), v))
	for _, bad := range []interface{}{math.NaN(), make(chan int), failing{}} {
		show(json.Marshal(bad))
	}
	var times [2]time.Time
	show(json.Unmarshal([]byte(`["2031-05-06T07:08:09+05:45","2031-05-06T07:08:09+05:45"]`), &times), times[0] == times[1])
}

func texts() {
	var out bytes.Buffer
	show(json.Valid([]byte(`[1]`)), json.Valid([]byte(`[1`)))
	show(json.Compact(&out, []byte(`[ 1 ]`)), json.Indent(&out, []byte(`[1]`), "", " "), json.Compact(&out, []byte(`[ 1`)))
	json.HTMLEscape(&out, []byte(`"<"`))
	show(out.Bytes())
}

func streams() {
	dec := json.NewDecoder(strings.NewReader(`[1, {"Other":2}, 3] x`))
	dec.UseNumber()
	dec.DisallowUnknownFields()
	show(dec.Token())
	show(dec.Token())
	show(dec.Decode(new(tagged)), dec.More(), dec.InputOffset())
	show(io.ReadAll(dec.Buffered()))

	show(attempt(func() { new(json.Decoder).Decode(new(int)) }), attempt(func() { new(json.Encoder).Encode(1) }))
	show(attempt(func() { new(json.Decoder).InputOffset() }))
}

func attempt(call func()) (panicked interface{}) {
	defer func() { panicked = recover() }()
	call()
	return nil
}

func copies() {
	enc := json.NewEncoder(os.Stdout)
	other := *enc
	other.SetIndent("", " ")
	other.SetEscapeHTML(false)
	show(enc.Encode([]string{"<"}), other.Encode([]string{"<"}))

	next := func(dec *json.Decoder) {
		var v interface{}
		err := dec.Decode(&v)
		show(v, err, dec.InputOffset())
		json.Unmarshal([]byte(`["this may reuse what a Decoder has given back"]`), &v)
	}
	dec := json.NewDecoder(strings.NewReader(`[1] [2222222222] [3333333333] [4444444444] `))
	next(dec)
	ahead, saved := *dec, *dec
	ahead.UseNumber()
	for _, turn := range []*json.Decoder{&ahead, dec, &ahead, &ahead, dec} {
		next(turn)
	}
	*dec = saved
	show(io.ReadAll(dec.Buffered()))
	next(dec)
}
