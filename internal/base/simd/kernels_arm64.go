//go:build !purego && !go1.28

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const hasAVX2Code, hasNEONCode = false, true

func detect() tier {
	if cpu.ARM64.HasASIMD {
		return neon
	}
	return portable
}

// lanes holds the constants that NEON needs in place of masks.
var lanes = laneTables{
	bit:    tabulate(func(i int) int { return 1 << (i % 8) }),
	number: tabulate(func(i int) int { return i }),
}

var _ = &lanes // only the assembly reads it

type laneTables struct {
	bit    vector // each lane's bit in a byte of a bitmap
	number vector // 0 to 15, twice
}

// indexVector is indexPortable for NEON.
func indexVector(x *Index, src unsafe.Pointer, at, n int, mode indexMode) (found suspects) {
	whole := n &^ (Block - 1)
	if whole > 0 && indexBlocks(x, src, at, whole, mode) {
		found = inWholeBlocks
	}
	if mode&lastWindow == 0 {
		return found
	}
	// The last block is padded where it lies, and indexed in place.
	last := (*[Padding]byte)(unsafe.Add(x.Base, at+whole))
	if n > whole {
		copy(last[:], mem.Bytes(src, whole, n-whole))
	}
	clear(last[n-whole:])
	if indexBlocks(x, unsafe.Pointer(last), at+whole, Block, mode) {
		found |= inLastBlock
	}
	return found
}

// indexBlocks copies and indexes n > 0 bytes, a multiple of Block, and reports whether it found bad UTF-8.
//
//go:noescape
func indexBlocks(x *Index, src unsafe.Pointer, at, n int, mode indexMode) bool

// QuoteVector is Quote for NEON, given at most MaxQuoted bytes. It returns nil on
// the portable tier, and for bad UTF-8, which only Quote mends.
//
//go:noescape
func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)

func markDelimitersVector(marks []uint16, text []byte, separator byte) int {
	whole := len(text) &^ (Block - 1)
	n := markBlocks(marks, text[:whole], 0, separator)
	var last [Block]byte
	for i := copy(last[:], text[whole:]); i < Block; i++ {
		last[i] = 0x80 // never a delimiter
	}
	return n + markBlocks(marks[n:], last[:], whole, separator)
}

// markBlocks is MarkDelimiters for whole blocks, of which the first is at offset.
//
//go:noescape
func markBlocks(marks []uint16, text []byte, offset int, separator byte) int

// CopyToDelimiter copies s to dst up to its first delimiter, and returns how many bytes that is.
// The separator is ASCII.
func CopyToDelimiter(dst unsafe.Pointer, s string, separator byte) int {
	if len(s) > maxChecked || !vectorized() {
		return copyToDelimiter(dst, s, separator)
	}
	return copyToDelimiterVector(dst, s, separator)
}

//go:noescape
func copyToDelimiterVector(dst unsafe.Pointer, s string, separator byte) int

// encodeVector is Encode, for the whole groups of src that it returns. It leaves base32 to Go.
//
//go:noescape
func encodeVector(a *Alphabet, dst, src []byte) int

// decodeVector is Decode, except that it may stop at any earlier group. It leaves base32 to Go.
//
//go:noescape
func decodeVector(a *Alphabet, dst unsafe.Pointer, src []byte) int
