package msgpack_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for _, c := range []struct {
		target          any
		input           string
		offset          int64
		pointer, reason string
	}{
		{0, "", 0, "", "the data ends within a value"},
		{[]int{}, "92 01 cd01", 2, "/1", "the data ends within a value"},
		{0, "92 01 c1", 2, "/1", "invalid byte 0xc1"},
		{box[int]{}, "81 'other' 91 c1", 8, "/other/0", "invalid byte 0xc1"},
		{0, "01 01", 1, "", "more data follows the value"},
		{int8(0), "cc80", 0, "", "128 is not in the range from -128 to 127"},
		{box[uint16]{}, "81'V'ff", 3, "/V", "-1 is not in the range from 0 to 65535"},
		{[]int64{}, "91 cf8000000000000000", 1, "/0", "9223372036854775808 is not in the range from -9223372036854775808 to 9223372036854775807"},
		{box[int8]{}, "81'V'cfffffffffffffffff", 3, "/V", "18446744073709551615 is not in the range from -128 to 127"},
		{uint64(0), "cb43f0000000000000", 0, "", "18446744073709552000 is not in the range from 0 to 18446744073709551615"},
		{int8(0), "ca7f800000", 0, "", "+Inf is not in the range from -128 to 127"},
		{0, "ca3f000000", 0, "", "expected an integer, found 0.5"},
		{0, "ca7fc00000", 0, "", "expected an integer, found NaN"},
		{0.0, "cf0020000000000001", 0, "", "9007199254740993 has too many digits for a 64-bit float"},
		{float32(0), "d2feffffff", 0, "", "-16777217 has too many digits for a 32-bit float"},
		{float32(0), "cb4812000000000000", 0, "", "1.531270651144223e+39 is too large for a 32-bit float"},
		{json.Number(""), "ca7fc00000", 0, "", "not a number that JSON can hold"},
		{json.RawMessage{}, "'hello'", 0, "", "the string is not JSON text"},
		{json.RawMessage{}, "80", 0, "", "expected JSON text, found a map"},
		{map[string][]bool{}, "82 'a'90 'x/~' 92c301", 10, "/x~1~0/1", "expected a boolean, found an integer"},
		{map[int]string{}, "81 ff 90", 2, "/-1", "expected a string, found an array"},
		{map[string]string{}, "81 a0 01", 2, "/", "expected a string, found an integer"},
		{map[int]int{}, "81 '07' 01", 1, "/07", "expected an integer, found a string"},
		{map[int8]int{}, "81 '300' 01", 1, "/300", "300 is not in the range from -128 to 127"},
		{map[int]int{}, "91 01", 0, "", "expected a map, found an array"},
		{time.Time{}, "ce6553f100", 0, "", `expected a timestamp, found a number, whose unit needs a tag such as brisk:"unix"`},
		{time.Time{}, "d700 0000018b 00000001", 0, "", "the extension of type 0 may be a time from Fluent or one from notepack; decode it as a msgpack.Extension"},
		{map[string]any{}, "81 c3 a0", 1, "/?", "expected a string, found a boolean"},
		{box[*string]{}, "81'V'01", 3, "/V", "expected a string, found an integer"},
		{box[int]{}, "81 01 01", 1, "/1", "expected the name of a field, found an integer"},
		{box[int]{}, "'V'", 0, "", "expected a map, found a string"},
		{box[any]{}, "81'V' 81 90 01", 4, "/V/?", "a map can't have an array like this as a key"},
		{map[[1]any]int{}, "81 9180 01", 1, "/?", "a map can't have an array like this as a key"},
		{[2]int{}, "93010203", 0, "", "expected 2 elements, found 3"},
		{[2]byte{}, "c40101", 0, "", "expected 2 bytes, found 1"},
		{time.Time{}, "d7ffffffffff00000000", 0, "", "invalid timestamp"},
		{[]any{}, "91 c70cff000000007fffffffffffffff", 1, "/0", "the timestamp is too far in the future"},
		{time.Time{}, "d5ff0000", 0, "", "invalid timestamp"},
		{time.Time{}, "d60100000000", 0, "", "expected a timestamp, found an extension of type 1"},
		{time.Time{}, "'today'", 0, "", "the string is not a time in the form of RFC 3339"},
		{color{}, "d5080102", 0, "", "expected an extension of type 7, found one of type 8"},
		{color{}, "c4020102", 0, "", "expected an extension, found binary data"},
		{msgpack.Extension{}, "01", 0, "", "invalid value"},
		{day{}, "01", 0, "", "expected a string or binary data, found an integer"},
	} {
		_, err := decode(t, sorted, wire(c.input), reflect.TypeOf(c.target))
		e, ok := errors.AsType[*msgpack.DecodeError](err)
		if !ok || e.Offset != c.offset || e.Pointer != c.pointer || e.Reason != c.reason {
			t.Errorf("%s into %T: got %v; want offset %d, %q, %s", c.input, c.target, err, c.offset, c.pointer, c.reason)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := marshal(t, sorted, sample())
	for n := 0; n < len(data); n += 1 + len(data)/int(seeds()) {
		for _, target := range []any{new(everything), new(any), new(struct{})} {
			if err := msgpack.Unmarshal(data[:n:n], target); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("%d bytes into %T: %v", n, target, err)
			}
		}
	}
}

