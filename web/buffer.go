package web

import (
	"net/http"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A buffer holds output until it is written.
type buffer struct{ bytes []byte }

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func newBuffer() *buffer { return buffers.Get().(*buffer) }

func (b *buffer) free() {
	if !mem.Oversized(cap(b.bytes), len(b.bytes)) {
		b.bytes = b.bytes[:0]
		buffers.Put(b)
	}
}

// Write appends p, and never fails.
func (b *buffer) Write(p []byte) (int, error) {
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

// indent lays out the JSON that b holds. Each line but the first begins with prefix.
func (b *buffer) indent(prefix string) (err error) {
	compact := newBuffer()
	defer compact.free()
	compact.bytes = append(compact.bytes, b.bytes...)
	b.bytes, err = jsonscan.AppendIndent(b.bytes[:0], compact.bytes, prefix, indent, false)
	return err
}

func (b *buffer) prettify() error {
	err := b.indent("")
	b.bytes = append(b.bytes, '\n')
	return err
}

// send writes b as a whole response, and frees it.
func (b *buffer) send(w http.ResponseWriter, r *http.Request, status int, contentType string) {
	b.bytes = mem.Fit(b.bytes) // the client may be slow
	describe(w.Header(), contentType, len(b.bytes))
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		if _, err := w.Write(b.bytes); err != nil {
			return // HTTP/2 may fail while its connection still reads the bytes, so they can't be reused
		}
	}
	b.free()
}
