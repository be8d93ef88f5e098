package msgpack_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"net/netip"
	"slices"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

type Item struct {
	SKU   string `json:"sku"`
	Count uint8  `json:"count" msgpack:"n"`
}

func Example() {
	data, err := msgpack.Marshal(Item{"A1", 3})
	if err != nil {
		log.Fatal(err)
	}
	var item Item
	if err := msgpack.Unmarshal(data, &item); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x\n%+v\n", data, item)
	// Output:
	// 82 a3 73 6b 75 a2 41 31 a1 6e 03
	// {SKU:A1 Count:3}
}

func ExampleConfig() {
	config := msgpack.Config{}.WithStructsAsArrays(true).WithLimits(brisk.Limits{MaxBytes: 1 << 20})
	data, err := config.Marshal(Item{"A1", 3})
	fmt.Printf("% x %v\n", data, err)
	// Output: 92 a2 41 31 03 <nil>
}

func ExampleDecodeError() {
	data, _ := msgpack.Marshal([]map[string]int{{"n": 300}})
	var items []Item
	if e, ok := errors.AsType[*msgpack.DecodeError](msgpack.Unmarshal(data, &items)); ok {
		fmt.Println(e.Offset, e.Pointer, e.Reason)
	}
	// Output: 4 /0/n 300 is not in the range from 0 to 255
}

// IP is the extension of type 4. Its payload comes from the binary methods of netip.Addr.
type IP struct{ netip.Addr }

func (IP) MsgpackExtension() int8 { return 4 }

func ExampleExtender() {
	data, _ := msgpack.Marshal(IP{netip.MustParseAddr("192.0.2.1")})
	var v any
	err := msgpack.Config{}.WithExtensions(IP{}).Unmarshal(data, &v)
	fmt.Printf("% x\n%T %v %v\n", data, v, v, err)
	// Output:
	// d6 04 c0 00 02 01
	// msgpack_test.IP 192.0.2.1 <nil>
}

func ExampleReadValues() {
	var stream bytes.Buffer
	if err := msgpack.WriteValues(&stream, slices.Values([]Item{{"A1", 3}, {"B2", 1}}), msgpack.Config{}); err != nil {
		log.Fatal(err)
	}
	for item, err := range msgpack.ReadValues[Item](&stream, msgpack.Config{}) {
		fmt.Println(item, err)
	}
	// Output:
	// {A1 3} <nil>
	// {B2 1} <nil>
}
