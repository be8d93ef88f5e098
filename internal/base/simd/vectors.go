//go:build (amd64 || arm64) && !purego && !go1.28

package simd

// A vector is 32 bytes. A look-up table by nibble fills both of its halves.
type vector [32]byte

// vectors holds the constants of the assembly.
type vectors struct {
	window [2]vector // 32 ones, then 32 zeros: a mask for any length

	nibble, one, two, space, backslash, sign vector
	whiteSpace                               vector // each white-space byte, at its low nibble
	unsafeBytes                              vector // likewise for IndexUnsafe

	// The UTF-8 check is Keiser and Lemire's. The first three give the errors that a nibble
	// of a byte, or of the next, allows. A pair of bytes is wrong if all three agree on one.
	firstHigh, firstLow, secondHigh vector
	third, fourth                   vector // leave the sign set only in the lead of 3 or 4 bytes
	separatorEnd                    vector // the last byte of U+2029
}

var vec = newVectors()

func tabulate(f func(nibble int) int) (v vector) {
	for i := range v {
		v[i] = byte(f(i & 15))
	}
	return v
}

func splat(c int) vector { return tabulate(func(int) int { return c }) }

func when(cond bool, value int) int {
	if cond {
		return value
	}
	return 0
}

func newVectors() (v vectors) {
	v.window[0] = splat(0xff)
	v.nibble, v.one, v.two, v.space, v.backslash, v.sign = splat(15), splat(1), splat(2), splat(' '), splat('\\'), splat(0x80)
	v.whiteSpace = tabulate(func(n int) int { return when(n == 0, ' ') | when(n == '\t' || n == '\n' || n == '\r', n) })
	v.unsafeBytes = tabulate(func(n int) int { return n ^ 1 })
	for _, c := range []byte("<>&\xe2") {
		v.unsafeBytes[c&15], v.unsafeBytes[16+c&15] = c, c
	}
	v.fillUTF8()
	return v
}

func (v *vectors) fillUTF8() {
	const (
		tooShort, tooLong, overlong3, tooLarge = 1, 2, 4, 8
		surrogate, overlong2, edge4, twoTails  = 16, 32, 64, 128
	)
	tail := func(n int) bool { return n >= 8 && n < 12 }
	v.firstHigh = tabulate(func(n int) int {
		return when(n < 8, tooLong) | when(tail(n), twoTails) | when(n >= 12, tooShort) |
			when(n == 12, overlong2) | when(n == 14, overlong3|surrogate) | when(n == 15, tooLarge|edge4)
	})
	v.firstLow = tabulate(func(n int) int {
		return tooShort | tooLong | twoTails | when(n < 2, overlong2) | when(n == 0, overlong3|edge4) |
			when(n >= 4, tooLarge) | when(n >= 5, edge4) | when(n == 13, surrogate)
	})
	v.secondHigh = tabulate(func(n int) int {
		return when(!tail(n), tooShort) | when(tail(n), tooLong|overlong2|twoTails) | when(n == 8, edge4) |
			when(n == 8 || n == 9, overlong3) | when(tail(n) && n > 8, tooLarge) | when(n == 10 || n == 11, surrogate)
	})
	v.third, v.fourth, v.separatorEnd = splat(0xe0-0x80), splat(0xf0-0x80), splat(0xa9)
}

// fixedDelimiters maps the low four bits of the quote, CR and LF to that byte,
// and other nibbles to a byte that doesn't end in them.
var fixedDelimiters = [16]byte{0: 1, '"' & 15: '"', '\n': '\n', '\r': '\r'}

var _, _ = &vec, &fixedDelimiters // only the assembly reads them
