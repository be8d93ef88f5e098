package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

const (
	// heapSlack is twice the band in which the service's heap moves once its store is full. The decoder's
	// blocks that the store keeps alive also hold refused requests, whose share depends on the machine's load.
	heapSlack = 2 << 20
	// goroutineSlack allows for those that serve the sample itself.
	goroutineSlack = 3
	// maxHeld is the size of the compressed-to-huge body, so a server that inflates one whole passes it.
	maxHeld = bombBytes
)

// A sample is the state of a server that has nothing to do.
type sample struct {
	live       uint64 // bytes of heap, after a collection
	held       uint64 // bytes ever taken from the system, which shows the peak
	stacks     uint64 // bytes of them
	goroutines int
}

func goroutines(p *servertest.Process) (n int, err error) {
	page, err := p.Debug("pprof/goroutine?debug=1")
	if err == nil {
		_, err = fmt.Sscanf(string(page), "goroutine profile: total %d", &n)
	}
	return n, err
}

// sampleAtRest gives the server some time to see that its clients have gone.
func sampleAtRest(p *servertest.Process, idle int, patience time.Duration) (s sample, err error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		if s.goroutines, err = goroutines(p); err != nil {
			return s, err
		}
		if s.goroutines <= idle+goroutineSlack || time.Now().After(deadline) {
			break
		}
	}
	// It takes two collections to empty a sync.Pool. This page has the figures from just after one.
	var page []byte
	for range 2 {
		if page, err = p.Debug("pprof/heap?gc=1&debug=1"); err != nil {
			return s, err
		}
	}
	return s, errors.Join(scanStatistic(page, "HeapAlloc", &s.live), scanStatistic(page, "Sys", &s.held), scanStatistic(page, "Stack", &s.stacks))
}

func scanStatistic(page []byte, name string, value *uint64) error {
	_, rest, _ := bytes.Cut(page, []byte("\n# "+name+" = "))
	_, err := fmt.Fscan(bytes.NewReader(rest), value)
	return err
}

// checkFlat compares the end of a run with its start. It takes the median heap of the first and of
// the last quarter, so that one odd sample neither fails a run nor hides a leak.
func checkFlat(samples []sample, idle int) (faults []error) {
	if len(samples) == 0 {
		return nil
	}
	quarter, last := max(1, len(samples)/4), samples[len(samples)-1]
	if from, to := medianLive(samples[:quarter]), medianLive(samples[len(samples)-quarter:]); to > from+heapSlack {
		faults = append(faults, faultf(heapGrows, "from %d to %d bytes", from, to))
	}
	if last.goroutines > idle+goroutineSlack {
		faults = append(faults, faultf(goroutinesGrow, "from %d to %d", idle, last.goroutines))
	}
	if last.held >= maxHeld {
		faults = append(faults, faultf(holdsTooMuch, "%d bytes", last.held))
	}
	return faults
}

func medianLive(samples []sample) uint64 {
	var live []uint64
	for _, s := range samples {
		live = append(live, s.live)
	}
	slices.Sort(live)
	return live[len(live)/2]
}
