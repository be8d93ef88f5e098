// Package waittest checks that a call which waits for its peer holds memory in proportion to its own data.
package waittest

import (
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// Large is far more than a waiting call may hold.
var Large = strings.Repeat("x", 2<<20)

// A Peer is a reader, and a writer of responses, that takes everything. A slow one blocks at first.
type Peer struct {
	waiting, resume chan struct{} // nil unless it is slow
	once            sync.Once
	// Body is what Read gives, once it has waited.
	Body io.Reader
}

// Wait blocks if p is slow, until the measuring is over.
func (p *Peer) Wait() {
	if p.waiting != nil {
		p.once.Do(func() { p.waiting <- struct{}{} })
		<-p.resume
	}
}

// Read waits, and then reads Body.
func (p *Peer) Read(b []byte) (int, error) {
	p.Wait()
	if p.Body == nil {
		return 0, io.EOF
	}
	return p.Body.Read(b)
}

// Write waits, and discards b.
func (p *Peer) Write(b []byte) (int, error) {
	p.Wait()
	runtime.KeepAlive(b)
	return len(b), nil
}

// Header returns a header that nothing reads.
func (*Peer) Header() http.Header { return http.Header{} }

// WriteHeader does nothing.
func (*Peer) WriteHeader(int) {}

// Check makes calls that each follow a large one, and then wait for their peer. It fails if they hold much.
func Check(t *testing.T, large, waiting func(*Peer)) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs large values")
	}
	const calls, most = 8, 256 << 10
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that a pool gives what it has just been given
	large(new(Peer))                                // plans and tables are no call's own
	before := heaptest.Live()
	blocked, resume := make(chan struct{}), make(chan struct{})
	var all sync.WaitGroup
	for range calls {
		large(new(Peer))
		all.Go(func() { waiting(&Peer{waiting: blocked, resume: resume}) })
		<-blocked
	}
	held := (heaptest.Live() - before) / calls
	close(resume)
	all.Wait()
	if held > most {
		t.Errorf("each waiting call holds %d KiB", held>>10)
	}
}
