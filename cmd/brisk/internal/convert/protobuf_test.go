package convert

import (
	"encoding/binary"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/brisk-go/brisk/cmd/brisk/internal/proto"
)

var orderSchema = func() (o ProtobufOptions) {
	var err error
	if o.Message, o.Types, err = proto.FindMessage("testdata/shop.proto", "Order", nil); err != nil {
		panic(err)
	}
	return o
}()

func withSchema(from, to Format, changes ...func(*Options)) Options {
	o := Options{From: from, To: to, Protobuf: orderSchema}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func discarding(o *Options) { o.Protobuf.DiscardUnknown = true }

func delimited(messages ...string) string {
	var data []byte
	for _, m := range messages {
		data = append(binary.AppendUvarint(data, uint64(len(m))), m...)
	}
	return string(data)
}

const (
	smallOrder = "\n\x02a1\x10\x07"
	smallJSON  = `{"orderId":"a1","number":"7"}`
	orders     = `{"orderId":"007","number":"-9007199254740993","paid":true,"total":"NaN","state":"STATE_OPEN",` +
		`"items":[{"sku":"=é"},{}],"counts":{"a":-1},"placed":"2026-01-02T03:04:05Z","note":"","label":"[1]","seal":"AP8=",` +
		`"extra":{"@type":"type.googleapis.com/google.protobuf.Duration","value":"1s"}}` + "\n" +
		`{"orderId":"true","total":1.5,"state":9,"extra":{"@type":"x/shop.Item","sku":"b"}}` + "\n{}\n"
)

func TestProtobufConversions(t *testing.T) {
	for _, test := range []struct {
		options     Options
		input, want string
	}{
		{withSchema("", JSON), smallOrder, smallJSON + "\n"},
		{withSchema("", JSON), gzipped(smallOrder), smallJSON + "\n"},
		{withSchema("", JSON), delimited(smallOrder, ""), "[" + smallJSON + ",{}]\n"},
		{withSchema("", JSON), "", "[]\n"},
		{withSchema(Protobuf, JSON), "", "{}\n"},
		{withSchema("", NDJSON), strings.Repeat(delimited("\n\x7e"+strings.Repeat("a", 126)), 40_000), strings.Repeat(`{"orderId":"`+strings.Repeat("a", 126)+"\"}\n", 40_000)},
		{withSchema("", JSON, discarding), smallOrder + "\xf8\x01\x01", smallJSON + "\n"},
		{withSchema("", JSON, discarding), delimited(smallOrder + "\xf8\x01\x01"), "[" + smallJSON + "]\n"},
		{withSchema("", JSON, func(o *Options) { o.Protobuf.ProtoNames = true }), "\n\x01a", `{"order_id":"a"}` + "\n"},
		{withSchema("", JSON, func(o *Options) { o.Pointer = Pointer{"number"} }), smallOrder, `"7"` + "\n"},
		{withSchema("", CSV), smallOrder, "orderId,number,paid,total,state,items,counts,seal\na1,7,false,0,STATE_UNSPECIFIED,[],{},\"\"\n"},
		{withSchema(Protobuf, ProtobufSeq), smallOrder, delimited(smallOrder)},
		{withSchema(ProtobufSeq, Protobuf), delimited(smallOrder), smallOrder},
		{withSchema("", Protobuf), `{"number":7,"order_id":"a1"}`, smallOrder},
		{withSchema("", Protobuf, discarding), `{"number":7,"orderId":"a1","other":[]}`, smallOrder},
		{withSchema("", ProtobufSeq), "[" + smallJSON + ",{}]", delimited(smallOrder, "")},
		{withSchema("", Protobuf), "order_id,number,paid,items\na1,7,,\n", smallOrder},
		{withSchema("", Protobuf), "paid;total\nTRUE;0,5\n", "\x18\x01\x21\x00\x00\x00\x00\x00\x00\xe0\x3f"},
	} {
		if got := mustConvert(t, test.input, test.options); got != test.want {
			t.Errorf("%.100q to %s:\n got %.200q\nwant %.200q", test.input, test.options.To, got, test.want)
		}
	}
}

func TestProtobufComesBackFromEachFormat(t *testing.T) {
	wire := mustConvert(t, orders, withSchema(NDJSON, ProtobufSeq))
	if got := mustConvert(t, wire, withSchema("", NDJSON)); got != orders {
		t.Errorf("got %s", got)
	}
	for _, f := range []Format{JSON, CSV, Msgpack, MsgpackSeq} {
		middle := mustConvert(t, wire, withSchema(ProtobufSeq, f))
		if got := mustConvert(t, middle, withSchema(f, ProtobufSeq)); got != wire {
			t.Errorf("through %s:\n%s\ngot %s", f, middle, mustConvert(t, got, withSchema(ProtobufSeq, NDJSON)))
		}
	}
}

// inAny returns an Order whose field extra holds a message.
func inAny(typeName, message string) string {
	value := protowire.AppendString([]byte{0x0a}, "x/"+typeName)
	value = protowire.AppendString(append(value, 0x12), message)
	return string(protowire.AppendBytes([]byte{12<<3 | 2}, value))
}

func TestProtobufFaults(t *testing.T) {
	deep := ""
	for range 100 {
		deep = inAny("shop.Order", deep)
	}
	for _, test := range []struct {
		options     Options
		input, want string
	}{
		{withSchema("", JSON), "\n\x05a", "this is no shop.Order: cannot parse"},
		{withSchema("", CSV), smallJSON, "(read as protobuf; --from names another format)"},
		{withSchema("", JSON), "\x10\x10\x10" + strings.Repeat("\x10", 14) + "\x00", "reads both as one message and as"},
		{withSchema("", JSON), "\x32\x02\x10\x01", "shop.Item has no field 2 of this type"},
		{withSchema("", JSON), "\x08\x01", "shop.Order has no field 1 of this type"},
		{withSchema("", JSON), inAny("shop.Item", "\x10\x01"), "shop.Item has no field 2"},
		{withSchema("", JSON), inAny("shop.Lost", ""), "x/shop.Lost"},
		{withSchema("", JSON), deep, "32 Any values"},
		{withSchema(Protobuf, JSON), "\x3a\x05\n\x01a\x08\x01", "the data is damaged"},
		{withSchema(Protobuf, JSON), inAny("shop.Order", "\x3a\x05\n\x01a\x08\x01"), "the data is damaged"},
		{withSchema("", JSON), delimited(smallOrder, smallOrder)[:10], "message 2, from byte 7: the input ends too early"},
		{withSchema(ProtobufSeq, JSON), "\x00\x80", "message 2, from byte 1: the input ends too early"},
		{withSchema(ProtobufSeq, JSON), "\xff\xff\xff\xff\x7f", "longer than 256 MiB"},
		{withSchema(ProtobufSeq, JSON, func(o *Options) { o.Pointer = Pointer{"number"} }), delimited(smallOrder, ""), "message 2, from byte 7: the value"},
		{withSchema(Protobuf, JSON, func(o *Options) { o.NeedsInput = true }), "", "--allow-empty"},
		{withSchema("", Protobuf), `{"orderId":"é","items":[{},{"sku":1}]}`, `is no shop.Order: within it at "/items/1/sku", invalid value for string field sku: 1`},
		{withSchema("", ProtobufSeq), "{}\n{\"other\":1}", `line 2, column 11: the value that ends here is no shop.Order: within it at "/other", unknown field "other" (see --discard-unknown)`},
		{withSchema("", Protobuf), "{}\n{}", "use --to protobuf-seq"},
		{withSchema("", Protobuf), "[]", "no record"},
		{withSchema("", Protobuf), "[[{}]]", "is no shop.Order"},
		{withSchema(CSV, Protobuf), "items,paid\n\"[],\"\"number\"\":1\",1\n", "is no shop.Order"},
		{Options{To: JSON}, smallOrder + "\x18\x01", ""}, // with no schema
	} {
		if out, err := convert(test.input, test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.100q: got %.100q and %v, want an error with %q", test.input, out, err, test.want)
		}
	}
}

// FuzzProtobuf wants whatever is read to be written, and then read as the same.
func FuzzProtobuf(f *testing.F) {
	wire, err := convert(orders, withSchema(NDJSON, ProtobufSeq))
	if err != nil {
		f.Fatal(err)
	}
	for i := range wire {
		f.Add(wire[:i] + string(wire[i]^1) + wire[i+1:])
	}
	f.Add(smallOrder)
	f.Fuzz(func(t *testing.T, input string) {
		text, err := convert(input, withSchema("", NDJSON, discarding))
		if err != nil {
			return
		}
		middle := mustConvert(t, text, withSchema(NDJSON, ProtobufSeq))
		if back := mustConvert(t, middle, withSchema(ProtobufSeq, NDJSON)); back != text {
			t.Errorf("%q reads as %s, and then as %s", input, text, back)
		}
	})
}
