package briskecho

import (
	"io"
	"math/bits"
	"sync"
)

// bodies holds buffers by the logarithm of their size, so that a small body never gets a large one.
var bodies [bits.UintSize]sync.Pool

func newBody(class int) *[]byte {
	if body, ok := bodies[class].Get().(*[]byte); ok {
		return body
	}
	return new(make([]byte, 0, 1<<class))
}

func freeBody(body *[]byte) {
	*body = (*body)[:0]
	bodies[bits.TrailingZeros(uint(cap(*body)))].Put(body)
}

// readBody returns all of r, for freeBody. Its buffer doubles only once it is full, so a slow client
// holds memory in proportion to what it has sent.
func readBody(r io.Reader) (*[]byte, error) {
	class := 12
	body := newBody(class)
	for {
		n, err := r.Read((*body)[len(*body):cap(*body)])
		*body = (*body)[:len(*body)+n]
		switch {
		case err == io.EOF:
			return body, nil
		case err != nil:
			return nil, err // the buffer is dropped: a reader that has timed out may have left a read running
		case len(*body) == cap(*body):
			class++
			full := body
			body = newBody(class)
			*body = append(*body, *full...)
			freeBody(full)
		}
	}
}