func TestTruncatedInputGetsNothingOfAnotherMessage(t *testing.T) {
	var first, second box[int64]
	if err := msgpack.Unmarshal(wire("81'V'cf1122334455667788"), &first); err != nil {
		t.Fatal(err)
	}
	if err := msgpack.Unmarshal(wire("81'V'cf"), &second); err == nil || second.V != 0 {
		t.Errorf("got %x, %v", second.V, err)
	}
}

type tree struct {
	Kids []tree
	Load [64]int64
}

func TestFalseClaimsCostLittle(t *testing.T) {
	const slop = 1 << 20 // for the pools, which may be empty
	junk := bytes.Repeat([]byte{0xc1}, 20000)
	inputs := [][]byte{
		wire("dd40000000"), wire("df40000000"), wire("db40000000"), wire("c640000000"), wire("c94000000001"), wire("ddffffffff"), wire("dbffffffff"),
		append(wire("dc4e20"), junk...), append(wire("de2710"), junk...),
		bytes.Repeat(wire("dc1000 91"), 2000), // each level claims what is left
	}
	for _, input := range inputs {
		for _, target := range []any{new(any), new([]tree), new(map[int]tree), new(map[string]string), new(string), new([]byte), new(tree)} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			errs := []error{msgpack.Unmarshal(input, target), msgpack.NewDecoder(bytes.NewReader(input)).Decode(target)}
			runtime.ReadMemStats(&after)
			if _, ok := errs[0].(*msgpack.DecodeError); !ok || !reflect.DeepEqual(errs[0], errs[1]) {
				t.Errorf("% .8x into %T: got %.200v", input, target, errs)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > slop+100*uint64(len(input)) {
				t.Errorf("% .8x into %T: %d bytes cost %d", input, target, len(input), used)
			}
		}
		if testing.Short() {
			break
		}
	}
}

func TestLargeElementsFromLittleInput(t *testing.T) {
	input := append(append(wire("dc03e8"), bytes.Repeat([]byte{0x80}, 999)...), wire("9190")...)
	var got []tree
	if err := msgpack.Unmarshal(input, &got); err != nil || len(got) != 1000 || got[998].Kids != nil || got[999].Kids == nil {
		t.Errorf("got %d elements, %v", len(got), err)
	}
}

func TestLimits(t *testing.T) {
	input := wire("82 'V' 92 90 9101 'skipped' 81 01 02") // 18 bytes, 3 levels and 6 elements
	for _, c := range []struct {
		enough, tight brisk.Limits
		want          brisk.LimitError
	}{
		{brisk.Limits{MaxBytes: 18}, brisk.Limits{MaxBytes: 17}, brisk.LimitError{Limit: "MaxBytes", Max: 17}},
		{brisk.Limits{MaxDepth: 3}, brisk.Limits{MaxDepth: 2}, brisk.LimitError{Limit: "MaxDepth", Max: 2}},
		{brisk.Limits{MaxElements: 6}, brisk.Limits{MaxElements: 5}, brisk.LimitError{Limit: "MaxElements", Max: 5}},
	} {
		for _, target := range []any{new(any), new(box[[][]int]), new(struct{}), new(msgpack.RawMessage), new(map[string]msgpack.RawMessage)} {
			enough, tight := sorted.WithLimits(c.enough), sorted.WithLimits(c.tight)
			twice := enough.NewDecoder(bytes.NewReader(bytes.Repeat(input, 2)))
			if err := errors.Join(enough.Unmarshal(input, target), twice.Decode(target), twice.Decode(target)); err != nil {
				t.Errorf("%+v, %T: %v", c.enough, target, err)
			}
			for _, err := range []error{tight.Unmarshal(input, target), tight.NewDecoder(bytes.NewReader(input)).Decode(target)} {
				if got, ok := errors.AsType[*brisk.LimitError](err); !ok || *got != c.want {
					t.Errorf("%+v, %T: got %v", c.tight, target, err)
				}
			}
		}
	}
	type nest []nest
	err := sorted.WithLimits(brisk.Limits{MaxDepth: 1 << 30}).Unmarshal(bytes.Repeat([]byte{0x91}, 1<<15), new(nest))
	if wantError(t, err, "offset 10000", "MaxDepth of 10000"); len(err.Error()) > 400 {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
}
