package protobuf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

func TestBadInput(t *testing.T) {
	const gigabyte = "8080808004"
	tests := []struct {
		data            string
		target          any
		offset          int64
		pointer, reason string
	}{
		{"10", leaf{}, 1, "/count", "a varint runs past the end of the input"},
		{"1001 80", leaf{}, 2, "", "a varint runs past the end of the input"},
		{"0a0561", leaf{}, 1, "/name", "a length of 5 bytes runs past the end of the input"},
		{"0a" + gigabyte + "00", leaf{}, 1, "/name", "a length of 1073741824 bytes"},
		{"12" + gigabyte, lists{}, 1, "/Int32s", "a length of 1073741824 bytes"},
		{"1a ffffffffffffffffff01", leaf{}, 1, "", "a length of 18446744073709551615 bytes"},
		{"0a02 0a05 6161616161", one[leaf]{}, 3, "/v/name", "past the end of the message that holds it"},
		{"0a02 1080 0101010101010101", one[leaf]{}, 3, "/v/count", "past the end of the message that holds it"},
		{"69000000", scalars{}, 1, "/Double", "a number runs past"},
		{"10 8080808080808080808000", leaf{}, 1, "/count", "more than 64 bits"},
		{"10 ffffffffffffffffff02", leaf{}, 1, "/count", "more than 64 bits"},
		{"0a0b 01 ffffffffffffffffff7f", one[[]int64]{}, 3, "/v", "more than 64 bits"},
		{"0a02 0180", one[[]int64]{}, 3, "/v", "cut short"},
		{"0a05 0000000000", one[[]float32]{}, 6, "/v", "cut short"},
		{"0001", leaf{}, 0, "", "0 is not a valid field number"},
		{"8080808010 00", leaf{}, 0, "", "536870912 is not a valid field number"},
		{"1e", leaf{}, 0, "", "6 is not a valid wire type"},
		{"1c", leaf{}, 0, "", "the group 3 ends"},
		{"1b 24", leaf{}, 1, "", "the group 4 ends"},
		{"1b 1001", leaf{}, 0, "", "the group 3 runs past"},
		{"0a03 6162ff", leaf{}, 4, "/name", "not valid UTF-8"},
		{"0a00 0a04 0a02eda0", one[[]leaf]{}, 6, "/v/1/name", "not valid UTF-8"},
		{"0a07 0a022f7e 1201c3", one[map[string]string]{}, 8, "/v/~1~0", "not valid UTF-8"},
		{"0a07 0805 1203 0a01c3", one[map[int]leaf]{}, 8, "/v/5/name", "not valid UTF-8"},
		{"0a06 1201c3 0a016b", one[map[string]string]{}, 4, "/v/k", "not valid UTF-8"},
		{"0a07 0801 1201c3 0802", one[map[int]string]{}, 6, "/v/2", "not valid UTF-8"},
		{"0a03 1201c3", one[map[int]string]{}, 4, "/v/0", "not valid UTF-8"},
		{"0a06 0a01c3 12016b", one[map[string]string]{}, 4, "/v", "not valid UTF-8"},
		{"0a03 08ff01", one[map[int8]string]{}, 2, "/v", "from -128 to 127"},
		{"0a02 1205 1000", one[map[int]string]{}, 3, "/v", "past the end of the message that holds it"},
		{"0a04 0803 1205 1000", one[map[int]string]{}, 5, "/v/3", "past the end of the message that holds it"},
		{"0a07 1203 0a01c3 0880", one[map[int]leaf]{}, 6, "/v", "not valid UTF-8"},
		{"0a10 2a0e 0a0c 0a016b 1207 3205 0a03 1a01ff", one[any]{}, 17, "/v/k/0", "not valid UTF-8"},
		{"088001", one[int8]{}, 0, "/v", "from -128 to 127"},
		{"0a04 01808004", one[[]uint16]{}, 3, "/v", "from 0 to 65535"},
		{"0a0101", one[[2]byte]{}, 0, "/v", "found 1 bytes, where 2 are needed"},
		{"0a07 088083d1ffaf07", one[time.Time]{}, 2, "/v", "years 1 to 9999"},
		{"0a06 108094ebdc03", one[time.Time]{}, 2, "/v", "nanoseconds"},
		{"0a0d 0801 10ffffffffffffffffff01", one[time.Duration]{}, 2, "/v", "differ in sign"},
		{"0a0c 0884fa85ae22 1080b0cb9703", one[time.Duration]{}, 2, "/v", "292 years"},
		{"0a00", one[brisk.Masked]{}, 0, "/v", "only for output"},
	}
	for _, test := range tests {
		err := protobuf.Unmarshal(wire(test.data), fresh(test.target))
		got := decodeError(t, err)
		cutShort := strings.HasSuffix(got.Reason, "of the input")
		if got.Offset != test.offset || got.Pointer != test.pointer || !strings.Contains(got.Reason, test.reason) || errors.Is(err, io.ErrUnexpectedEOF) != cutShort {
			t.Errorf("%s: got %v; want %d, %q, %q", test.data, err, test.offset, test.pointer, test.reason)
		}
	}
}

