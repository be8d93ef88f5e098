//go:build linux || darwin

package protocodec

import (
	"bytes"
	"syscall"
	"testing"

	"github.com/brisk-go/brisk/internal/mem"
)

// Both directions read more than they need, which must never reach another page.
func TestReadsStayInTheirPage(t *testing.T) {
	size := syscall.Getpagesize()
	all, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Munmap(all) }()
	page := all[size : 2*size]
	if err := syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	type message struct {
		Number int64   `proto:"1"`
		List   []int64 `proto:"2"`
		Text   string  `proto:"3"`
	}
	for n := 1; n < 100; n++ {
		for _, place := range []func(n int) []byte{func(n int) []byte { return page[:n] }, func(n int) []byte { return page[size-n:] }} {
			text := bytes.Repeat([]byte{'a'}, n)
			copy(place(n), text)
			for _, v := range []message{{Text: mem.AsString(place(n))}, {Number: 1 << (n % 63)}, {List: []int64{1 << (n % 63), 300}}} {
				data, err := Marshal(&v, false)
				if err != nil {
					t.Fatal(err)
				}
				copy(place(len(data)), data)
				var got message
				err = Unmarshal(place(len(data)), &got, nil, false)
				if err != nil || got.Number != v.Number || len(got.List) != len(v.List) || got.Text != string(text[:len(v.Text)]) {
					t.Fatalf("%x: got %v, %v", data, got, err)
				}
			}
		}
	}
}
