package simd

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

var guarded = guardtest.Bytes

// eachTier runs f on every tier that the machine has.
func eachTier(t *testing.T, f func(*testing.T, *rand.Rand)) {
	EachTier(func(name string) { t.Run(name, func(t *testing.T) { f(t, rand.New(rand.NewPCG(1, 2))) }) })
}

func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

var (
	goodPieces = []string{
		`"`, `\`, "\x00", "\x1f", " ", "!", "#", "\t", "\n", "\r", "\x0b", "<", ">", "&", "\x7f", "é", "\u07ff",
		"\u0800", "€", "\u2028", "\u2029", "\u3028", "語", "\ud7ff", "\ufffd", "\U00010000", "\U0010ffff",
	}
	badPieces = []string{
		"\x80", "\xbf", "\xa0", "\xa2", "\xdc", "\xc0\x80", "\xc1\xbf", "\xc2", "\xe0\x9f\xbf", "\xe2\x80", "\xed\xa0\x80",
		"\xf0\x8f\xbf\xbf", "\xf0\x90\x80", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80", "\xff",
	}
)

// text returns about n bytes with a random density of unusual pieces. One in three has a bad one.
func text(r *rand.Rand, n int) []byte {
	var b []byte
	density, bad := 1<<r.IntN(8), r.IntN(3*n+1)
	for len(b) < n {
		switch {
		case len(b) >= bad:
			b, bad = append(b, badPieces[r.IntN(len(badPieces))]...), n
		case r.IntN(density) == 0:
			b = append(b, goodPieces[r.IntN(len(goodPieces))]...)
		default:
			b = append(b, byte('a'+r.IntN(26)))
		}
	}
	return b
}

// place copies b to one end of room.
func place(r *rand.Rand, room, b []byte) []byte {
	if r.IntN(4) > 0 {
		room = room[len(room)-len(b):]
	}
	return room[:copy(room, b)]
}

func lastBytes(room []byte, n int) []byte { return room[len(room)-n:] }

func bit(bitmap unsafe.Pointer, i int) bool { return mem.Load8(bitmap, i/8)>>(i%8)&1 != 0 }

func TestIndex(t *testing.T) {
	const most = 2*indexWindow + 300
	source, copied, stops, nonSpace := guarded(t, most), guarded(t, most+Block+Padding), guarded(t, most/8+8), guarded(t, most/8+8)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(20000) {
			n := r.IntN(260)
			if round%1000 == 0 {
				n = indexWindow*(1+r.IntN(2)) - 3 + r.IntN(6)
			}
			src := place(r, source, text(r, n))
			n = len(src)
			room, bitmap := lastBytes(copied, Block+n+Padding), (n/Block+1)*8
			clear(room[:Block])
			x := Index{mem.BytesData(room[Block:]), mem.BytesData(lastBytes(stops, bitmap)), mem.BytesData(lastBytes(nonSpace, bitmap))}
			if cut := r.IntN(2*n + 1); cut < n { // as a stream does it: in place, and in two parts
				x.Fill(0, src[:cut], true)
				copy(room[Block+cut:], src[cut:])
				x.Fill(cut&^(Block-1), room[Block+cut&^(Block-1):Block+n], true)
				checkIndex(t, &x, src, false)
			} else {
				x.Fill(0, src, true)
				checkIndex(t, &x, src, utf8.Valid(src))
			}
		}
	})
}

func checkIndex(t *testing.T, x *Index, src []byte, clean bool) {
	padded := append(bytes.Clone(src), make([]byte, Block+1)...)
	if !bytes.Equal(mem.Bytes(x.Base, 0, len(padded)), padded) {
		t.Fatalf("bad copy of %q", src)
	}
	run := 0
	for i, c := range padded[:len(src)+1] {
		stop := bit(x.Stops, i)
		if c < utf8.RuneSelf && stop != (c < ' ' || c == '"' || c == '\\') || c >= utf8.RuneSelf && stop && clean {
			t.Fatalf("stop %d of %q is %v", i, src, stop)
		}
		if bit(x.NonSpace, i) == (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
			t.Fatalf("solid %d of %q is wrong", i, src)
		}
		if stop && c >= utf8.RuneSelf {
			run = -1
		} else if c < utf8.RuneSelf {
			if run >= 0 && !utf8.Valid(src[run:i]) {
				t.Fatalf("no stop in %q of %q", src[run:i], src)
			}
			run = i
		}
	}
}

func standardQuote(t *testing.T, s string, html bool) string {
	var out strings.Builder
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(html)
	if err := e.Encode(s); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func TestQuote(t *testing.T) {
	source, room := guarded(t, 300), guarded(t, 300*QuoteGrowth+QuoteSlack)
	invalid := strings.Trim(standardQuote(t, "\xff", false), `"`)
	rules := map[bool]*Escapes{false: NewEscapes(false, invalid), true: NewEscapes(true, invalid)}
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(30000) {
			b := text(r, r.IntN(1<<r.IntN(9)+4))
			if round < 512 {
				b = append(b, byte(round/2))
			}
			s, html := mem.AsString(place(r, source, b)), round%2 == 0
			dst, want := mem.BytesData(lastBytes(room, len(s)*QuoteGrowth+QuoteSlack)), standardQuote(t, s, html)
			if got := mem.String(dst, 0, mem.Distance(dst, Quote(dst, s, rules[html]))); got != want {
				t.Fatalf("Quote(%q) = %s, want %s", s, got, want)
			}
			clear(mem.Bytes(dst, 0, len(want)))
			end := QuoteVector(dst, s, rules[html])
			declines := !vectorized() || !utf8.ValidString(s)
			if declines != (end == nil) {
				t.Fatalf("QuoteVector(%q) = %v", s, end)
			}
			if end != nil && mem.String(dst, 0, mem.Distance(dst, end)) != want {
				t.Fatalf("QuoteVector(%q) = %s, want %s", s, mem.String(dst, 0, mem.Distance(dst, end)), want)
			}
		}
	})
}

func TestIndexUnsafe(t *testing.T) {
	source := guarded(t, indexWindow+100)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(20000) {
			b := text(r, r.IntN(150))
			if round%1000 == 0 {
				b = append(make([]byte, indexWindow-r.IntN(40)), b[:len(b)/2]...)
			}
			want := slices.IndexFunc(append(b, '<'), func(c byte) bool { return strings.IndexByte("<>&\xe2", c) >= 0 })
			if got := IndexUnsafe(place(r, source, b)); got != want {
				t.Fatalf("IndexUnsafe(%q) = %d, want %d", b, got, want)
			}
		}
	})
}
