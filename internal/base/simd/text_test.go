package simd

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
)

func TestCopyUTF8(t *testing.T) {
	const most = 400
	from, to := guarded(t, most), guarded(t, most)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for range rounds(3000) {
			s := text(r, r.IntN(most-8)>>r.IntN(4))
			s = s[:max(0, len(s)-r.IntN(2))] // which may cut a sequence short
			// Each lies against one of its guard pages.
			src, at := from[r.IntN(2)*(len(from)-len(s)-1):], r.IntN(2)*(len(to)-len(s)-1)
			if len(s) > 0 && len(src) < len(from) {
				src, at = src[1:], len(to)-len(s)
			}
			src = src[:copy(src, s)]
			clear(to)
			valid := CopyUTF8(mem.BytesData(to[at:]), mem.AsString(src))
			if valid != utf8.Valid(s) || !bytes.Equal(to[at:][:len(s)], s) {
				t.Fatalf("%q: got %v, %q", s, valid, to[at:][:len(s)])
			}
			if clear(to[at:][:len(s)]); !mem.IsZero(mem.BytesData(to), len(to)) {
				t.Fatalf("%q: wrote beyond the copy", s)
			}
		}
	})
}

func TestCopyUTF8InPieces(t *testing.T) {
	eachTier(t, func(t *testing.T, _ *rand.Rand) {
		dst := make([]byte, 2*maxChecked)
		for _, middle := range []string{"😀😀", "😀\x80", "\xf0\x9f\x98", "\x80\x80\x80\x80\x80"} {
			for shift := range 6 {
				s := strings.Repeat("a", maxChecked-shift) + middle + "the rest"
				if valid := CopyUTF8(mem.BytesData(dst), s); valid != utf8.ValidString(s) || string(dst[:len(s)]) != s {
					t.Errorf("%q, %d bytes before the cut: got %v", middle, shift, valid)
				}
			}
		}
	})
}