// nested returns depth messages, each in the field with the given tag of the one before.
func nested(tag byte, depth int) []byte {
	var backward []byte
	for range depth - 1 {
		prefix := binary.AppendUvarint([]byte{tag}, uint64(len(backward)))
		slices.Reverse(prefix)
		backward = append(backward, prefix...)
	}
	slices.Reverse(backward)
	return backward
}

func TestLimits(t *testing.T) {
	groups := slices.Concat(bytes.Repeat([]byte{0x1b}, 4), bytes.Repeat([]byte{0x1c}, 4))
	depth, elements := brisk.LimitError{Limit: "MaxDepth", Max: 4}, brisk.LimitError{Limit: "MaxElements", Max: 3}
	encoded := func(v any) []byte { return must(protobuf.Marshal(v)) }
	tests := []struct {
		data   []byte
		target any
		want   brisk.LimitError // one more lets data pass
	}{
		{wire("0a0161"), leaf{}, brisk.LimitError{Limit: "MaxBytes", Max: 2}},
		{nested(0x12, 5), tree{}, depth},
		{nested(0x1a, 5), tree{}, depth},
		{groups, leaf{}, depth},
		{encoded(one[any]{[]any{map[string]any{"": []any{[]any{}}}}}), one[any]{}, depth},
		{wire("1202 0102 1202 0304"), lists{}, elements},
		{wire("6a00 7a00 6a00 1001"), lists{}, elements},
		{wire("6a00 6a00 6a00 6a00"), lists{}, elements},
		{wire("0a00 0a00 0a00 0a00"), one[map[int]int]{}, elements},
		{encoded(one[any]{[]any{1, map[string]any{"a": 1, "b": 2}}}), one[any]{}, elements},
	}
	for _, test := range tests {
		decode := func(most int) error {
			var limits brisk.Limits
			reflect.ValueOf(&limits).Elem().FieldByName(test.want.Limit).SetInt(int64(most))
			return protobuf.Config{}.WithLimits(limits).Unmarshal(test.data, fresh(test.target))
		}
		if got, ok := errors.AsType[*brisk.LimitError](decodeError(t, decode(test.want.Max))); !ok || *got != test.want {
			t.Errorf("%x: got %v; want %v", test.data, got, &test.want)
		}
		if err := decode(test.want.Max + 1); err != nil {
			t.Errorf("%x: %v", test.data, err)
		}
	}
}

func TestWhatIsDeepEnoughToWriteCanBeRead(t *testing.T) {
	if testing.Short() {
		t.Skip("grows the stack")
	}
	const most = 10000
	var v tree
	if err := protobuf.Unmarshal(nested(0x12, most), &v); err != nil {
		t.Fatal(err)
	}
	if got := must(protobuf.Marshal(&v)); !bytes.Equal(got, nested(0x12, most)) {
		t.Error("the deepest message changed")
	}
	_, err := protobuf.Marshal(tree{Next: &v})
	wantError(t, err, "more than 10000 deep")
	raised := protobuf.Config{}.WithLimits(brisk.Limits{MaxDepth: 2 * most})
	wantError(t, raised.Unmarshal(nested(0x12, most+1), &v), "MaxDepth of 10000", "offset")
	wantError(t, protobuf.Unmarshal(bytes.Repeat([]byte{0x2b}, 1<<20), &v), "MaxDepth of 10000", "offset 9999")
}

