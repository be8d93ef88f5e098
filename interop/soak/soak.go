package main

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"sync"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

// A target is a server, and what clients need to know of it.
type target struct {
	name    string
	command *exec.Cmd
	honest  []act
	// warmRounds is how often each honest client must do all its acts for the server's bounded stores to be full.
	warmRounds int

	// upload returns a good request with a body, and the body of its response.
	upload func(*client) (request, []byte)
	// invalid returns a request that is well formed, and fails validation.
	invalid func(*client) request
	// download returns a request whose response is long.
	download func(*client) request
	// feed returns a request for events that never end, and how they begin.
	feed     func(*client) (request, []byte)
	uploaded int // the status of an upload
	maxBytes int // of a body
}

// An act is one thing that a client does, in one request or a few.
type act struct {
	name string
	do   func(*client) error
}

const (
	honestClients = 4
	// rudePause spares the loopback ports, since each rude act takes a new one.
	rudePause = 5 * time.Millisecond
)

// soak starts t's server, drives it and stops it. It prints a line for each period.
func soak(ctx context.Context, t *target, p plan, out io.Writer) *tally {
	result := newTally()
	process, err := servertest.Start(t.command)
	if err != nil {
		result.fail("start", err)
		return result
	}
	defer func() { result.checkEnd(process.Stop()) }()
	s := &site{target: t, address: process.Address, timeout: p.timeout, tally: result}
	idle, err := goroutines(process)
	if err != nil {
		result.fail("sample", err)
		return result
	}
	s.drive(ctx, 0, t.warmRounds)
	for _, coding := range p.idleCodings {
		cost, err := s.idleCost(ctx, process, coding, idle, p.rest)
		if err != nil {
			result.fail("idle subscribers", err)
		}
		fmt.Fprintf(out, "%-7s %4.1f KiB for each idle subscriber, %s\n", t.name, float64(cost)/1024, coding)
	}
	var samples []sample
	for period := 1; period <= p.periods && ctx.Err() == nil; period++ {
		s.drive(ctx, p.period, 1)
		now, err := sampleAtRest(process, idle, p.rest)
		if err != nil {
			result.fail("sample", err)
			return result
		}
		samples = append(samples, now)
		fmt.Fprintf(out, "%-7s %7v %9d responses %7.2f MB live %4.0f MB held %4d goroutines\n", t.name,
			(time.Duration(period) * p.period).Round(time.Second/10), result.responses(), float64(now.live)/1e6, float64(now.held)/1e6, now.goroutines)
	}
	for _, err := range checkFlat(samples, idle) {
		result.fail("sample", err)
	}
	return result
}

// drive runs all the clients for a period, and until each honest one has done its acts so many times.
// However short that is, every act is done, but for those that wait for a timeout.
func (s *site) drive(ctx context.Context, period time.Duration, rounds int) {
	end := time.Now().Add(period)
	during, stop := context.WithCancel(ctx)
	var honest, rude sync.WaitGroup
	for first := range honestClients {
		honest.Go(func() {
			c := s.newClient(ctx)
			defer c.hangUp()
			for i := 0; ctx.Err() == nil && (i < rounds*len(s.honest) || time.Now().Before(end)); i++ {
				c.perform(s.honest[(first+i)%len(s.honest)])
			}
		})
	}
	repeat := func(ctx context.Context, acts ...act) {
		rude.Go(func() {
			c := s.newClient(ctx)
			for i := 0; ctx.Err() == nil && (i < len(acts) || during.Err() == nil); i++ {
				c.perform(acts[i%len(acts)])
				c.hangUp()
				time.Sleep(rudePause)
			}
		})
	}
	for _, acts := range [][]act{malformedActs, oversizedActs, disconnectingActs, slowActs} {
		repeat(ctx, acts...)
	}
	for _, a := range stallingActs {
		repeat(during, a) // the end of the period cuts these short
	}
	honest.Wait()
	stop()
	rude.Wait()
}

var panicText = regexp.MustCompile(`(?i)panic|fatal error|goroutine \d+ \[`)

// checkEnd judges what a server has logged, and how it has ended.
func (t *tally) checkEnd(log string, exit error) {
	if panicText.MatchString(log) {
		t.fail("log", faultf(panicked, "%.4000s", log))
	} else if log != "" {
		t.fail("log", faultf(logged, "%.4000s", log))
	}
	if exit != nil {
		t.fail("stop", exit)
	}
}
