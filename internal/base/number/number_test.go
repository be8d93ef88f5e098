package number

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

var everyFloat32 = flag.Bool("every-float32", false, "check the text of every positive float32, which takes minutes")

func seeded(rounds int, f func(*rand.Rand)) {
	if testing.Short() {
		rounds /= 50
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range rounds {
		f(r)
	}
}

// padded surrounds s with digits, but for the one byte that ends it.
func padded(s string) unsafe.Pointer {
	return mem.BytesData([]byte(strings.Repeat("7", Margin) + s + "," + strings.Repeat("7", Margin-1))[Margin:])
}

func written(put func(unsafe.Pointer) unsafe.Pointer) string {
	dst := mem.BytesData(make([]byte, Room))
	end := put(dst)
	if end == nil {
		return ""
	}
	return mem.String(dst, 0, mem.Distance(dst, end))
}

func standard(v any) string {
	b, _ := json.Marshal(v)
	return strings.Trim(string(b), `"`)
}

func checkText(t *testing.T, s string) {
	b := padded(s)
	valid := json.Valid([]byte(s)) && strings.Trim(s, "0123456789.eE+-") == ""
	if Valid(s) != valid {
		t.Fatalf("Valid(%q) = %v", s, !valid)
	}
	check := func(got any, end int, want any, err error) {
		if ok := valid && err == nil; ok != (end == len(s) && end > 0) || ok && got != want {
			t.Fatalf("%q reads as %T %v up to %d, want %v, %v", s, got, got, end, want, err)
		}
	}
	u, end := ParseUint(b, 0)
	wantUint, err := strconv.ParseUint(s, 10, 64)
	check(u, end, wantUint, err)
	f, end := ParseFloat(b, 0)
	want, err := strconv.ParseFloat(s, 64)
	check(math.Float64bits(f), end, math.Float64bits(want), err)
	f, end = parseFloat(b, 0)
	check(math.Float64bits(f), end, math.Float64bits(want), err)
	f32, end := ParseFloat32(b, 0)
	want, err = strconv.ParseFloat(s, 32)
	check(math.Float32bits(f32), end, math.Float32bits(float32(want)), err)
	f32, end = parseFloat32(b, 0)
	check(math.Float32bits(f32), end, math.Float32bits(float32(want)), err)
}

func checkFloat(t *testing.T, f float64) {
	if got, want := written(func(p unsafe.Pointer) unsafe.Pointer { return PutFloat(p, f) }), standard(f); got != want {
		t.Fatalf("%b is written as %s, want %s", f, got, want)
	}
	f32 := float32(f)
	if got, want := written(func(p unsafe.Pointer) unsafe.Pointer { return PutFloat32(p, f32) }), standard(f32); got != want {
		t.Fatalf("float32 %b is written as %s, want %s", f32, got, want)
	}
	checkText(t, standard(f))
	checkText(t, standard(f32))
}

func digits(r *rand.Rand, most int) string {
	b := make([]byte, r.IntN(most+1))
	for i := range b {
		b[i] = "0001234567899"[r.IntN(13)]
	}
	return string(b)
}

func TestParse(t *testing.T) {
	for _, s := range strings.Fields(`0 -0 -0.0 0e999 1e400 1e-400 9223372036854775807 9223372036854775808 -9223372036854775808
		-9223372036854775809 18446744073709551615 18446744073709551616 99999999999999999999 184467440737095516150
		9007199254740993 3.4028235e38 3.4028236e38 1e-45 7e-46 1.00000005960464477539062500001 4.9e-324 1e23 8.41e21`) {
		checkText(t, s)
	}
	seeded(300000, func(r *rand.Rand) {
		pick := func(from ...string) string { return from[r.IntN(len(from))] }
		s := pick("", "", "-") + pick("0", digits(r, 4), digits(r, 22)) + pick("", "."+digits(r, 6), "."+digits(r, 24), ".0000"+digits(r, 21))
		checkText(t, s+pick("", "", pick("e", "E")+pick("", "-", "+")+digits(r, 4), pick("", "", ".", "x", "\xff1")))
	})
}

func TestFloats(t *testing.T) {
	for e := -80; e < 80; e++ {
		for _, f := range []float64{math.Ldexp(1, e), math.Pow10(e / 2), float64(float32(math.Pow10(e / 2)))} {
			checkFloat(t, f)
			checkFloat(t, math.Nextafter(f, 0))
			checkFloat(t, -math.Nextafter(f, 2*f))
			checkFloat(t, float64(math.Nextafter32(float32(f), 0)))
		}
	}
	seeded(60000, func(r *rand.Rand) {
		checkFloat(t, math.Float64frombits(r.Uint64()))
		checkFloat(t, math.Ldexp(r.Float64()-0.5, r.IntN(100)-25))
		checkFloat(t, math.Ldexp(float64(r.Uint64()>>r.IntN(64)), r.IntN(60)-50))
		checkFloat(t, float64(r.Int64()>>r.IntN(64))/math.Pow10(r.IntN(20)))
	})
}

func TestEveryFloat32(t *testing.T) {
	step := uint32(4099)
	if *everyFloat32 {
		step = 1
	} else if testing.Short() {
		step = 400009
	}
	got, want := make([]byte, 3*Room)[Room:], make([]byte, Room)
	dst := mem.BytesData(got)
	for raw := math.Float32bits(1e-6); raw < math.Float32bits(1e21); raw += step {
		f := math.Float32frombits(raw)
		n := mem.Distance(dst, PutFloat32(dst, f))
		if text := strconv.AppendFloat(want[:0], float64(f), 'f', -1, 32); string(text) != string(got[:n]) {
			t.Fatalf("%s is written as %s", text, got[:n])
		}
		got[n] = 0
		if back, end := ParseFloat32(dst, 0); back != f || end != n {
			t.Fatalf("%s reads as %v", got[:n], back)
		}
	}
}

func TestInts(t *testing.T) {
	seeded(100000, func(r *rand.Rand) {
		u := r.Uint64() >> r.IntN(65)
		if r.IntN(4) == 0 {
			u = uint64(math.Pow10(r.IntN(19))) - r.Uint64N(2) + r.Uint64N(2)<<63
		}
		if got := written(func(p unsafe.Pointer) unsafe.Pointer { return PutUint(p, u) }); got != standard(u) {
			t.Fatalf("%d is written as %s", u, got)
		}
		for _, i := range []int64{int64(u), -int64(u), math.MinInt64} {
			if got := written(func(p unsafe.Pointer) unsafe.Pointer { return PutInt(p, i) }); got != standard(i) {
				t.Fatalf("%d is written as %s", i, got)
			}
		}
	})
}

func checkTimeText(t *testing.T, s string) (parsed bool) {
	got, end := ParseTime(padded(s), 0)
	if end == 0 || end != len(s) {
		return false
	}
	var want time.Time
	if err := want.UnmarshalText([]byte(s)); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q reads as %#v, want %#v, %v", s, got, want, err)
	}
	return true
}

