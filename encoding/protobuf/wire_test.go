package protobuf_test

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

type (
	leaf    = prototest.Leaf
	tree    = prototest.Tree
	scalars = prototest.Scalars
	lists   = prototest.Lists
	choice  = prototest.Choice
)

func TestBothWays(t *testing.T) {
	type skipping struct {
		B      int32  `proto:"2"`
		A      int32  `proto:"1"`
		Out    func() `proto:"-"`
		hidden chan int
	}
	tests := []struct {
		value any
		want  string
	}{
		{scalars{}, ""},
		{struct{}{}, ""},
		{skipping{A: 1, B: 2}, "0801 1002"},
		{scalars{Bool: true, Int32: 150, Uint32: math.MaxUint32}, "0801 109601 20ffffffff0f"},
		{scalars{Int32: -1}, "10 ffffffffffffffffff01"},
		{scalars{Int64: 1<<56 - 1, Uint64: 1 << 56}, "18 ffffffffffffff7f 28 808080808080808001"},
		{scalars{Sint32: math.MinInt32, Sint64: -2}, "30ffffffff0f 3803"},
		{scalars{Fixed32: 1, Sfixed64: -2}, "4501000000 59feffffffffffffff"},
		{scalars{Float: 1, Double: math.Copysign(0, -1)}, "650000803f 690000000000000080"},
		{scalars{String: "é", Bytes: []byte{0xff}, Color: 77}, "7202c3a9 7a01ff 80014d"},
		{prototest.Narrow{Int8: -1, Int16: -1, Uint16: 2, ID: [4]byte{3: 9}}, "08ffffffffffffffffff01 1001 2502000000 5a0400000009"},
		{prototest.All{Stamp: prototest.Stamp{Author: "a"}, Last: "z"}, "82010161 faffffff0f017a"},
		{one[*bool]{new(false)}, "0800"},
		{one[*string]{new("")}, "0a00"},
		{one[*leaf]{new(leaf)}, "0a00"},
		{one[leaf]{}, ""},
		{one[brisk.Optional[int]]{}, ""},
		{one[brisk.Optional[int]]{brisk.Some(0)}, "0800"},
		{one[brisk.Optional[*leaf]]{brisk.Some(&leaf{Count: 1})}, "0a021001"},
		{lists{Int32s: []int32{3, 270}, Loose: []int64{0, 1}, Strings: []string{"", "a"}}, "1203038e02 50005001 6a006a0161"},
		{lists{Floats: []float32{1, -2}, Leaves: []leaf{{}, {Count: 1}}}, "42080000803f000000c0 7a007a021001"},
		{one[map[string]string]{map[string]string{"": "", "b": "c"}}, "0a040a001200 0a060a0162120163"},
		{one[map[int]bool]{map[int]bool{1: true, -1: false}}, "0a0d08ffffffffffffffffff011000 0a0408011001"},
		{one[time.Time]{}, ""},
		{one[time.Time]{time.Unix(0, 0).UTC()}, "0a00"},
		{one[time.Time]{time.Unix(-1, 5).UTC()}, "0a0d 08ffffffffffffffffff01 1005"},
		{one[*time.Time]{new(time.Time)}, "0a0b 088092b8c398feffffff01"},
		{one[time.Duration]{1500 * time.Millisecond}, "0a08 0801 1080cab5ee01"},
		{one[time.Duration]{math.MinInt64}, "0a16 08fc85fad1ddffffffff01 1080d0b4e8fcffffffff01"},
		{one[any]{}, ""},
		{one[any]{[]any{nil, true, "a", 1.0}}, "0a1a 3218 0a020800 0a022001 0a031a0161 0a0911000000000000f03f"},
		{one[any]{map[string]any{"k": []any{}}}, "0a0b 2a09 0a07 0a016b 12023200"},
		{choice{Number: brisk.Some[int32](0)}, "1800"},
	}
	for _, test := range tests {
		want := wire(test.want)
		if got, err := sorted.Marshal(test.value); err != nil || !bytes.Equal(got, want) {
			t.Errorf("Marshal(%+v) = %x, %v; want %x", test.value, got, err, want)
		}
		got := fresh(test.value)
		if err := protobuf.Unmarshal(want, got); err != nil || !reflect.DeepEqual(reflect.ValueOf(got).Elem().Interface(), test.value) {
			t.Errorf("Unmarshal(%x) = %+v, %v; want %+v", want, got, err, test.value)
		}
	}
}

