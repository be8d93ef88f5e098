package number

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

func TestSeconds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		seconds, nanos, digits := int64(r.Uint64())>>r.IntN(64), r.Int64N(1e9)/int64(pow10[r.IntN(10)])*int64(pow10[r.IntN(2)])%1e9, 3*r.IntN(4)
		exact := new(big.Rat).Add(big.NewRat(seconds, 1), big.NewRat(nanos, 1e9))
		want := strings.TrimSuffix(strings.TrimRight(exact.Mul(exact, big.NewRat(int64(pow10[digits]), 1)).FloatString(9), "0"), ".")
		var room [Room]byte
		s, start := SecondsOf(seconds, nanos), unsafe.Pointer(&room)
		if got := string(room[:mem.Distance(start, PutSeconds(start, s, digits))]); got != want {
			t.Fatalf("%+v in units of 1e-%d is %s, want %s", s, digits, got, want)
		}
		shift := r.IntN(7) - 3
		for text, unit := range map[string]int{want: digits, want + "E" + strconv.Itoa(shift): digits + shift} {
			if unit < 0 || unit > 9 {
				continue
			}
			if back, ok := ParseSeconds(text, unit); back != s || !ok {
				t.Fatalf("%s in units of 1e-%d is %+v, want %+v", text, unit, back, s)
			}
		}
	}
}
