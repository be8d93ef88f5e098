//go:build !purego && !go1.28

package simd

import "unsafe"

// encodeVector is Encode, for as much of src as it returns: all of it, or whole groups.
//
//go:noescape
func encodeVector(a *Alphabet, dst, src []byte) int

// decodeVector is Decode, except that it may stop at any earlier group.
//
//go:noescape
func decodeVector(a *Alphabet, dst unsafe.Pointer, src []byte) int

// A nibbleTable is what VPSHUFB looks up. A byte's high nibble is its row, and the low its column.
type nibbleTable [16]byte

// alphabetTables fits an alphabet to the kernels. Where it doesn't fit, Go does the work.
type alphabetTables struct {
	toLetter nibbleTable // base64: what to add to a value, by its range
	// Base32 has each letter's value plus one, for each of three rows.
	// The others have the tables of fillRanks: by row, by column, and what to add to a letter.
	toValue [3]nibbleTable
	rows    [3]byte // the first byte of each of base32's rows

	// These choose an AVX2 kernel by the bits of a letter, and are 0 if none fits.
	encoder, decoder uint8
	ascii            bool // AVX-512 decodes only such letters
}

func (t *alphabetTables) fill(a *Alphabet) {
	var columns [16]uint16 // the letters of each row
	for c, value := range &a.values {
		if value >= 0 {
			columns[c>>4] |= 1 << (c & 15)
		}
	}
	t.ascii = [8]uint16(columns[8:]) == [8]uint16{}
	encodes, decodes := true, false
	switch a.bits {
	case 4:
		decodes = t.fillRanks(a, columns, 0)
	case 5:
		decodes = t.fillRows(a, columns)
	case 6:
		encodes, decodes = t.fillRanges(a), t.fillRanks(a, columns, 1<<3|1<<5|1<<7)
	}
	t.encoder, t.decoder = uint8(when(encodes, a.Bits())), uint8(when(decodes, a.Bits()))
}

// fillRanges fits an alphabet that has two runs of 26 letters, and then any twelve.
func (t *alphabetTables) fillRanges(a *Alphabet) (fits bool) {
	rangeOf := func(value int) int { return max(value-51, 0) + when(value > 25, 1) }
	for value, c := range a.letters[:64] {
		t.toLetter[rangeOf(value)] = c - byte(value)
	}
	for value, c := range a.letters[:64] {
		if t.toLetter[rangeOf(value)] != c-byte(value) {
			return false
		}
	}
	return true
}

// fillRows fits an alphabet that lies in three rows.
func (t *alphabetTables) fillRows(a *Alphabet, columns [16]uint16) (fits bool) {
	used := 0
	for row, letters := range columns {
		if letters == 0 {
			continue
		}
		if used == len(t.rows) {
			return false
		}
		t.rows[used] = byte(row << 4)
		for column := range t.toValue[used] {
			t.toValue[used][column] = byte(a.values[row<<4|column] + 1)
		}
		used++
	}
	return true
}

// fillRanks fits an alphabet whose columns can be ranked so that each row's letters are those from
// some rank up or, in the rows of the set inverted, those below it. Then the entries for a byte's
// row and column add up to a negative number unless it is a letter. The low nibble of the sum names
// the row, with its last column apart, and picks what turns the letter into its value.
func (t *alphabetTables) fillRanks(a *Alphabet, columns [16]uint16, inverted int) (fits bool) {
	const firstRow, lastRow, topRank = 2, 7, 7 << 4
	byRow, byColumn, toValue := &t.toValue[0], &t.toValue[1], &t.toValue[2]
	for row := firstRow; row <= lastRow; row++ {
		columns[row] ^= uint16(-(inverted >> row & 1))
		for column := range byColumn {
			byColumn[column] += byte(columns[row] >> column & 1 << 4)
		}
	}
	for row := range byRow {
		byRow[row] = 0x80
		if firstRow <= row && row <= lastRow {
			least := topRank
			for column, rank := range byColumn {
				least = min(least, int(rank)|when(columns[row]>>column&1 == 0, topRank))
			}
			byRow[row] = byte(inverted>>row&1<<7 - least + 2*row)
		}
	}
	byColumn[15]++

	sum := func(c int) int8 { return int8(byRow[c>>4] + byColumn[c&15]) }
	for c, value := range a.values[:128] {
		if value >= 0 {
			toValue[sum(c)&15] = byte(value) - byte(c)
		}
	}
	for c, value := range a.values[:128] {
		if s := sum(c); (s < 0) != (value < 0) || s >= 0 && byte(c)+toValue[s&15] != byte(value) {
			return false
		}
	}
	return t.ascii
}

// A shape holds the constants that depend only on the bits of a letter. The steps are those that
// Muła and Lemire give for base64, widened to the other two.
type shape struct {
	gather  [64]byte // the bytes of eight letters to each quadword, as one number
	fields  [64]byte // where each letter lies in that
	scatter [64]byte // the bytes of joined values, in order
	letters [64]byte // how many letters so many bytes make

	spread              vector // the two bytes that hold a pair of letters to each word
	laterSpread         vector // likewise, if the first half has its bytes at its end
	evenMask, evenShift vector // the first of the pair to the low byte
	oddMask, oddShift   vector // the second to the high byte
	joinPairs           vector
	joinQuads           vector
	lastLower           vector // the values that end base64's two runs
	lastUpper           vector
	inRow               vector // added with saturation, sets the sign of all but 0 to 15
}

var shapes = [...]shape{newShape(4, 2, 4), newShape(5, 5, 8), newShape(6, 3, 4)}

func words(f func(word int) int) vector {
	return tabulate(func(i int) int { return f(i/2) >> (i % 2 * 8) })
}

func splat32(w uint32) vector {
	return tabulate(func(i int) int { return int(w >> (i % 4 * 8) & 0xff) })
}

// newShape is for letters of so many bits, whose joined values make size bytes in every stride.
func newShape(bits, size, stride int) (s shape) {
	for i := range 64 {
		s.gather[i] = byte(i/8*bits + max(bits-1-i%8, 0))
		s.fields[i] = byte((7 - i%8) * bits)
		s.scatter[i] = byte(i/size*stride + size - 1 - i%size)
		s.letters[i] = byte((8*i + bits - 1) / bits)
	}
	even := func(word int) int { return 16 - 2*bits*word%8 - bits } // its lowest bit
	s.spread = words(func(w int) int { return 2*bits*w/8*0x0101 + 1 })
	s.laterSpread = s.spread
	for i := range 16 {
		s.laterSpread[i] += byte(16 - 2*bits)
	}
	s.evenMask = words(func(w int) int { return (1<<bits - 1) << even(w) })
	s.evenShift = words(func(w int) int { return 1 << (16 - even(w)) })
	s.oddMask = words(func(w int) int { return (1<<bits - 1) << (even(w) - bits) })
	s.oddShift = words(func(w int) int { return 1 << (8 - even(w) + bits) })
	s.joinPairs, s.joinQuads = words(func(int) int { return 1<<bits | 1<<8 }), splat32(1<<(2*bits)|1<<16)
	s.lastLower, s.lastUpper, s.inRow = splat(51), splat(25), splat(0x70)
	return s
}
