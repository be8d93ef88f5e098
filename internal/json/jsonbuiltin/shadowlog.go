package jsonbuiltin

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

const (
	maxListed     = 100 // distinct differences; the rest are only counted
	countInterval = time.Minute
)

// A shadowLog prints what shadowing finds. It works within the program's calls: a goroutine of its own
// would show in checks for leaks, and would keep the runtime from noticing a deadlock.
type shadowLog struct {
	out    io.Writer
	engine string

	mu          sync.Mutex
	listed      map[jsonroute.Difference]bool
	differences uint64
	calls       uint64
	countedAt   time.Time
}

func newShadowLog(out io.Writer, engine string) *shadowLog {
	return &shadowLog{out: out, engine: engine, listed: map[jsonroute.Difference]bool{}}
}

// difference prints d, unless it has printed the same before.
func (l *shadowLog) difference(d jsonroute.Difference) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.differences++
	if !l.listed[d] && len(l.listed) < maxListed {
		l.listed[d] = true
		fmt.Fprintf(l.out, "%s: shadow: difference in %v\n", l.engine, d)
	}
}

// counted prints the counts at the first call, the second, the fourth and so on, and at least once
// a minute while there are calls. A program gives no notice of its end, so there is no last line.
func (l *shadowLog) counted() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls++
	isPowerOfTwo := l.calls&(l.calls-1) == 0
	if !isPowerOfTwo && time.Since(l.countedAt) < countInterval {
		return
	}
	l.countedAt = time.Now()
	c := jsonroute.CountShadowed()
	fmt.Fprintf(l.out, "%s: shadow: compared %d in full and %d but for values with methods; skipped %d for a method and %d for depth; %d differed\n",
		l.engine, c.Compared, c.ComparedWithStandIns, c.SkippedForMethod, c.SkippedForDepth, l.differences)
}