func TestValuesThatComeBackOtherwise(t *testing.T) {
	type name string
	zoned := time.Unix(5, 0).In(time.FixedZone("", 3600))
	tests := []struct{ value, want any }{
		{one[[]int]{[]int{}}, one[[]int]{}},
		{one[map[int]int]{map[int]int{}}, one[map[int]int]{}},
		{one[[]*leaf]{[]*leaf{nil}}, one[[]*leaf]{[]*leaf{{}}}},
		{one[map[int]*leaf]{map[int]*leaf{1: nil}}, one[map[int]*leaf]{map[int]*leaf{1: {}}}},
		{one[brisk.Optional[int]]{brisk.Null[int]()}, one[brisk.Optional[int]]{}},
		{one[time.Time]{zoned}, one[time.Time]{zoned.UTC()}},
		{one[any]{[]any{1, int8(-2), uint64(1 << 63), int64(math.MinInt64), float32(0.5), json.Number("12"), new(3)}},
			one[any]{[]any{1.0, -2.0, 0x1p63, -0x1p63, 0.5, 12.0, 3.0}}},
		{one[any]{json.Number("")}, one[any]{0.0}},
		{one[any]{map[name][]name{"a": {"b"}}}, one[any]{map[string]any{"a": []any{"b"}}}},
		{one[any]{[2]any{[]byte("hi"), (*int)(nil)}}, one[any]{[]any{"aGk=", nil}}},
	}
	for _, test := range tests {
		got := fresh(test.value)
		err := protobuf.Unmarshal(must(protobuf.Marshal(test.value)), got)
		if err != nil || !reflect.DeepEqual(reflect.ValueOf(got).Elem().Interface(), test.want) {
			t.Errorf("%+v came back as %+v, %v; want %+v", test.value, got, err, test.want)
		}
	}
}

func TestWhatOtherWritersSend(t *testing.T) {
	tests := []struct {
		name, data string
		want       any
	}{
		{"the last scalar wins", "1001 1002", leaf{Count: 2}},
		{"needless bytes", "9000 818000", leaf{Count: 1}},
		{"an int64 for an int32", "10 8580808010", scalars{Int32: 5}},
		{"any true", "08 8001", scalars{Bool: true}},
		{"messages merge", "0a030a0161 0a021001", one[leaf]{leaf{Name: "a", Count: 1}}},
		{"packed and not", "1001 12020203 1004 1200 5202 0506", lists{Int32s: []int32{1, 2, 3, 4}, Loose: []int64{5, 6}}},
		{"interleaved", "6a0161 7a00 6a0162 7a00", lists{Strings: []string{"a", "b"}, Leaves: []leaf{{}, {}}}},
		{"odd entries", "0a00 0a06120178 0a0161 0a051801 0a0162", one[map[string]string]{map[string]string{"": "", "a": "x", "b": ""}}},
		{"an entry with no time", "0a020801", one[map[int]time.Time]{map[int]time.Time{1: time.Unix(0, 0).UTC()}}},
		{"a zero time that is set", "0a0b088092b8c398feffffff01 0a021001", one[*time.Time]{new(time.Time{}.Add(1))}},
		{"the last key wins", "0a0408011001 0a020801", one[map[int]int]{map[int]int{1: 0}}},
		{"the last member wins", "120161 22021001 1807", choice{Number: brisk.Some[int32](7)}},
		{"a member starts anew", "2a021001 1807 2a00", choice{Inline: brisk.Some(leaf{})}},
		{"unknown fields", "1801 2100000000000000ff 2a0161 3500000000 1001", leaf{Count: 1}},
		{"groups", "1b 1005 23 24 1c 1001", leaf{Count: 1}},
		{"another wire type", "0801 120161", leaf{}},
		{"a Value of no kind", "0a00", one[[]any]{[]any{nil}}},
	}
	for _, test := range tests {
		got := fresh(test.want)
		if err := protobuf.Unmarshal(wire(test.data), got); err != nil || !reflect.DeepEqual(reflect.ValueOf(got).Elem().Interface(), test.want) {
			t.Errorf("%s: got %+v, %v; want %+v", test.name, got, err, test.want)
		}
	}
}

