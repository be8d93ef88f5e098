package protocodec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// isShort reports whether Allocator.Short and Padded can copy the n bytes at i.
func (d *decoder) isShort(i int, n uint64) bool {
	return n <= mem.ShortString && i <= d.size-mem.ShortString
}

// highMasks holds, for each length of a short string, the high bits of its bytes.
var highMasks = func() (masks [mem.ShortString + 1][4]uint64) {
	for n := range masks {
		for i := range n {
			masks[n][i/8] |= 0x80 << (i % 8 * 8)
		}
	}
	return masks
}()

// highBits is zero if the short string of n bytes at b+i is ASCII.
func highBits(b unsafe.Pointer, i int, n uint64) uint64 {
	p, mask := unsafe.Add(b, i), &highMasks[n]
	return mem.Load64(p, 0)&mask[0] | mem.Load64(p, 8)&mask[1] | mem.Load64(p, 16)&mask[2] | mem.Load64(p, 24)&mask[3]
}

// text returns a copy of the n bytes at i.
func (d *decoder) text(i, n int) (string, bool) {
	if d.isShort(i, uint64(n)) && highBits(d.base, i, uint64(n)) == 0 {
		if d.memory.FitsShort() {
			return d.memory.Short(unsafe.Add(d.base, i), n), true
		}
		return d.memory.Padded(unsafe.Add(d.base, i), n), true
	}
	return d.otherText(i, n)
}

// rawText is text for what needn't be UTF-8.
func (d *decoder) rawText(i, n int) string {
	switch {
	case n == 0:
		return ""
	case !d.isShort(i, uint64(n)):
		return d.memory.String(mem.String(d.base, i, n))
	case d.memory.FitsShort():
		return d.memory.Short(unsafe.Add(d.base, i), n)
	}
	return d.memory.Padded(unsafe.Add(d.base, i), n)
}

func (d *decoder) otherText(i, n int) (string, bool) {
	if n == 0 { // i may be the end of the input, where no pointer may lie
		return "", true
	}
	if n <= mem.ShortString && !d.memory.Shares() {
		var padded [mem.ShortString]byte
		if !simd.CopyUTF8(unsafe.Pointer(&padded), mem.String(d.base, i, n)) {
			return "", d.invalidUTF8(i, n)
		}
		return d.memory.Padded(unsafe.Pointer(&padded), n), true
	}
	b := d.memory.Take(n)
	if !simd.CopyUTF8(mem.BytesData(b), mem.String(d.base, i, n)) {
		return "", d.invalidUTF8(i, n)
	}
	return mem.AsString(b), true
}

func (d *decoder) bytes(i, n int) []byte {
	if n == 0 {
		return []byte{}
	}
	if n <= maxTiny {
		b := mem.Bytes(d.tiny(n), 0, n)
		copy(b, mem.Bytes(d.base, i, n))
		return b
	}
	return d.memory.Clone(mem.Bytes(d.base, i, n))
}
