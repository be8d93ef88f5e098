package protobuf_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

// golden returns the value of the files in testdata. They stand for stored data, and never change.
func golden() *prototest.All {
	moment, apple := time.Date(2024, 2, 29, 12, 30, 15, 250, time.UTC), leaf{Name: "apple", Count: 3}
	return &prototest.All{
		Scalars: scalars{
			Bool: true, Int32: -32, Int64: math.MinInt64, Uint32: math.MaxUint32, Uint64: math.MaxUint64, Sint32: -300, Sint64: math.MaxInt64,
			Fixed32: 32, Fixed64: 64, Sfixed32: -32, Sfixed64: -64, Float: 0.25, Double: math.Pi, String: "Zürich 語", Bytes: []byte{0, 0xff}, Color: prototest.Infrared,
		},
		Narrow: &prototest.Narrow{
			Int8: -128, Int16: -300, Uint8: 255, Uint16: 65535, Sfixed8: -1, Int: -1, Uint: 1 << 31, Sint: -2, Sfixed: -3, Level: prototest.High, ID: [4]byte{1, 2, 3, 4},
			Int16s: []int16{-1, 1}, Fixed16s: []uint16{7}, Levels: []prototest.Level{0, -5}, Ints: []int{-1}, IDs: [][4]byte{{}, {9}},
		},
		Presence: &prototest.Presence{
			Bool: new(false), Int32: new(int32), Double: new(0.0), String: new(""), Bytes: &[]byte{}, Int8: new(int8(1)), Sint64: brisk.Some[int64](0),
			Name: brisk.Some("n"), Leaf: brisk.Some(leaf{}), Time: brisk.Some(moment), Float: brisk.Some[float32](0), Duration: new(time.Duration),
		},
		Lists: &lists{
			Bools: []bool{true, false}, Int32s: []int32{-1, 300}, Int64s: []int64{1 << 40}, Uint32s: []uint32{0}, Sint32s: []int32{-1}, Sint64s: []int64{-1 << 40},
			Fixed64s: []uint64{1, 2}, Floats: []float32{1.5}, Colors: []prototest.Color{prototest.Red, 99}, Loose: []int64{0, 1}, Doubles: []float64{0, 2},
			Flags: []bool{false}, Strings: []string{"", "s"}, Blobs: [][]byte{{}, {1}}, Leaves: []leaf{{}, apple}, Pointers: []*leaf{&apple},
		},
		Maps: &prototest.Maps{
			Strings: map[string]string{"": "", "k": "v"}, Counts: map[string]int64{"a": -1}, Leaves: map[int32]leaf{-1: apple, 1: {}},
			Pointers: map[uint64]*leaf{1 << 63: &apple, 1: {}}, Blobs: map[bool][]byte{false: {1}, true: {}}, Colors: map[int16]prototest.Color{-2: prototest.Green},
			Times: map[string]time.Time{"t": moment}, Floats: map[int64]float32{0: 0}, Far: map[string]string{"f": "g"},
		},
		Known: &prototest.Known{
			Time: moment, Deadline: new(time.Time), Duration: -1500 * time.Millisecond, Times: []time.Time{time.Unix(0, 0).UTC()}, Durations: []time.Duration{0, math.MaxInt64},
			Value: map[string]any{"list": []any{nil, 1.5, "s", true, map[string]any{}}}, Values: []any{nil}, Object: map[string]any{"a": false, "b": nil},
		},
		Choice: &choice{Label: "l", Leaf: &apple},
		Tree:   &tree{Name: "root", Next: &tree{}, Children: []tree{{Name: "child"}}, Named: map[string]tree{"n": {Name: "named"}}},
		Stamp:  prototest.Stamp{Author: "someone"},
		Far:    1, Last: "last", Unknown: wire("4801"),
	}
}

func TestGoldenMessage(t *testing.T) {
	stored := must(os.ReadFile("testdata/all.binpb"))
	var got prototest.All
	if err := protobuf.Unmarshal(stored, &got); err != nil || prototest.Diff(&got, golden()) != "" {
		t.Errorf("the stored message reads otherwise: %v %s", err, prototest.Diff(&got, golden()))
	}
	if data := must(sorted.Marshal(golden())); !bytes.Equal(data, stored) {
		t.Errorf("the value is written otherwise: %x", data)
	}
}

func TestGoldenStream(t *testing.T) {
	stored, want := must(os.ReadFile("testdata/stream.binpb")), []*prototest.All{golden(), {}, {Far: 2}}
	var got []*prototest.All
	for v, err := range protobuf.ReadValues[*prototest.All](bytes.NewReader(stored), protobuf.Config{}) {
		got = append(got, must(v, err))
	}
	if d := prototest.Diff(got, want); d != "" {
		t.Errorf("the stored stream reads otherwise: %s", d)
	}
	var out bytes.Buffer
	if err := protobuf.WriteValues(&out, slices.Values(want), sorted); err != nil || !bytes.Equal(out.Bytes(), stored) {
		t.Errorf("the values are written otherwise: %x, %v", out.Bytes(), err)
	}
}

func TestEveryTruncationOfAFieldIsAnError(t *testing.T) {
	data := must(protobuf.Marshal(one[*prototest.All]{golden()}))
	for n := 1; n < len(data); n++ {
		wantError(t, protobuf.Unmarshal(data[:n:n], new(one[*prototest.All])), "past the end of the input")
		checkInput(t, data[len(data)-n:])
	}
}
