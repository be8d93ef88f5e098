//go:build !purego && !go1.28

package simd

// The kernels take whole blocks while both slices have room, and stop before an unusual one.

//go:noescape
func encodeASCII85Vector(dst, src []byte) (groups int)

//go:noescape
func decodeASCII85Vector(dst, src []byte) (groups int)

// ascii85Vectors holds the constants of the assembly. Each half of a vector has four groups, as
// their first digits in one register and the other four in another. Their 20 bytes of text are the
// head, which is the first 16, and the tail, which is the last 16.
type ascii85Vectors struct {
	reverse                 vector // the bytes of each group
	zero, lastDigit         vector
	bySquare, square        vector // 85², and its reciprocal in 44 bits
	byBase, base            vector
	firstToHead, restToHead vector
	headToFirst             vector
	headToRest, tailToRest  vector
	joinPairs, joinQuads    vector
	fourthPower             vector
}

var ascii85Vec = func() (v ascii85Vectors) {
	const none = 0x80 // a shuffle makes it zero
	v.reverse = tabulate(func(i int) int { return i ^ 3 })
	v.zero, v.lastDigit = splat(ascii85Zero), splat(84)
	v.bySquare, v.square = splat32(1<<44/(85*85)+1), splat32(85*85)
	v.byBase, v.base = words(func(int) int { return by85 }), words(func(int) int { return 85 })
	v.firstToHead = tabulate(func(i int) int { return i/5*4 | when(i%5 != 0, none) })
	v.restToHead = tabulate(func(i int) int { return (i - i/5 - 1) | when(i%5 == 0, none) })
	v.headToFirst = tabulate(func(i int) int { return i/4*5 | when(i%4 != 0, none) })
	v.headToRest = tabulate(func(i int) int { return (i + i/4 + 1) | when(i >= 12, none) })
	v.tailToRest = tabulate(func(i int) int { return i | when(i < 12, none) })
	v.joinPairs, v.joinQuads = words(func(int) int { return 85 | 1<<8 }), splat32(85*85|1<<16)
	v.fourthPower = splat32(85 * 85 * 85 * 85)
	return v
}()
