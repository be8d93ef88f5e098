package msgpack_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

var errRefused = errors.New("refused by ownForm")

// ownForm is written as its one field, or as whatever raw says.
type ownForm struct {
	A   int
	raw string
}

func (o ownForm) MarshalMsgpack() ([]byte, error) {
	if o.A < 0 {
		return nil, errRefused
	} else if o.raw != "" {
		return wire(o.raw), nil
	}
	return msgpack.Marshal(o.A)
}

func (o *ownForm) UnmarshalMsgpack(data []byte) error {
	if msgpack.Unmarshal(data, &o.A) != nil {
		return errRefused
	}
	return nil
}

func (ownForm) MarshalBinary() ([]byte, error) { panic("not the first choice") }

// color is the extension of type 7.
type color struct{ r, g uint8 }

func (color) MsgpackExtension() int8           { return 7 }
func (c color) MarshalBinary() ([]byte, error) { return []byte{c.r, c.g}, nil }

func (c *color) UnmarshalBinary(data []byte) error {
	if len(data) != 2 {
		return errRefused
	}
	c.r, c.g = data[0], data[1]
	return nil
}

type (
	address        struct{ netip.Addr } // an extension that leaves its payload to what it embeds
	reserved       struct{ netip.Addr }
	stamp          struct{ time.Time }
	link           struct{ *url.URL }
	day            struct{ time.Time } // has text methods of its own, and promoted binary ones
	generic[T any] struct{ time.Time }
	level          uint8 // can be read from text, and is written as a number
	counter        int   // changes as it is written
)

func (address) MsgpackExtension() int8           { return 8 }
func (reserved) MsgpackExtension() int8          { return -2 }
func (d day) MarshalText() ([]byte, error)       { return []byte(d.Format(time.DateOnly)), nil }
func (generic[T]) MarshalText() ([]byte, error)  { return []byte("own"), nil }
func (l *level) UnmarshalText(text []byte) error { *l = level(len(text)); return nil }
func (c *counter) MarshalText() ([]byte, error)  { *c++; return []byte{'0' + byte(*c)}, nil }

func (d *day) UnmarshalText(text []byte) (err error) {
	d.Time, err = time.Parse(time.DateOnly, string(text))
	return err
}

// A nullableIP is made as uuid.NullUUID is.
type nullableIP struct {
	IP    netip.Addr
	Valid bool
}

func (nullableIP) MarshalJSON() ([]byte, error)   { panic("not for this format") }
func (n nullableIP) MarshalText() ([]byte, error) { return n.IP.MarshalText() }

func (n *nullableIP) UnmarshalText(text []byte) error {
	n.Valid = true
	return n.IP.UnmarshalText(text)
}

// A textForShow can read back only its binary form.
type textForShow string

func (textForShow) MarshalText() ([]byte, error)      { return []byte("..."), nil }
func (s textForShow) MarshalBinary() ([]byte, error)  { return []byte(s), nil }
func (s *textForShow) UnmarshalBinary(b []byte) error { *s = textForShow(b); return nil }

func TestMethods(t *testing.T) {
	ip, epoch := netip.MustParseAddr("1.2.3.4"), time.Unix(0, 0).UTC()
	checkBothWays(t, sorted, []pair{
		{ownForm{A: 5}, "05"}, {(*ownForm)(nil), "c0"}, {map[ownForm]*ownForm{{A: 1}: {A: 2}}, "810102"},
		{color{1, 2}, "d5070102"}, {address{ip}, "d60801020304"},
		{ip, "'1.2.3.4'"}, {map[netip.Addr]int{ip: 1}, "81 '1.2.3.4' 01"},
		{nullableIP{}, "c0"}, {nullableIP{ip, true}, "'1.2.3.4'"}, {textForShow("a"), "c40161"},
		{big.NewInt(-12), "'-12'"}, {net.IPv4(1, 2, 3, 4), "'1.2.3.4'"},
		{stamp{epoch}, "d6ff00000000"}, {link{}, "c0"}, {link{&url.URL{Path: "a"}}, "c40161"}, {day{epoch}, "'1970-01-01'"},
		{level(3), "03"}, {[]level{1}, "c40101"},
	})
	checkDecoding(t, sorted, []pair{{ip, "c40401020304"}, {big.NewInt(7), "c40137"}, {url.URL{Path: "a"}, "'a'"}, {level(2), "'ab'"}, {color{}, "c0"}})
	checkEncoding(t, sorted, []pair{{generic[int]{}, "'own'"}, {map[int]counter{1: 1}, "8101'2'"}})
	for range 2 { // a method gets a copy of what has no address
		if got := marshal(t, sorted, box[counter]{1}); string(got) != string(wire("81'V''2'")) {
			t.Errorf("got % x", got)
		}
	}
}

type (
	digested   string // has a text form both ways, and a binary one that it only writes
	binaryText string // writes binary data, and reads text
	textBinary string // the reverse
)

