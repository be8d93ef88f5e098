package briskgin

import (
	"bytes"
	"sync"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// release pools b, unless it is large and mostly unused: small bodies would keep a giant's buffer for ever.
func release(b *bytes.Buffer) {
	if b.Cap() <= max(64<<10, 8*b.Len()) {
		b.Reset()
		buffers.Put(b)
	}
}
