//go:build !stock

package main

import (
	"context"
	"iter"
	"strconv"
	"sync"
)

// A Change is a device as a PATCH has left it.
type Change struct {
	Serial int    `json:"serial" proto:"1"`
	Device Device `json:"device" proto:"2"`
}

// EventID is what a browser sends as Last-Event-ID when it connects again.
func (c *Change) EventID() string { return strconv.Itoa(c.Serial) }

// EventName is what a page passes to addEventListener.
func (c *Change) EventName() string { return "device" }

const keptChanges = 100

// A changeLog has the latest changes. Each subscriber reads it at its own pace, so a slow one holds up nobody.
type changeLog struct {
	stopping <-chan struct{}

	mu     sync.Mutex
	recent [keptChanges]*Change // by their serial numbers, round and round
	last   int
	grown  chan struct{} // is closed and replaced by each change
}

func newChangeLog(stopping <-chan struct{}) *changeLog {
	return &changeLog{stopping: stopping, grown: make(chan struct{})}
}

func (l *changeLog) add(d Device) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last++
	l.recent[l.last%keptChanges] = &Change{l.last, d}
	close(l.grown)
	l.grown = make(chan struct{})
}

func (l *changeLog) latest() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.last
}

// reaches reports whether all changes after a serial number are still kept.
func (l *changeLog) reaches(after int) bool {
	last := l.latest()
	return after >= max(last-keptChanges, 0) && after <= last
}

// next returns the change after a serial number, or the later one that has taken its place in the ring.
// If there is none yet, it returns a channel to wait on.
func (l *changeLog) next(after int) (*Change, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if after == l.last {
		return nil, l.grown
	}
	return l.recent[(after+1)%keptChanges], nil
}

// follow yields the changes after a serial number, until the client leaves or the server stops.
// It also ends for a client that has fallen behind, which learns of that when it connects again.
func (l *changeLog) follow(ctx context.Context, after int) iter.Seq2[*Change, error] {
	return func(yield func(*Change, error) bool) {
		for {
			change, grown := l.next(after)
			if change != nil {
				if after++; change.Serial != after || !yield(change, nil) {
					return
				}
				continue
			}
			select {
			case <-grown:
			case <-ctx.Done():
				return
			case <-l.stopping:
				return
			}
		}
	}
}
