//go:build !(linux || darwin)

package simd

import "testing"

// guarded has no guard pages on this system.
func guarded(_ testing.TB, n int) []byte { return make([]byte, n) }