func TestCycles(t *testing.T) {
	ring := &tree{Name: strings.Repeat("x", 1<<16)}
	ring.Next = &tree{Next: &tree{Next: ring}}
	children, named, list, object, self := make([]tree, 1), map[string]tree{}, make([]any, 1), map[string]any{}, new(any)
	children[0].Children, named["a"], list[0], object["a"], *self = children, tree{Named: named}, list, object, self
	masked := new(one[brisk.Masked])
	masked.V = must(brisk.NewMask[any]("*")).Apply(masked)
	type items []any
	type node struct {
		Inner one[map[string]node] `proto:"1"`
	}
	typed, nodes := make(items, 1), map[string]node{}
	typed[0], nodes["a"] = typed, node{one[map[string]node]{nodes}}
	for i, v := range []any{ring, children[0], one[any]{list}, one[any]{object}, one[any]{self}, named["a"], nodes["a"], one[any]{typed}, masked} {
		for _, c := range []protobuf.Config{{}, sorted} {
			// The error of MaxDepth would mean that the cycle was written thousands of times.
			if _, err := c.Marshal(v); err == nil || !strings.HasSuffix(err.Error(), "is cyclic") {
				t.Errorf("%d: got %v", i, err)
			}
		}
	}
	leaves := map[string]tree{"a": {}}
	twice := tree{Named: leaves}
	for range 100 {
		twice = tree{Named: map[string]tree{"deep": twice, "leaves": {Named: leaves}}}
	}
	must(protobuf.Marshal(twice))
	shared := &tree{Name: "twice"}
	for range 100 {
		shared = &tree{Next: shared}
	}
	must(protobuf.Marshal(tree{Next: shared, Children: []tree{*shared, *shared}}))
}

