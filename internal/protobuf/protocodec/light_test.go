package protocodec

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/internal/test/guardtest"
)

// A light has each kind of field that readLight and readScalars take.
type light struct {
	Bool     bool   `proto:"1"`
	Int32    int32  `proto:"2"`
	Uint32   uint32 `proto:"3"`
	Text     string `proto:"4"`
	Int64    int64  `proto:"5"`
	Zigzag32 int32  `proto:"6,zigzag"`
	Zigzag64 int64  `proto:"7,zigzag"`
	Fixed32  uint32 `proto:"8,fixed"`
	Fixed64  uint64 `proto:"9,fixed"`
}

func TestShortcutsAgreeWithTheMainLoop(t *testing.T) {
	quick := rootOf(new(light)).message
	if !quick.isLight {
		t.Fatal("the message isn't light")
	}
	plain := *quick
	clear(plain.scalars[:])

	r, page := rand.New(rand.NewPCG(1, 1)), guardtest.Bytes(t, 1024)
	number := func() uint64 { return r.Uint64() >> r.IntN(64) * r.Uint64N(2) }
	for range 5000 {
		text := []string{"", "a", "12345678", "123456789", "é", "longer than a word, é"}[r.IntN(6)]
		data := marshal(t, &light{
			number() > 0, int32(number()), uint32(number()), text, int64(number()), int32(number()), int64(number()), uint32(number()), number(),
		})
		if len(data) > 0 && r.IntN(2) == 0 {
			data[r.IntN(len(data))] ^= 1 << r.IntN(8)
			data = data[:len(data)-r.IntN(2)*r.IntN(len(data))]
		}

		var want light
		var wantErr error
		d := startDecoding(data, nil)
		if !d.fields(0, len(data), unsafe.Pointer(&want), &plain) {
			want, wantErr = light{}, d.report()
		}
		d.release()
		for _, place := range edges(page, len(data)) {
			copy(place, data)
			var got light
			err := Unmarshal(place, &got, nil, false)
			if got != want || !reflect.DeepEqual(err, wantErr) {
				t.Fatalf("%x: got %+v, %v; want %+v, %v", data, got, err, want, wantErr)
			}
		}
	}
}
