package protocodec

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

// edges returns the first and the last n bytes of guarded.
func edges(guarded []byte, n int) [2][]byte { return [2][]byte{guarded[:n], guarded[len(guarded)-n:]} }

// lengths lie about the bounds at which the assembly changes its way.
var lengths = []int{1, 2, 3, 7, 8, 9, 30, 31, 32, 33, 34, 63, 64, 65, 127, 128, 511, 512, 513}

// texts has a field for each way in which the assembly reaches a string. The longest tag is written first.
type texts struct {
	Plain    string                 `proto:"1"`
	Bytes    []byte                 `proto:"2"`
	Pointer  *string                `proto:"3"`
	Number   int64                  `proto:"4"`
	Optional brisk.Optional[string] `proto:"536870911"`
}

func textsOf(b []byte) *texts {
	s := mem.AsString(b)
	return &texts{s, b, &s, 1 << 55, brisk.Some(s)}
}

func marshal(t *testing.T, v any) []byte {
	t.Helper()
	data, err := Marshal(v, true)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEncodingReadsNoOtherPage(t *testing.T) {
	page := guardtest.Bytes(t, 1024)
	for _, n := range lengths {
		for _, letter := range []string{"a", "é", "世"} {
			text := []byte(strings.Repeat("a", n%len(letter)) + strings.Repeat(letter, n/len(letter)))
			for _, place := range edges(page, n) {
				copy(place, text)
				var got texts
				if err := Unmarshal(marshal(t, textsOf(place)), &got, nil, false); err != nil || !reflect.DeepEqual(&got, textsOf(text)) {
					t.Fatalf("%q: got %v, %v", text, got, err)
				}
			}
		}
	}
}

func TestNumbersAreReadAtTheirOwnSize(t *testing.T) {
	page := guardtest.Bytes(t, 1024)
	for _, v := range []any{true, int32(-1), uint32(300), float32(1), int64(300), 1.0, brisk.Some(true)} {
		value := reflect.ValueOf(v)
		typ := reflect.StructOf([]reflect.StructField{{Name: "V", Type: value.Type(), Tag: `proto:"1"`}})
		for _, place := range edges(page, int(typ.Size())) {
			guarded, plain := reflect.NewAt(typ, mem.BytesData(place)), reflect.New(typ)
			guarded.Elem().Field(0).Set(value)
			plain.Elem().Field(0).Set(value)
			if got, want := marshal(t, guarded.Interface()), marshal(t, plain.Interface()); !bytes.Equal(got, want) {
				t.Errorf("%T: got %x; want %x", v, got, want)
			}
		}
	}
}

func TestAssemblyWritesWithinItsSlack(t *testing.T) {
	if !simd.AVX2() {
		t.Skip("no assembly")
	}
	const most = 4 * 540
	page, steps := guardtest.Bytes(t, most+slack+1), rootOf(texts{}).message.steps
	for _, n := range lengths {
		v := textsOf(bytes.Repeat([]byte{'a'}, n))
		want := marshal(t, v)
		for room := -8; room <= len(want); room++ {
			for _, place := range edges(page[:len(page)-1], slack+room) {
				end := unsafe.Add(mem.BytesData(place), len(place))
				mem.Store8(end, 0, 0xee)
				written, _ := stepsVector(end, unsafe.Pointer(v), &steps[0], len(steps), room, nil, 0)
				if !bytes.HasSuffix(want, place[len(place)-written:]) || mem.Load8(end, 0) != 0xee {
					t.Fatalf("strings of %d bytes, room for %d: wrong output", n, room)
				}
			}
		}
	}
}

func TestDecodingReadsNoOtherPage(t *testing.T) {
	type message struct {
		Number int64             `proto:"1"`
		List   []int64           `proto:"2"`
		Texts  []string          `proto:"3"`
		Labels map[string]string `proto:"4"`
		Value  any               `proto:"5"`
		Time   time.Time         `proto:"6"`
		Floats []float32         `proto:"7"`
		Text   string            `proto:"20"`
	}
	page := guardtest.Bytes(t, 1024)
	for n := 1; n < 64; n += 3 {
		text, number := strings.Repeat("a", n), int64(1)<<n>>1
		for _, want := range []message{
			{Number: number}, {List: []int64{300, number}}, {Texts: []string{text, ""}}, {Labels: map[string]string{text: "", "z": text}},
			{Value: map[string]any{text: []any{1.0, text, true}}}, {Time: time.Unix(int64(n), 1).UTC()}, {Floats: []float32{1}}, {Text: text},
		} {
			data := marshal(t, &want)
			for size := range len(data) + 1 { // what is cut short may fail, but not fault
				for _, place := range edges(page, size) {
					copy(place, data)
					var got message
					if err := Unmarshal(place, &got, nil, false); size == len(data) && (err != nil || !reflect.DeepEqual(got, want)) {
						t.Fatalf("%x: got %v, %v", data, got, err)
					}
				}
			}
		}
	}
}

// A tree has each kind of step for which the assembly opens a frame, or loops.
type tree struct {
	Numbers  []int64  `proto:"1"`
	Texts    []string `proto:"2"`
	Inner    *tree    `proto:"3"`
	Children []*tree  `proto:"536870911"`
}

func TestAssemblyWritesListsWithinItsSlack(t *testing.T) {
	if !simd.AVX2() {
		t.Skip("no assembly")
	}
	v := &tree{Numbers: slices.Repeat([]int64{-1}, 30), Texts: slices.Repeat([]string{strings.Repeat("a", 32), ""}, 8)}
	for range 12 {
		v = &tree{Children: []*tree{{}, {Inner: v}, {}}}
	}
	want, steps := marshal(t, v), rootOf(v).message.steps
	page := guardtest.Bytes(t, len(want)+slack)
	for room := range len(want) {
		place := page[:slack+room]
		end := unsafe.Add(mem.BytesData(place), len(place))
		e := &encoder{origin: uintptr(end)}
		written, _ := stepsVector(end, unsafe.Pointer(v), &steps[0], len(steps), room, e, 0)
		if !bytes.HasSuffix(want, place[len(place)-written:]) {
			t.Fatalf("room for %d: wrong output", room)
		}
	}
}