func TestBadValues(t *testing.T) {
	type row struct {
		value         any
		field, reason string
	}
	tests := []row{
		{leaf{Name: "\xff"}, "Leaf.Name", "UTF-8"},
		{tree{Children: []tree{{Name: strings.Repeat("a", 100) + "\xc3"}}}, "Tree.Name", "UTF-8"},
		{lists{Strings: []string{"\xff"}}, "Lists.Strings", "UTF-8"},
		{prototest.Maps{Strings: map[string]string{"\xff": ""}}, "Maps.Strings", "UTF-8"},
		{prototest.Maps{Counts: map[string]int64{"\xff": 1}}, "Maps.Counts", "UTF-8"},
		{prototest.Known{Value: map[string]any{"": "\xff"}}, "Known.Value", "UTF-8"},
		{prototest.Known{Time: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, "Known.Time", "years 1 to 9999"},
		{prototest.Known{Value: int64(1<<53 + 1)}, "Known.Value", "would round"},
		{prototest.Known{Value: uint64(math.MaxUint64)}, "Known.Value", "would round"},
		{prototest.Known{Value: json.Number("9007199254740993")}, "Known.Value", "would round"},
		{prototest.Known{Value: json.Number("NaN")}, "Known.Value", "not a number"},
		{prototest.Known{Value: json.Number("0x1.8p1")}, "Known.Value", "not a number"},
		{prototest.Known{Value: json.Number("1e999")}, "Known.Value", "a float64 can hold"},
		{prototest.Known{Values: []any{leaf{}}}, "Known.Values", "not prototest.Leaf"},
		{prototest.Known{Object: map[string]any{"": map[int]int{}}}, "Known.Object", "not map[int]int"},
		{choice{Text: new(""), Inline: brisk.Some(leaf{})}, "Choice.Text", "together with prototest.Choice.Inline"},
		{struct {
			Big uint32 `proto:"1,enum"`
		}{1 << 31}, ".Big", "enum"},
		{struct {
			Big []int64 `proto:"1,enum"`
		}{[]int64{math.MinInt32 - 1}}, ".Big", "enum"},
	}
	for _, test := range slices.Repeat(tests, 2) {
		for _, c := range []protobuf.Config{{}, sorted} {
			got, err := c.Append([]byte("kept"), test.value)
			_, sizeErr := c.Size(test.value)
			wantError(t, err, test.field+": ", test.reason)
			if wantError(t, sizeErr, test.reason); string(got) != "kept" {
				t.Errorf("a failure changed dst to %q", got)
			}
		}
	}
}

type generated struct{ state int }

func (*generated) ProtoMessage() {}

func TestBadTypes(t *testing.T) {
	tests := []struct {
		field  any // a pointer to its type
		tag    string
		reason string
	}{
		{new(int), ``, "needs a number"},
		{new(int), `proto:"1"`, "the number 1 is taken by"},
		{new(int), `proto:"8"`, "the number 8 is reserved"},
		{new(int), `proto:"19000"`, "Protobuf reserves"},
		{new(int), `proto:"19999"`, "Protobuf reserves"},
		{new(int), `proto:"0"`, "not a field number"},
		{new(int), `proto:"536870912"`, "not a field number"},
		{new(int), `proto:""`, "not a field number"},
		{new(int), `proto:"2,omitempty"`, `unknown option "omitempty"`},
		{new(int), `proto:"2,fixed,zigzag"`, "follows another"},
		{new(int), `proto:"2" brisk:"unix"`, "bad brisk tag"},
		{new(int), `proto:"reserved=3"`, "named _"},
		{new(string), `proto:"unknown"`, "[]byte"},
		{new(uint), `proto:"2,zigzag"`, "signed"},
		{new(float64), `proto:"2,fixed"`, "needs an integer"},
		{new(time.Duration), `proto:"2,zigzag"`, "needs an integer"},
		{new([]string), `proto:"2,unpacked"`, "slice of numbers"},
		{new([]int), `proto:"2,key=fixed"`, "needs a map"},
		{new(int), `proto:"2,oneof=a"`, "pointer or a brisk.Optional"},
		{new(*int), `proto:"2,oneof=1a"`, "oneof takes a name"},
		{new(map[float64]int), `proto:"2"`, "key must be"},
		{new(map[leaf]int), `proto:"2"`, "key must be"},
		{new([][]int), `proto:"2"`, "wrap it in a struct"},
		{new(map[int][]int), `proto:"2"`, "wrap it in a struct"},
		{new(brisk.Optional[[]int]), `proto:"2"`, "wrap it in a struct"},
		{new([]brisk.Optional[int]), `proto:"2"`, "wrap it in a struct"},
		{new(**int), `proto:"2"`, "wrap it in a struct"},
		{new([]*int), `proto:"2"`, "drop the pointer"},
		{new([3]int), `proto:"2"`, "use a slice"},
		{new(error), `proto:"2"`, "use a oneof"},
		{new(complex64), `proto:"2"`, "no form"},
		{new(uintptr), `proto:"2"`, "no form"},
		{new(*strings.Builder), `proto:"2"`, "only unexported fields"},
		{new([]*generated), `proto:"2"`, "google.golang.org/protobuf"},
	}
	for _, test := range tests {
		v := reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "First", Type: reflect.TypeFor[int](), Tag: `proto:"1"`},
			{Name: "Culprit", Type: reflect.TypeOf(test.field).Elem(), Tag: reflect.StructTag(test.tag)},
			{Name: "_", PkgPath: "test", Type: reflect.TypeFor[struct{}](), Tag: `proto:"reserved=5,7-9"`},
		})).Interface()
		_, err := protobuf.Marshal(v)
		for _, err := range []error{err, protobuf.Unmarshal(nil, v), protobuf.Prewarm(leaf{}, v)} {
			wantError(t, err, ".Culprit: ", test.reason)
		}
	}
}

func TestEveryBadFieldIsNamed(t *testing.T) {
	type inner struct{ Deep int }
	type outer struct {
		*prototest.Leaf
		time.Time
		prototest.Stamp
		Clash  int      `proto:"16"`
		hidden int      `proto:"2"`
		Inner  []inner  `proto:"3"`
		_      struct{} `proto:"reserved=9-7"`
	}
	wantError(t, protobuf.Prewarm((*outer)(nil), new(generated)), "outer.Leaf: an embedded pointer", "outer.Time: it needs a number",
		"outer.Clash: the number 16 is taken by prototest.Stamp.Author", "outer.hidden: ", "inner.Deep: ", "9-7 is empty", "generated by protoc")
}