func TestTimes(t *testing.T) {
	seeded(100000, func(r *rand.Rand) {
		zones := []*time.Location{time.UTC, time.Local, time.FixedZone("", (r.IntN(200)-100)*900), time.FixedZone("", r.IntN(400)-200)}
		seconds := []int64{r.Int64N(4e9), r.Int64N(33e10) - 7e10, -62162035200 + r.Int64N(2e7) - 1e7, 253402300800 + r.Int64N(2e5) - 1e5}
		unit := int64(math.Pow10(r.IntN(10)))
		v := time.Unix(seconds[r.IntN(4)], r.Int64N(1e9)/unit*unit).In(zones[r.IntN(4)])
		s := written(func(p unsafe.Pointer) unsafe.Pointer { return PutTime(p, &v) })
		if s != standard(v) {
			t.Fatalf("%v is written as %s", v, s)
		}
		if s == "" {
			return
		}
		if !checkTimeText(t, s) && v.Year() > 0 {
			t.Fatalf("%s is declined", s)
		}
		damaged := []byte(s)
		damaged[r.IntN(len(s))] = "01239:-+.,TZ \xb0"[r.IntN(14)]
		checkTimeText(t, string(damaged))
	})
}

func FuzzText(f *testing.F) {
	f.Add("-12.5e3", uint64(0x4029000000000001))
	f.Add("2024-02-29T23:59:59.5+05:30", uint64(1))
	f.Fuzz(func(t *testing.T, s string, raw uint64) {
		checkText(t, s)
		checkTimeText(t, s)
		checkFloat(t, math.Float64frombits(raw))
	})
}

func TestIsPlain(t *testing.T) {
	const alphabet = "019.e/:\x00\xba"
	var try func(text string, word uint64)
	try = func(text string, word uint64) {
		want := Valid(text) && !strings.Contains(text, "e")
		if got := IsPlain(word, len(text)); got != want {
			t.Fatalf("IsPlain(%q) = %v", text, got)
		}
		// Past four bytes, only the texts that may still be numbers go on.
		if len(text) < 4 || len(text) < 7 && Valid(text+"0") {
			for _, c := range []byte(alphabet) {
				try(text+string([]byte{c}), word|uint64(c)<<(8*len(text)))
			}
		}
	}
	try("", 0)
}
