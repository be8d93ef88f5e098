//go:build !(linux || darwin)

package guardtest

import "testing"

// Bytes has no guard pages on this system.
func Bytes(_ testing.TB, n int) []byte { return make([]byte, n) }
