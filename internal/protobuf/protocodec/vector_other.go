//go:build !amd64 || purego || go1.28

package protocodec

import "unsafe"

func stepsVector(_, _ unsafe.Pointer, _ *field, _, _ int, _ *encoder, _ int) (written, left int) {
	panic("protocodec: no assembly")
}
