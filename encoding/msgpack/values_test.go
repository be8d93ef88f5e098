package msgpack_test

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

type box[T any] struct{ V T }

func TestScalars(t *testing.T) {
	pairs := []pair{
		{false, "c2"}, {true, "c3"},
		{0, "00"}, {127, "7f"}, {128, "cc80"}, {255, "ccff"}, {256, "cd0100"}, {65535, "cdffff"}, {65536, "ce00010000"},
		{int64(math.MaxUint32), "ceffffffff"}, {int64(1 << 32), "cf0000000100000000"}, {int64(math.MaxInt64), "cf7fffffffffffffff"},
		{uint64(math.MaxUint64), "cfffffffffffffffff"}, {uint8(200), "ccc8"}, {uint16(1), "01"}, {uint32(300), "cd012c"}, {uintptr(7), "07"},
		{-1, "ff"}, {int8(-32), "e0"}, {-33, "d0df"}, {-128, "d080"}, {int16(-129), "d1ff7f"}, {-32768, "d18000"}, {-32769, "d2ffff7fff"},
		{int32(math.MinInt32), "d280000000"}, {int64(math.MinInt32 - 1), "d3ffffffff7fffffff"}, {int64(math.MinInt64), "d38000000000000000"},
		{float32(0.5), "ca3f000000"}, {1.0, "cb3ff0000000000000"}, {math.Inf(-1), "cbfff0000000000000"}, {time.Second, "ce3b9aca00"},
		{"", "a0"}, {"é", "'é'"}, {"\xff", "a1ff"},
		{[]byte(nil), "c0"}, {[]byte{}, "c400"}, {[]byte{1}, "c40101"}, {[2]byte{1, 2}, "c4020102"},
		{[]int(nil), "c0"}, {[]int{}, "90"}, {[2]int{1, -1}, "9201ff"}, {[]struct{}{{}, {}}, "928080"},
		{map[string]string(nil), "c0"}, {map[string]string{}, "80"}, {map[string]any{}, "80"}, {map[int]bool(nil), "c0"}, {map[int]bool{}, "80"},
		{(*int)(nil), "c0"}, {new(new("a")), "'a'"}, {new(""), "a0"}, {new(1.0), "cb3ff0000000000000"},
		{time.Unix(1, 0).UTC(), "d6ff00000001"}, {time.Unix(1, 1).UTC(), "d7ff0000000400000001"},
		{time.Unix(1<<32, 0).UTC(), "d7ff0000000100000000"}, {time.Unix(-1, 1).UTC(), "c70cff00000001ffffffffffffffff"},
		{time.Time{}, "c70cff00000000fffffff1886e0900"}, {new(time.Unix(1, 0).UTC()), "d6ff00000001"},
		{json.RawMessage(`{}`), "c4027b7d"}, {json.RawMessage(nil), "c0"},
		{json.Number("-5"), "fb"}, {json.Number("18446744073709551615"), "cfffffffffffffffff"}, {json.Number("0.1"), "cb3fb999999999999a"},
		{json.Number("18446744073709551616"), "'18446744073709551616'"}, {json.Number("0.10000000000000000001"), "'0.10000000000000000001'"},
		{json.Number("1e400"), "'1e400'"}, {json.Number("1e-400"), "'1e-400'"},
		{msgpack.RawMessage{0x91, 1}, "9101"}, {msgpack.Extension{Type: -5, Data: []byte{1, 2, 3}}, "c703fb010203"},
		{brisk.Some(5), "05"}, {brisk.Null[[]int](), "c0"},
	}
	checkBothWays(t, msgpack.Config{}, pairs)
	for _, p := range pairs { // fields and elements have short cuts of their own
		typ := reflect.TypeOf(p.value)
		field := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: typ}})).Elem()
		field.Field(0).Set(reflect.ValueOf(p.value))
		checkBothWays(t, msgpack.Config{}, []pair{{field.Interface(), "81'V'" + p.bytes}})
		if typ.Kind() != reflect.Uint8 {
			list := reflect.Append(reflect.Zero(reflect.SliceOf(typ)), field.Field(0), field.Field(0))
			checkBothWays(t, msgpack.Config{}, []pair{{list.Interface(), "92" + p.bytes + p.bytes}})
		}
	}
	checkEncoding(t, sorted, []pair{
		{time.Unix(1, 0).In(time.FixedZone("", 3600)), "d6ff00000001"}, {msgpack.RawMessage{}, "c0"}, {brisk.Null[int](), "c0"},
		{json.Number(""), "00"}, {json.Number("1.50e2"), "cb4062c00000000000"},
	})
}

