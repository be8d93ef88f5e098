package number

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

func TestPutShortFloatIsPutFloat(t *testing.T) {
	text := func(put func(unsafe.Pointer, float64) unsafe.Pointer, f float64) string {
		var room [Room + 1]byte
		if end := put(unsafe.Pointer(&room), f); end != nil {
			return string(room[:mem.Distance(unsafe.Pointer(&room), end)])
		}
		return "nothing"
	}
	floats := []float64{0, 1e-7, 1e-6, 0.9999995, 999999.999999, 1e6, 1e8, 999999999.999999, 1e9, 1e19, math.MaxFloat64, math.Inf(1), math.NaN()}
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		floats = append(floats, float64(r.Int64N(int64(math.Pow10(1+r.IntN(17)))))/math.Pow10(r.IntN(9)))
	}
	for _, f := range floats {
		for _, f := range []float64{f, -f, math.Nextafter(f, 0), math.Nextafter(f, math.Inf(1))} {
			if got, want := text(PutShortFloat, f), text(PutFloat, f); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
	for v := range uint64(1e6) {
		if digits6(v) != digits8(v)>>16 {
			t.Fatalf("digits6(%d) = %x", v, digits6(v))
		}
	}
}
