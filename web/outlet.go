package web

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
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
	form        *streamForm
	contentType string
	coding      *coding
	begun       bool // for the handler's goroutine alone

	mu           sync.Mutex     // guards what follows, and w once it has begun
	compressor   compressor     // or nil
	pending      *buffer        // nil while nothing waits, so that an idle stream holds no buffer
	spare        streamio.Spare // what pending has grown to for a large row
	timer, pulse *time.Timer
	writeTimeout time.Duration // of each write, if the server's is not to end the stream
	armed        bool
	ended        bool
	err          error // of w
}

func (o *outlet) begin() {
	h := o.w.Header()
	describe(h, o.contentType, unknownSize)
	if o.coding != nil {
		retagOwn(h, o.coding)
		h["Content-Encoding"] = []string{o.coding.name}
		o.compressor = o.coding.newCompressor()
	}
	o.w.WriteHeader(http.StatusOK)
	o.begun = true
}

// beginFeed sends the headers now, and from then on a heartbeat if interval is positive.
func (o *outlet) beginFeed(interval time.Duration) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	h := o.w.Header()
	if h["Cache-Control"] == nil {
		h.Set("Cache-Control", "no-cache")
	}
	h.Set("X-Accel-Buffering", "no") // or nginx holds the rows back
	if server, ok := o.r.Context().Value(http.ServerContextKey).(*http.Server); ok {
		o.writeTimeout = server.WriteTimeout
	}
	o.begin()
	if o.r.Method == http.MethodHead {
		return nil
	}
	// Some clients and proxies pass the headers on only with the first byte of the body.
	o.queue([]byte(o.form.heartbeat))
	o.flush()
	if interval > 0 && o.form.heartbeat != "" {
		o.pulse = time.AfterFunc(interval, func() {
			o.onTimer(func() {
				o.queue([]byte(o.form.heartbeat))
				o.flush()
				o.pulse.Reset(interval)
			})
		})
	}
	return o.err
}

// Write takes one or more whole rows.
func (o *outlet) Write(rows []byte) (int, error) { return len(rows), o.add(nil, rows) }

// add takes a row in two parts, between which no heartbeat comes.
func (o *outlet) add(head, rest []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	first := !o.begun
	if first {
		o.begin()
	}
	if o.r.Method == http.MethodHead {
		return nil
	}
	o.queue(head)
	o.queue(rest)
	// Some writers look at the headers only on their first write, which a timer mustn't make.
	if first || len(o.pending.bytes) >= flushBytes {
		o.drain(false)
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(flushDelay, o.tick)
	} else if !o.armed {
		o.timer.Reset(flushDelay)
	}
	o.armed = true
	return o.err
}

// queues has only small buffers, since rows wait in them. One from newBuffer may have been a giant's.
var queues = sync.Pool{New: func() any { return new(buffer) }}

func (o *outlet) queue(text []byte) {
	if o.pending == nil {
		o.pending = queues.Get().(*buffer)
	}
	o.pending.bytes = append(o.spare.Grow(o.pending.bytes, len(text)), text...)
}

func (o *outlet) freeQueue(b *buffer) {
	b.bytes = o.spare.Shelve(b.bytes)
	queues.Put(b)
}

// drain writes what waits, and if isLast, what ends its coding.
func (o *outlet) drain(isLast bool) {
	o.queue(nil)
	plain := o.pending
	o.pending = nil
	if o.compressor == nil || len(plain.bytes) == 0 && !isLast {
		if o.send(plain) {
			o.freeQueue(plain)
		}
		return
	}
	compressed := newBuffer()
	compressed.bytes = o.compressor.add(compressed.bytes, plain.bytes, isLast)
	o.freeQueue(plain)
	if o.send(compressed) {
		compressed.free()
	}
}

// send writes b, and reports whether it may be used again: see buffer.send.
func (o *outlet) send(b *buffer) bool {
	if o.err == nil && len(b.bytes) > 0 {
		b.bytes = mem.Fit(b.bytes)
		o.setDeadline(true)
		_, o.err = o.w.Write(b.bytes)
	}
	return o.err == nil
}

func (o *outlet) flush() {
	if o.drain(false); o.err != nil {
		return
	}
	o.setDeadline(true)
	if err := http.NewResponseController(o.w).Flush(); !errors.Is(err, http.ErrNotSupported) {
		o.err = err
	}
	o.setDeadline(false) // in HTTP/2 it would end even a stream that has nothing to write
}

// setDeadline gives a feed's next write the server's WriteTimeout, or takes the deadline away.
func (o *outlet) setDeadline(on bool) {
	if o.writeTimeout <= 0 || o.err != nil {
		return
	}
	var deadline time.Time
	if on {
		deadline = time.Now().Add(o.writeTimeout)
	}
	_ = http.NewResponseController(o.w).SetWriteDeadline(deadline) // failing that, the server's own holds
}

func (o *outlet) tick() {
	o.onTimer(func() {
		o.armed = false
		o.flush()
	})
}

// onTimer does a timer's work, unless the body has ended.
func (o *outlet) onTimer(work func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer func() { // no server stands behind this goroutine to do it
		if p := recover(); p != nil {
			o.err = internal(fmt.Errorf("web: the ResponseWriter has panicked: %v", p))
		}
	}()
	if !o.ended {
		work()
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
	if o.r.Method != http.MethodHead {
		o.drain(true)
	}
	if o.err == nil {
		o.stop()
		o.setDeadline(true) // for what the server has yet to write
	}
	return o.err
}

func (o *outlet) stop() {
	o.ended = true
	for _, timer := range [...]*time.Timer{o.timer, o.pulse} {
		if timer != nil {
			timer.Stop()
		}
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
	o.queue([]byte(o.form.spoiler))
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
