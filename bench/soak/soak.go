package main

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"sync"
	"time"

	"github.com/brisk-go/brisk/bench/server"
)

// A target is a server, and what clients need to know of it.
type target struct {
	name    string
	command *exec.Cmd
	honest  []act
	// fill replaces all that the server's bounded stores hold. Each sample of the heap then finds them
	// equally full, and a difference is a leak.
	fill func(*client) error

	// upload returns a good request with a body, and the body of its response.
	upload func(*client) (request, []byte)
	// invalid returns a request that is well formed, and fails validation.
	invalid func(*client) request
	// download returns a request whose response is long.
	download   func(*client) request
	uploaded   int // the status of an upload
	maxBytes   int // of a body
	bombStatus int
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
	process, err := server.Start(t.command)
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
	var samples []sample
	for period := 1; period <= p.periods && ctx.Err() == nil; period++ {
		s.drive(ctx, p.period)
		s.perform(ctx, act{"fill", t.fill})
		now, err := sampleAtRest(process, idle, 2*p.timeout+time.Second)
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

// drive runs all the clients for a period.
func (s *site) drive(ctx context.Context, period time.Duration) {
	during, cancel := context.WithTimeout(ctx, period)
	defer cancel()
	var clients sync.WaitGroup
	repeat := func(ctx context.Context, acts []act, first int, pause time.Duration) {
		clients.Go(func() {
			c := s.newClient(ctx)
			defer c.hangUp()
			// However short the period, every act is done.
			for i := first; ctx.Err() == nil && (during.Err() == nil || i < first+len(acts)); i++ {
				c.perform(acts[i%len(acts)])
				if pause > 0 {
					c.hangUp()
					time.Sleep(pause)
				}
			}
		})
	}
	for i := range honestClients {
		repeat(ctx, s.honest, i, 0)
	}
	for _, acts := range [][]act{malformedActs, oversizedActs, disconnectingActs} {
		repeat(ctx, acts, 0, rudePause)
	}
	for _, a := range slowActs {
		repeat(during, []act{a}, 0, rudePause) // the end of the period cuts these short
	}
	clients.Wait()
}

// perform does one act, on a connection of its own.
func (s *site) perform(ctx context.Context, a act) {
	c := s.newClient(ctx)
	defer c.hangUp()
	c.perform(a)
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
