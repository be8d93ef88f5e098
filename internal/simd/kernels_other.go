//go:build !amd64 || purego

package simd

import "unsafe"

const hasAssembly = false

func detect() tier { return portable }

func indexVector(*Index, unsafe.Pointer, int, int, indexMode) suspects { panic("simd: no assembly") }

// QuoteVector needs assembly, which this build lacks. It returns nil.
func QuoteVector(unsafe.Pointer, string, *Escapes) unsafe.Pointer { return nil }

func bracketsVector(*nesting, unsafe.Pointer, int) int { panic("simd: no assembly") }

func indexUnsafeVector([]byte) int { return 0 }

// Prefetch asks the cache for the n bytes at address. It reads nothing, so they need not be mapped.
func Prefetch(uintptr, int) {}