func TestLengthsTakeTheShortestHeader(t *testing.T) {
	members := func(n int) any {
		m := map[int32]bool{}
		for i := range int32(n) {
			m[i] = true
		}
		return m
	}
	for _, c := range []struct {
		build   func(n int) any
		headers map[int]string
	}{
		{func(n int) any { return box[string]{strings.Repeat("x", n)} }, map[int]string{
			31: "81'V'bf", 32: "81'V'd920", 255: "81'V'd9ff", 256: "81'V'da0100", 65535: "81'V'daffff", 65536: "81'V'db00010000"}},
		{func(n int) any { return make([]byte, n) }, map[int]string{255: "c4ff", 256: "c50100", 65535: "c5ffff", 65536: "c600010000"}},
		{func(n int) any { return make([]int8, n) }, map[int]string{15: "9f", 16: "dc0010", 65535: "dcffff", 65536: "dd00010000"}},
		{members, map[int]string{15: "8f", 16: "de0010", 65536: "df00010000"}},
		{func(n int) any { return msgpack.Extension{Type: 1, Data: make([]byte, n)} }, map[int]string{
			0: "c70001", 1: "d401", 2: "d501", 4: "d601", 8: "d701", 16: "d801", 32: "c72001", 256: "c8010001", 65536: "c90001000001"}},
	} {
		for n, header := range c.headers {
			if n > 256 && testing.Short() {
				continue
			}
			want := c.build(n)
			data := marshal(t, msgpack.Config{}, want)
			got, err := decode(t, sorted, data, reflect.TypeOf(want))
			if !bytes.HasPrefix(data, wire(header)) || err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%T of %d: starts with % .8x, want %s; decoding: %v", want, n, data, header, err)
			}
		}
	}
}

func TestOtherFormsDecode(t *testing.T) {
	checkDecoding(t, sorted, []pair{
		{int8(-1), "d3ffffffffffffffff"}, {uint8(255), "d100ff"}, {3, "cb4008000000000000"}, {-3, "cac0400000"},
		{uint64(1 << 63), "cb43e0000000000000"}, {int64(math.MinInt64), "cbc3e0000000000000"},
		{-2.0, "fe"}, {float64(1 << 63), "cf8000000000000000"}, {0.5, "ca3f000000"}, {float32(0.1), "cb3fb999999999999a"},
		{float32(math.Inf(1)), "cb7ff0000000000000"}, {float32(math.MaxFloat32), "cb47efffffe54daff8"},
		{"a", "c40161"}, {"a", "db0000000161"}, {[]byte("a"), "'a'"}, {[]byte{1, 200}, "9201ccc8"}, {[1]byte{'a'}, "'a'"}, {[1]byte{7}, "9107"},
		{time.Unix(0, 0).UTC(), "'1970-01-01T01:00:00+01:00'"}, {time.Unix(1, 0).UTC(), "c704ff00000001"},
		{json.RawMessage(`[1]`), "'[1]'"}, {json.Number("1e+21"), "cb444b1ae4d6e2ef50"},
		{0, "c0"}, {"", "c0"}, {time.Time{}, "c0"}, {box[int]{}, "c0"}, {[1]int{}, "c0"}, {msgpack.RawMessage{0xc0}, "c0"},
		{map[string]string{"": "", "a": "b"}, "82 c0c0 c40161 d90162"}, {map[string]any{"": true, "a": nil}, "82 c0c3 'a'c0"},
		{map[string]int{"a": 2}, "82'a'01'a'02"},
	})
}