func (digested) MarshalBinary() ([]byte, error)   { return []byte{1}, nil }
func (d digested) MarshalText() ([]byte, error)   { return []byte(d), nil }
func (d *digested) UnmarshalText(b []byte) error  { *d = digested(b); return nil }
func (binaryText) MarshalBinary() ([]byte, error) { return []byte{1}, nil }
func (*binaryText) UnmarshalText([]byte) error    { return nil }
func (textBinary) MarshalText() ([]byte, error)   { return []byte("a"), nil }
func (*textBinary) UnmarshalBinary([]byte) error  { return nil }

func TestOneFormIsNeverReadAsTheOther(t *testing.T) {
	checkBothWays(t, sorted, []pair{{digested("hi"), "'hi'"}})
	for want, v := range map[string]any{
		"expected a string, found binary data": new(binaryText), "expected binary data, found a string": new(textBinary),
	} {
		wantError(t, msgpack.Unmarshal(marshal(t, sorted, v), v), want)
	}
}

func TestMethodsThatFail(t *testing.T) {
	for want, v := range map[string]any{
		"field V of": box[ownForm]{ownForm{A: -1}}, "more data follows": ownForm{raw: "0101"}, "ends within": ownForm{raw: "9201"},
		"0xc1": msgpack.RawMessage{0xc1}, "reserved": reserved{}, "timestamps": msgpack.Extension{Type: -1},
		"invalid json.Number": json.Number("1x"), "func()": map[any]int{new(func()): 1},
	} {
		_, err := sorted.Marshal(v)
		wantError(t, err, want)
	}
	if _, err := msgpack.Marshal([]ownForm{{A: -1}}); !errors.Is(err, errRefused) {
		t.Errorf("got %v", err)
	}
	if err := msgpack.Unmarshal(wire("91'x'"), new([]ownForm)); !errors.Is(err, errRefused) || reason(err) != "invalid value" {
		t.Errorf("got %v", err)
	}
}

func TestWithExtensions(t *testing.T) {
	input, ip := wire("93 d5070102 d60801020304 d40901"), netip.MustParseAddr("1.2.3.4")
	first := sorted.WithExtensions(color{})
	for c, want := range map[msgpack.Config][]any{
		first:                                 {color{1, 2}, msgpack.Extension{Type: 8, Data: []byte{1, 2, 3, 4}}},
		first.WithExtensions((*address)(nil)): {color{1, 2}, &address{ip}},
	} {
		want = append(want, msgpack.Extension{Type: 9, Data: []byte{1}})
		if got, err := decode(t, c, input, reflect.TypeFor[any]()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	if err := first.Unmarshal(wire("d40701"), new(any)); !errors.Is(err, errRefused) {
		t.Errorf("got %v", err)
	}
}

type writeOnly struct{}

func (writeOnly) MsgpackExtension() int8         { return 3 }
func (writeOnly) MarshalBinary() ([]byte, error) { return nil, nil }

func TestAnExtensionWithNoReaderIsTheProgramsFault(t *testing.T) {
	err := sorted.WithExtensions(writeOnly{}).Unmarshal(wire("d40301"), new(any))
	if wantError(t, err, "writeOnly", "UnmarshalBinary"); reason(err) != "not a DecodeError" {
		t.Errorf("%v blames the input", err)
	}
}

type keeper struct{ text string }

var kept []*keeper

func (k *keeper) UnmarshalText(text []byte) error {
	k.text, kept = string(text), append(kept, k)
	return nil
}

func TestAMethodMayKeepItsReceiver(t *testing.T) {
	kept = nil
	for _, input := range []string{"8101'a'", "8101'b'"} {
		if err := msgpack.Unmarshal(wire(input), new(map[int]keeper)); err != nil {
			t.Fatal(err)
		}
	}
	if runtime.GC(); kept[0].text != "a" || kept[1].text != "b" {
		t.Errorf("got %v and %v", kept[0], kept[1])
	}
}

type meddler map[string]any

func (m meddler) MarshalText() ([]byte, error) { clear(m); return nil, nil }

func TestAMapThatChangesIsAnError(t *testing.T) {
	m := map[string]any{}
	m["a"], m["b"] = meddler(m), meddler(m)
	_, err := msgpack.Marshal(m)
	wantError(t, err, "changed")
}

func TestExtensionKeepsATimestampThatNoTimeHolds(t *testing.T) {
	const data = "\xc7\x0c\xff\x00\x00\x00\x01\x7f\xff\xff\xff\xff\xff\xff\xff"
	var x msgpack.Extension
	if err := msgpack.Unmarshal([]byte(data), &x); err != nil {
		t.Fatal(err)
	}
	if got, err := msgpack.Marshal(x); err != nil || string(got) != data {
		t.Errorf("got %x, %v", got, err)
	}
}
