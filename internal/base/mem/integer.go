package mem

import "unsafe"

// These functions reach a Go integer of 1, 2, 4 or 8 bytes, in the machine's own byte order.
// Each of them inlines.

// StoreInteger writes the low bytes of v to the integer of the given size at p.
func StoreInteger(p unsafe.Pointer, size int, v uint64) {
	switch size {
	case 8:
		*(*uint64)(p) = v
	case 4:
		*(*uint32)(p) = uint32(v)
	case 2:
		*(*uint16)(p) = uint16(v)
	default:
		*(*uint8)(p) = uint8(v)
	}
}

// LoadUnsigned reads the unsigned integer of the given size at p.
func LoadUnsigned(p unsafe.Pointer, size int) uint64 {
	switch size {
	case 8:
		return *(*uint64)(p)
	case 4:
		return uint64(*(*uint32)(p))
	case 2:
		return uint64(*(*uint16)(p))
	}
	return uint64(*(*uint8)(p))
}

// LoadSigned reads the signed integer of the given size at p.
func LoadSigned(p unsafe.Pointer, size int) int64 {
	switch size {
	case 8:
		return *(*int64)(p)
	case 4:
		return int64(*(*int32)(p))
	case 2:
		return int64(*(*int16)(p))
	}
	return int64(*(*int8)(p))
}