func TestInterfacesGetPredictableTypes(t *testing.T) {
	for _, p := range []pair{
		{int64(1), "01"}, {int64(1), "cc01"}, {int64(1), "cf0000000000000001"}, {int64(1), "d001"}, {int64(-1), "ff"},
		{int64(math.MaxUint32), "ceffffffff"}, {uint64(1 << 63), "cf8000000000000000"}, {0.5, "ca3f000000"},
		{nil, "c0"}, {"a", "d90161"}, {[]byte{}, "c400"}, {[]any{}, "90"}, {map[string]any{}, "80"},
		{time.Unix(1, 0).UTC(), "d6ff00000001"}, {msgpack.Extension{Type: 3, Data: []byte{9}}, "d40309"},
		{map[string]any{"a": []any{true}}, "81 c40161 91c3"},
		{map[any]any{"a": nil, int64(1): "b", nil: false, 0.5: true, "c": nil}, "85 'a'c0 cc01'b' c0c2 ca3f000000c3 c40163c0"},
	} {
		if got, err := decode(t, sorted, wire(p.bytes), reflect.TypeFor[any]()); err != nil || !reflect.DeepEqual(got, p.value) {
			t.Errorf("%s: got %#v, %v; want %#v", p.bytes, got, err, p.value)
		}
	}
}

func TestSortedKeys(t *testing.T) {
	checkBothWays(t, sorted, []pair{
		{map[string]int{"b": 1, "aa": 2, "": 3, "longer than 8 b": 4, "longer than 8 a": 5}, "85 a003 'aa'02 'b'01 'longer than 8 a'05 'longer than 8 b'04"},
		{map[string]any{"b": map[string]any{"y": nil, "x": nil}, "a": nil}, "82 'a'c0 'b' 82'x'c0'y'c0"},
		{map[string]string{"b": "", "a": ""}, "82 'a'a0 'b'a0"},
		{map[int16]bool{1: true, -1: true, -200: true, 300: true}, "84 d1ff38c3 ffc3 01c3 cd012cc3"},
		{map[uint64]bool{1 << 63: true, 2: true}, "82 02c3 cf8000000000000000c3"},
		{map[any]int{true: 1, "a": 2, int64(7): 3}, "83 0703 'a'02 c301"},
		{map[[2]int]int{{2, 1}: 1, {1, 2}: 2}, "82 92010202 92020101"},
	})
}

func TestDecodingOverAValue(t *testing.T) {
	type record struct {
		Kept, Zeroed int
		List         []box[int]
		Map          map[string]int
		Pointer      *box[int]
		Held         any
		Replaced     any
		Optional     brisk.Optional[string]
	}
	list, pointer, held := []box[int]{{1}, {2}, {3}}, &box[int]{1}, new(int8)
	got := record{1, 2, list, map[string]int{"a": 1}, pointer, held, 5, brisk.Some("x")}
	input := wire("87 'Zeroed'c0 'List'92 80 81'V'09 'Map'81'b'02 'Pointer'81'V'07 'Held'04 'Replaced''s' 'Optional'c0")
	want := record{1, 0, []box[int]{{0}, {9}}, map[string]int{"a": 1, "b": 2}, &box[int]{7}, new(int8(4)), "s", brisk.Null[string]()}
	if err := msgpack.Unmarshal(input, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if &got.List[0] != &list[0] || got.Pointer != pointer || got.Held != held {
		t.Error("the target's memory was not reused")
	}
}

func TestAppend(t *testing.T) {
	for range 2 {
		if got, err := msgpack.Append([]byte{9}, box[int]{1}); err != nil || !bytes.Equal(got, wire("09 81'V'01")) {
			t.Errorf("got % x, %v", got, err)
		}
	}
	if got, err := msgpack.Append([]byte{9}, []any{1, func() {}}); err == nil || !bytes.Equal(got, []byte{9}) {
		t.Errorf("got % x, %v", got, err)
	}
}
