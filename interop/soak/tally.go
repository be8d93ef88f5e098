package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
)

// A kind is a way in which a server can fail.
type kind string

const (
	panicked               kind = "panic"
	logged                 kind = "message in the log"
	serverError            kind = "5xx"
	foreignBytes           kind = "another request's bytes"
	wrongBody              kind = "wrong body"
	wrongStatus            kind = "wrong status"
	neverDropped           kind = "stalled client not dropped"
	heapGrows              kind = "heap grows"
	goroutinesGrow         kind = "goroutines grow"
	holdsTooMuch           kind = "too much memory held"
	subscriberCostsTooMuch kind = "idle subscriber costs too much"
	unanswered             kind = "no answer" // and any other error
)

var kinds = []kind{
	panicked, logged, serverError, foreignBytes, wrongBody, wrongStatus, neverDropped, heapGrows, goroutinesGrow, holdsTooMuch,
	subscriberCostsTooMuch, unanswered,
}

type fault struct {
	error
	kind kind
}

func faultf(k kind, format string, args ...any) error { return fault{fmt.Errorf(format, args...), k} }

// A tally counts what has happened to one server.
type tally struct {
	mu       sync.Mutex
	acts     map[string]int
	statuses map[int]int
	faults   map[kind]int
	examples map[kind]string // the first of each
}

func newTally() *tally {
	return &tally{acts: map[string]int{}, statuses: map[int]int{}, faults: map[kind]int{}, examples: map[kind]string{}}
}

func (t *tally) countAct(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.acts[name]++
}

func (t *tally) countStatus(status int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.statuses[status]++
}

func (t *tally) fail(where string, err error) {
	k := unanswered
	if f, ok := errors.AsType[fault](err); ok {
		k = f.kind
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.faults[k]++; t.faults[k] == 1 {
		t.examples[k] = where + ": " + err.Error()
	}
}

func (t *tally) responses() (n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, count := range t.statuses {
		n += count
	}
	return n
}

// print is for when the clients have ended.
func (t *tally) print(out io.Writer, name string) {
	fmt.Fprintf(out, "\n%s: acts\n", name)
	for _, act := range slices.Sorted(maps.Keys(t.acts)) {
		fmt.Fprintf(out, "%10d  %s\n", t.acts[act], act)
	}
	fmt.Fprintf(out, "%s: responses by status\n", name)
	for _, status := range slices.Sorted(maps.Keys(t.statuses)) {
		fmt.Fprintf(out, "%10d  %d\n", t.statuses[status], status)
	}
	fmt.Fprintf(out, "%s: faults\n", name)
	for _, k := range kinds {
		fmt.Fprintf(out, "%10d  %s\n", t.faults[k], k)
		if t.faults[k] > 0 {
			fmt.Fprintf(out, "%10s  the first: %s\n", "", t.examples[k])
		}
	}
}