func TestUnknownFieldsAreKeptOrRefused(t *testing.T) {
	type keeper struct {
		Count int    `proto:"2"`
		rest  []byte `proto:"unknown"`
	}
	data := wire("0a0161 1001 1b08011c 120162")
	var v keeper
	if err := protobuf.Unmarshal(data, &v); err != nil {
		t.Fatal(err)
	}
	v.Count++
	if got := must(protobuf.Marshal(v)); !bytes.Equal(got, wire("1002 0a0161 1b08011c 120162")) {
		t.Errorf("got %x", got)
	}
	strict := protobuf.Config{}.WithRejectUnknownFields(true)
	for digits, target := range map[string]any{
		"1001 0a0161": &v, "0a021801": new(one[leaf]), "0a021802": new(one[time.Time]), "0a023801": new(one[any]),
		"0a021803": new(one[map[string]string]),
	} {
		if fault := decodeError(t, strict.Unmarshal(wire(digits), target)); fault.Offset != 2 {
			t.Errorf("%s: %v", digits, fault)
		}
		if err := protobuf.Unmarshal(wire(digits), target); err != nil {
			t.Errorf("%s: the setting has outlived its call: %v", digits, err)
		}
	}
}

func TestUnmarshalResetsAndMergeDoesNot(t *testing.T) {
	type record struct {
		Name   string         `proto:"1"`
		Leaves []leaf         `proto:"2"`
		Counts map[string]int `proto:"3"`
		Inner  *leaf          `proto:"4"`
		Local  int            `proto:"-"`
	}
	news := record{Leaves: []leaf{{Count: 2}}, Counts: map[string]int{"b": 2}, Inner: &leaf{Count: 3}}
	old := func() *record {
		spare := []leaf{{Count: 1}, {Name: "stale"}}
		return &record{"kept", spare[:1], map[string]int{"a": 1}, &leaf{Name: "x"}, 7}
	}
	data, reset, merged := must(protobuf.Marshal(news)), old(), old()
	before := *reset
	if err := protobuf.Unmarshal(data, reset); err != nil || !reflect.DeepEqual(*reset, news) || !reflect.DeepEqual(&before, old()) {
		t.Errorf("Unmarshal gave %+v, %v, and left the old parts as %+v", reset, err, before)
	}
	want := &record{"kept", []leaf{{Count: 1}, {Count: 2}}, map[string]int{"a": 1, "b": 2}, &leaf{Name: "x", Count: 3}, 7}
	if err := protobuf.Merge(data, merged); err != nil || !reflect.DeepEqual(merged, want) {
		t.Errorf("Merge gave %+v, %v", merged, err)
	}
	if err := protobuf.Unmarshal(append(data, 0xff), merged); err == nil || !reflect.DeepEqual(*merged, record{}) {
		t.Errorf("a failure left %+v, %v", merged, err)
	}
}

func TestRoots(t *testing.T) {
	v := one[*int]{new(1)} // an interface holds this in its data word
	for range 2 {          // the second time, the types are known
		for _, root := range []any{v, &v, new(&v), one[int]{1}, &one[int]{1}, new(&one[int]{1}), must(brisk.NewMask[any]("*")).Apply(v)} {
			if got, err := protobuf.Append([]byte{0xee}, root); err != nil || !bytes.Equal(got, wire("ee 0801")) {
				t.Errorf("%T: got %x, %v", root, got, err)
			}
		}
		for _, root := range []any{nil, (*leaf)(nil), new(*leaf), brisk.Masked{}, one[*int]{}} {
			if got, err := protobuf.Marshal(root); err != nil || len(got) != 0 {
				t.Errorf("%T: got %x, %v", root, got, err)
			}
		}
		for _, target := range []any{nil, v, (*leaf)(nil), new(brisk.Masked), new(any), new([]leaf), new(time.Time)} {
			wantError(t, protobuf.Unmarshal(nil, target), "protobuf: ", "struct")
		}
	}
	var p *leaf
	if err := protobuf.Unmarshal(wire("1001"), &p); err != nil || *p != (leaf{Count: 1}) {
		t.Errorf("got %v, %v", p, err)
	}
}
