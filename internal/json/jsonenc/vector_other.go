//go:build !amd64 || purego || go1.28

package jsonenc

import "unsafe"

const hasAssembly = false

func handlerOf(opcode) uintptr { return 0 }

func runVector(*op, unsafe.Pointer, int, *[32]byte, *[maxFrames]frame) (*op, unsafe.Pointer) {
	panic("jsonenc: no assembly")
}

func sortVector(*uint64, []string) { panic("jsonenc: no assembly") }
