package binary_test

import (
	"bytes"
	std "encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/binary"
)

type header struct {
	Magic          uint16
	Version, Flags uint8
	Stream, Length uint32
}

type record struct {
	Header   header
	Valid    bool
	_        [3]byte
	Time     int64
	Position [2]float32
	Phase    complex128
	Name     [6]byte
	Counts   [17]int16
}

func checkCodec[T any](t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, order := range orders[:3] {
		codec, err := binary.NewCodec[T](order)
		size := codec.Size()
		if err != nil || size != std.Size(new(T)) {
			t.Fatalf("%T: size %d, %v", codec, size, err)
		}
		for range 50 {
			input := noise(r, nil, size+1)
			var want, decoded, read T
			_, _ = std.Decode(input, order, &want)
			packed, _ := std.Append(nil, order, &want)

			n, decodeErr := codec.Decode(input, &decoded)
			readErr := codec.Read(bytes.NewReader(input), &read)
			encoded, written := bytes.Clone(input), new(bytes.Buffer)
			m, encodeErr := codec.Encode(encoded, &decoded)
			writeErr := codec.Write(written, &read)
			if n != size || m != size || decodeErr != nil || readErr != nil || encodeErr != nil || writeErr != nil || encoded[size] != input[size] {
				t.Fatal(n, m, decodeErr, readErr, encodeErr, writeErr)
			}
			fromDecoded, _ := std.Append(nil, order, &decoded)
			for i, got := range [][]byte{fromDecoded, encoded[:size], written.Bytes(), codec.Append([]byte{1}, &want)[1:]} {
				if !bytes.Equal(got, packed) {
					t.Fatalf("%T in %v, result %d: got %x, want %x", want, order, i, got, packed)
				}
			}
		}
		short := make([]byte, size-1)
		_, want := std.Decode(short, order, new(T))
		_, decodeErr := codec.Decode(short, new(T))
		_, encodeErr := codec.Encode(short, new(T))
		if decodeErr != want || encodeErr != want || codec.Read(bytes.NewReader(nil), new(T)) != io.EOF {
			t.Errorf("%T, too short: got %v and %v, want %v", codec, decodeErr, encodeErr, want)
		}
	}
}

func TestCodec(t *testing.T) {
	checkCodec[header](t)
	checkCodec[record](t)
	checkCodec[[200]record](t)
	checkCodec[float32](t)
	checkCodec[bool](t)
	checkCodec[struct{ hidden }](t)
}

func errorOf[T any](_ T, err error) error { return err }

func TestNewCodecSaysWhy(t *testing.T) {
	for want, err := range map[string]error{
		"field A: field N: int has no fixed size": errorOf(binary.NewCodec[struct{ A struct{ N int } }](binary.BigEndian)),
		"[]uint8 has no fixed size":               errorOf(binary.NewCodec[[]byte](binary.BigEndian)),
		"field b is not exported":                 errorOf(binary.NewCodec[struct{ b int8 }](binary.BigEndian)),
		"order must be":                           errorOf(binary.NewCodec[header](middleEndian{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCodecPanicsOnNil(t *testing.T) {
	codec, _ := binary.NewCodec[struct {
		_ [1 << 20]byte
		A int8
	}](binary.BigEndian)
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	codec.Append(nil, nil)
}

func TestGolden(t *testing.T) {
	want := record{
		Header: header{0xcafe, 1, 0x80, 7, 1 << 20}, Valid: true, Time: -2, Position: [2]float32{1.5, -0.25},
		Phase: 1 - 2i, Name: [6]byte{'b', 'r', 'i', 's', 'k'}, Counts: [17]int16{1, -1, 16: 258},
	}
	for name, order := range map[string]binary.ByteOrder{"big": binary.BigEndian, "little": binary.LittleEndian} {
		golden, err := os.ReadFile("testdata/record." + name + ".bin")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := binary.Append(nil, order, want); err != nil || !bytes.Equal(got, golden) {
			t.Errorf("%s: wrote %x, %v", name, got, err)
		}
		var got record
		if _, err := binary.Decode(golden, order, &got); err != nil || got != want {
			t.Errorf("%s: read %v, %v", name, got, err)
		}
	}
}

func TestNoAllocationAtAnySize(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-gcflags" && strings.Contains(s.Value, "checkptr")
	}) {
		t.Skip("instrumented code allocates")
	}
	codec, _ := binary.NewCodec[header](binary.BigEndian)
	for _, n := range []int{100, 1000} {
		records := make([]record, n)
		buf, r := make([]byte, binary.Size(records)), new(bytes.Reader)
		allocs := testing.AllocsPerRun(10, func() {
			var h header
			r.Reset(buf)
			for _, err := range []error{
				errorOf(binary.Decode(buf, binary.BigEndian, &h)), errorOf(binary.Encode(buf, binary.BigEndian, h)),
				errorOf(binary.Append(buf[:0], binary.LittleEndian, &h)), errorOf(codec.Decode(buf, &h)), errorOf(codec.Encode(buf, &h)),
				binary.Read(r, binary.BigEndian, records), binary.Write(io.Discard, binary.BigEndian, records),
			} {
				if err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocs != 0 {
			t.Errorf("%d records: %v allocations", n, allocs)
		}
	}
}
