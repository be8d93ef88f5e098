package msgpack_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

func TestStreamsRoundTrip(t *testing.T) {
	var want [][]string
	for _, n := range []int{0, 1, 500, 3, 3000, 1, 40, int(seeds()) * 300, 2, 2, 700} {
		want = append(want, []string{strings.Repeat("x", n), fmt.Sprint(n)})
	}
	var stream bytes.Buffer
	if err := msgpack.WriteValues(&stream, slices.Values(want), sorted); err != nil {
		t.Fatal(err)
	}
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
		var got [][]string
		for v, err := range msgpack.ReadValues[[]string](wrap(bytes.NewReader(stream.Bytes())), sorted) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, v)
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %d values, which differ from the %d written", len(got), len(want))
		}
	}
}

// A script is a reader that returns one of its steps in each call: bytes in the notation of wire, or an error.
type script []any

func (s *script) Read(p []byte) (int, error) {
	step := (*s)[0] // a read too many panics
	*s = (*s)[1:]
	if err, ok := step.(error); ok {
		return 0, err
	}
	return copy(p, wire(step.(string))), nil
}

func TestDecoderGoesOnWhereItCan(t *testing.T) {
	d := msgpack.NewDecoder(&script{"01 'x' cd", errRefused, "", "01", "00 02", io.EOF, "03 91c1"})
	for _, want := range []string{
		"1 <nil> 1", "0 msgpack: at offset 1: expected an integer, found a string 3", "0 refused by ownForm 3", "256 <nil> 6", "2 <nil> 7", "0 EOF 7", "3 <nil> 8",
		`0 msgpack: at offset 9, in "/0": invalid byte 0xc1 8`, `0 msgpack: at offset 9, in "/0": invalid byte 0xc1 8`,
	} {
		wantError(t, d.Decode(nil), "not a pointer")
		var v int
		err := d.Decode(&v)
		if got := fmt.Sprintf("%v %v %v", v, err, d.InputOffset()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if rest, _ := io.ReadAll(d.Buffered()); !bytes.Equal(rest, wire("91c1")) {
		t.Errorf("% x is buffered", rest)
	}
}

func TestDecoderGivesUp(t *testing.T) {
	stalled := script(slices.Repeat([]any{""}, 100))
	if err := msgpack.NewDecoder(&stalled).Decode(new(any)); err != io.ErrNoProgress {
		t.Errorf("got %v", err)
	}
	wantError(t, sorted.WithLimits(brisk.Limits{MaxBytes: 1000}).NewDecoder(&script{"c640000000"}).Decode(new(any)), "MaxBytes")
	var got []string
	for v, err := range msgpack.ReadValues[[]int](&script{"9101 9202c3 9103 92", io.EOF}, sorted) {
		got = append(got, fmt.Sprint(v, err != nil))
	}
	if want := []string{"[1] false", "[] true", "[3] false", "[] true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadValuesLosesNothingToABreak(t *testing.T) {
	values := msgpack.ReadValues[int](&script{"01 02 03", io.EOF}, sorted)
	var got []int
	for range 4 {
		for v, err := range values {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, v)
			break
		}
	}
	if !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestReadValuesEndsOnAnUnsupportedType(t *testing.T) {
	errs := 0
	for _, err := range msgpack.ReadValues[chan int](&script{"01 02 03", io.EOF}, sorted) {
		wantError(t, err, "unsupported")
		errs++
	}
	if errs != 1 {
		t.Errorf("got %d errors", errs)
	}
}

// A word fails with io.EOF on an empty payload.
type word uint32

func (w *word) UnmarshalBinary(b []byte) error {
	return binary.Read(bytes.NewReader(b), binary.BigEndian, w)
}

func TestAMethodCannotEndAStream(t *testing.T) {
	err := msgpack.NewDecoder(&script{"c400 01"}).Decode(new(word))
	if errors.Is(err, io.EOF) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestEncoderErrors(t *testing.T) {
	for result, want := range map[error]error{errRefused: errRefused, nil: io.ErrShortWrite} {
		writes := 0
		e := msgpack.NewEncoder(writerFunc(func([]byte) (int, error) { writes++; return 0, result }))
		wantError(t, e.Encode([]any{1, func() {}}), "unsupported")
		if first, second := e.Encode(1), e.Encode(2); first != want || !errors.Is(second, want) || writes != 1 {
			t.Errorf("got %v and %v in %d writes", first, second, writes)
		}
	}
}
