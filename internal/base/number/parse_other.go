//go:build !amd64 || purego || go1.28

package number

import "unsafe"

// ParseFloat reads a JSON number. It declines one that is out of range.
func ParseFloat(b unsafe.Pointer, i int) (float64, int) { return parseFloat(b, i) }

// ParseFloat32 is ParseFloat for a float32.
func ParseFloat32(b unsafe.Pointer, i int) (float32, int) { return parseFloat32(b, i) }
