package web

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
)

const (
	flushBytes = 32 << 10
	flushDelay = 10 * time.Millisecond
)

// An outlet is the body of a stream. Its first write sends the status. It gathers rows into large
// writes, and since the handler's goroutine may be stuck in the iterator, a timer sends those that wait.
type outlet struct {
	w           http.ResponseWriter
	r           *http.Request
	contentType string
	spoiler     string
	begun       bool // for the handler's goroutine alone

	mu      sync.Mutex // guards what follows, and w once it has begun
	pending *buffer
	timer   *time.Timer
	armed   bool
	ended   bool
	err     error // of w
}

func (o *outlet) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	first := !o.begun
	if first {
		describe(o.w.Header(), o.contentType, -1)
		o.w.WriteHeader(http.StatusOK)
		o.begun, o.pending = true, newBuffer()
	}
	if o.r.Method == http.MethodHead {
		return len(p), nil
	}
	o.pending.bytes = mem.Fit(append(o.pending.bytes, p...))
	// Some writers look at the headers only on their first write, which a timer mustn't make.
	if first || len(o.pending.bytes) >= flushBytes {
		o.drain()
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(flushDelay, o.tick)
	} else if !o.armed {
		o.timer.Reset(flushDelay)
	}
	o.armed = true
	return len(p), o.err
}

func (o *outlet) drain() {
	if o.err == nil && len(o.pending.bytes) > 0 {
		_, o.err = o.w.Write(o.pending.bytes)
	}
	if o.pending.bytes = o.pending.bytes[:0]; o.err != nil {
		o.pending.bytes = nil // see buffer.send
	}
}

func (o *outlet) flush() {
	if o.drain(); o.err == nil {
		if err := http.NewResponseController(o.w).Flush(); !errors.Is(err, http.ErrNotSupported) {
			o.err = err
		}
	}
}

func (o *outlet) tick() {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer func() { // no server stands behind this goroutine to do it
		if p := recover(); p != nil {
			o.err = internal(fmt.Errorf("web: the ResponseWriter has panicked: %v", p))
		}
	}()
	if o.armed = false; !o.ended {
		o.flush()
	}
}

// clientLeft reports whether the connection has refused a write.
func (o *outlet) clientLeft() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	_, ours := o.err.(*Problem)
	return o.err != nil && !ours
}

// end completes the body. Unless it fails, the outlet never touches the writer again.
func (o *outlet) end() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.drain(); o.err == nil {
		o.stop()
		o.pending.free()
	}
	return o.err
}

func (o *outlet) stop() {
	if o.ended = true; o.timer != nil {
		o.timer.Stop()
	}
}

// sever breaks off a body that has begun and not ended, and reports whether it has reached the
// connection. http.ErrAbortHandler alone won't do: Gin's Recovery, for one, swallows it, and the
// server then ends the body in good form.
func (o *outlet) sever() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.begun || o.ended {
		return false
	}
	o.stop()
	o.pending.bytes = append(o.pending.bytes, o.spoiler...)
	o.flush()
	// With a deadline in the past HTTP/1.1 can't write its last chunk, and HTTP/2 resets the stream.
	err := http.NewResponseController(o.w).SetWriteDeadline(time.Unix(1, 0))
	if err == nil && o.r.ProtoAtLeast(1, 1) || errors.Is(err, net.ErrClosed) {
		return true
	}
	return reset(o.w, !o.r.ProtoAtLeast(1, 1))
}

// reset closes w's connection. In HTTP/1.0 that is how a whole body ends, so there it must be hard.
func reset(w http.ResponseWriter, hard bool) bool {
	for { // a wrapper may refuse to give up a connection that has been written to
		wrapper, ok := w.(interface{ Unwrap() http.ResponseWriter })
		if !ok {
			break
		}
		w = wrapper.Unwrap()
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return false
	}
	if secure, ok := conn.(interface{ NetConn() net.Conn }); ok {
		conn = secure.NetConn() // closing TLS itself would announce a clean end
	}
	if tcp, ok := conn.(interface{ SetLinger(int) error }); ok && hard {
		_ = tcp.SetLinger(0) // failing that, the spoiler is all there is
	}
	return conn.Close() == nil
}
