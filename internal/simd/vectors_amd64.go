//go:build !purego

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

	// The base64 steps are those of Muła and Lemire.
	spread                     vector // 3 bytes to each group of 4
	evenMask, evenShift        vector // sextets 0 and 2 to their own bytes
	oddMask, oddShift          vector // sextets 1 and 3
	lastLower, lastUpper       vector // the sextets of z and Z
	toLetter                   vector // added to a sextet, by range
	rowsOfColumn, row          vector // a byte is no letter if its nibbles' entries share a bit
	slash, toSextet            vector
	joinPairs, joinQuads, pack vector
}

var vec = newVectors()

func tabulate(f func(nibble int) int) (v vector) {
	for i := range v {
		v[i] = byte(f(i & 15))
	}
	return v
}

func splat(c int) vector { return tabulate(func(int) int { return c }) }

func splat32(w uint32) vector {
	return tabulate(func(i int) int { return int(w >> (i % 4 * 8) & 0xff) })
}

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
	v.fillBase64()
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

func (v *vectors) fillBase64() {
	v.spread = tabulate(func(i int) int { return i/4*3 + [4]int{1, 0, 2, 1}[i%4] })
	v.evenMask, v.evenShift = splat32(0x0fc0fc00), splat32(1<<(16+10)|1<<6)
	v.oddMask, v.oddShift = splat32(0x003f03f0), splat32(1<<(16+8)|1<<4)
	v.lastLower, v.lastUpper = splat(51), splat(25)
	v.toLetter = tabulate(func(n int) int { // 0 is upper case, 1 lower case, and then a sextet each
		sextet := min(when(n > 0, n+50), 63)
		return int(base64Letters[sextet]) - sextet
	})
	// Rows 2 to 7 of ASCII have a bit each, and the other rows share bit 0.
	v.row = tabulate(func(n int) int { return 1 << when(n >= 2 && n < 8, n) })
	v.rowsOfColumn = tabulate(func(n int) int {
		rows := 1
		for row := 2; row < 8; row++ {
			rows |= when(base64Sextets[row<<4|n] == notBase64, 1<<row)
		}
		return rows
	})
	v.slash = splat('/')
	v.toSextet = tabulate(func(n int) int { // by row, with the slash moved to row 1
		c := "A/+0APap"[n&7]
		return int(base64Sextets[c]) - int(c)
	})
	v.joinPairs, v.joinQuads = splat32(0x01400140), splat32(0x00011000)
	v.pack = tabulate(func(i int) int { return when(i < 12, i/3*4+2-i%3) })
}
