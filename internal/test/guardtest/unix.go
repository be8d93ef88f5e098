//go:build linux || darwin

package guardtest

import (
	"syscall"
	"testing"
)

// Bytes returns at least n bytes between two pages that fault when touched.
func Bytes(t testing.TB, n int) []byte {
	page := syscall.Getpagesize()
	n = (n + page - 1) / page * page
	all, err := syscall.Mmap(-1, 0, n+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(all) })
	inner := all[page : page+n : page+n]
	if err := syscall.Mprotect(inner, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}
