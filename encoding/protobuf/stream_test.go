package protobuf_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

func TestStreamsOfAnySizeAndPace(t *testing.T) {
	var want []leaf
	for i, n := range []int{0, 1, 125, 126, 4090, 4096, 3, rounds(150_000), 0, 5000, 2} {
		want = append(want, leaf{Name: strings.Repeat("x", n), Count: int64(i)})
	}
	var stream bytes.Buffer
	if err := protobuf.WriteValues(&stream, slices.Values(want), protobuf.Config{}); err != nil {
		t.Fatal(err)
	}
	for i, pace := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader, func(r io.Reader) io.Reader { return r }} {
		var got []leaf
		for v, err := range protobuf.ReadValues[leaf](pace(bytes.NewReader(stream.Bytes())), protobuf.Config{}) {
			got = append(got, must(v, err))
		}
		if !slices.Equal(got, want) {
			t.Errorf("reader %d: got %d other messages", i, len(got))
		}
	}
}

var errBroken = errors.New("broken")

type idleReader struct{}

func (idleReader) Read([]byte) (int, error) { return 0, nil }

func TestHowAStreamEnds(t *testing.T) {
	tests := []struct {
		tail string // after one good message
		then io.Reader
		is   error
		text string
	}{
		{"", strings.NewReader(""), io.EOF, "EOF"},
		{"80", strings.NewReader(""), io.ErrUnexpectedEOF, "offset 3: a varint runs past"},
		{"0210", strings.NewReader(""), io.ErrUnexpectedEOF, "offset 3: a length of 2 bytes"},
		{"0210", iotest.ErrReader(errBroken), errBroken, "broken"},
		{"", idleReader{}, io.ErrNoProgress, "Read"},
		{"80808080808080808080", iotest.ErrReader(errBroken), nil, "offset 3: a varint has more than 64 bits"},
		{"0b", iotest.ErrReader(errBroken), nil, "offset 3: input exceeds the limit MaxBytes of 10"},
	}
	for _, test := range tests {
		d := protobuf.Config{}.WithLimits(brisk.Limits{MaxBytes: 10}).NewDecoder(io.MultiReader(bytes.NewReader(wire("021001"+test.tail)), test.then))
		var v leaf
		wantError(t, d.Decode(v), "pointer") // which uses up nothing
		if err := d.Decode(&v); err != nil || v.Count != 1 || d.InputOffset() != 3 {
			t.Fatalf("%s: got %v, %v", test.tail, v, err)
		}
		if rest := must(io.ReadAll(d.Buffered())); !bytes.Equal(rest, wire(test.tail)) {
			t.Errorf("%s: %x is buffered", test.tail, rest)
		}
		for range 2 {
			err := d.Decode(&v)
			if wantError(t, err, test.text); test.is != nil && !errors.Is(err, test.is) {
				t.Errorf("%s: got %v; want %v", test.tail, err, test.is)
			}
		}
	}
}

func TestReadingGoesOnAfterABadMessage(t *testing.T) {
	var got []any
	for v, err := range protobuf.ReadValues[*leaf](bytes.NewReader(wire("021001 0110 021003 05")), protobuf.Config{}) {
		if err != nil {
			got = append(got, decodeError(t, err).Offset, errors.Is(err, io.ErrUnexpectedEOF), v == nil)
		} else {
			got = append(got, *v)
		}
	}
	if want := []any{leaf{Count: 1}, int64(5), false, true, leaf{Count: 3}, int64(8), true, true}; !slices.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
	wantError(t, protobuf.NewDecoder(bytes.NewReader(wire("0110 00"))).Decode(new(leaf)), "past the end of its message")
	for _, err := range protobuf.ReadValues[int](bytes.NewReader(wire("0000")), protobuf.Config{}) {
		wantError(t, err, "not a message")
	}
}

type limitedWriter struct {
	bytes.Buffer
	writes int // that succeed
	err    error
}

func (w *limitedWriter) Write(b []byte) (int, error) {
	if w.writes--; w.writes < 0 {
		return 0, w.err
	}
	return w.Buffer.Write(b)
}

func TestEncoderErrors(t *testing.T) {
	for failure, want := range map[error]error{errBroken: errBroken, nil: io.ErrShortWrite} {
		w := &limitedWriter{writes: 1, err: failure}
		e := protobuf.NewEncoder(w)
		wantError(t, e.Encode(leaf{Name: "\xff"}), "UTF-8")
		got := []error{e.Encode(leaf{Count: 1}), e.Encode(leaf{}), e.Encode(leaf{})}
		if !slices.Equal(got, []error{nil, want, want}) || !bytes.Equal(w.Bytes(), wire("021001")) || w.writes != -1 {
			t.Errorf("got %v, %x", got, w.Bytes())
		}
	}
	var out bytes.Buffer
	err := protobuf.WriteValues(&out, slices.Values([]any{leaf{Count: 1}, 2, leaf{}}), protobuf.Config{})
	if wantError(t, err, "not a message"); !bytes.Equal(out.Bytes(), wire("021001")) {
		t.Errorf("got %x", out.Bytes())
	}
}
