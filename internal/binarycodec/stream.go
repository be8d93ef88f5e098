package binarycodec

import (
	"bufio"
	"bytes"
	"io"
	"sync"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A smallBuffer serves most calls of read and write, for less than the pools of mem cost.
type smallBuffer [256]byte

var smallBuffers = sync.Pool{New: func() any { return new(smallBuffer) }}

func takeBuffer(size int) []byte {
	if size <= len(smallBuffer{}) {
		return smallBuffers.Get().(*smallBuffer)[:]
	}
	return mem.NewBuffer(size)
}

func freeBuffer(buf []byte) {
	if len(buf) == len(smallBuffer{}) {
		smallBuffers.Put((*smallBuffer)(buf))
	} else {
		mem.FreeBuffer(buf)
	}
}

// read takes all the bytes before it converts any, so that an error leaves the values untouched.
func (p *Program) read(r io.Reader, values unsafe.Pointer, n int) error {
	size := n * p.stride.from
	var few [32]byte
	if ready := takeReady(r, size, &few); ready != nil {
		p.RunEach(values, mem.BytesData(ready), n)
		return nil
	}
	buf := takeBuffer(size)
	clear(buf[:size]) // r must not see what another caller left
	_, err := io.ReadFull(r, buf[:size:size])
	if err == nil {
		p.RunEach(values, mem.BytesData(buf), n)
	}
	freeBuffer(buf)
	return err
}

// takeReady reads size bytes from the commonest readers without a pooled buffer, if they are at hand.
// Otherwise it returns nil. It leaves r as a Read would, so none of its calls can fail.
func takeReady(r io.Reader, size int, few *[32]byte) []byte {
	if size == 0 {
		return nil
	}
	switch r := r.(type) {
	case *bytes.Reader:
		if size <= min(r.Len(), len(few)) {
			_, _ = r.Read(few[:size])
			return few[:size]
		}
	case *bytes.Buffer:
		if size <= r.Len() {
			return r.Next(size)
		}
	case *bufio.Reader:
		if size <= r.Buffered() {
			ready, _ := r.Peek(size)
			_, _ = r.Discard(size - 1)
			_, _ = r.ReadByte() // so that UnreadByte works
			return ready
		}
	}
	return nil
}

func (p *Program) write(w io.Writer, values unsafe.Pointer, n int) error {
	size := n * p.stride.to
	var room []byte
	switch w := w.(type) {
	case *bytes.Buffer:
		room = w.AvailableBuffer()
	case *bufio.Writer:
		room = w.AvailableBuffer()
	}
	if size < cap(room) {
		p.RunEach(mem.BytesData(room), values, n)
		_, err := w.Write(room[:size])
		return err
	}
	buf := takeBuffer(size)
	p.RunEach(mem.BytesData(buf), values, n)
	_, err := w.Write(buf[:size:size])
	freeBuffer(buf)
	return err
}
