// Soak drives two servers with honest and ill-behaved clients at once, and fails unless they stay sound:
//
//	go -C interop run ./soak                  five minutes
//	go -C interop run ./soak -duration 20s
//
// One is examples/service, and the other a net/http server on package web. Soak starts
// both, on loopback. Its clients send malformed, oversized and compressed-to-huge bodies, stall and
// disconnect. Each request has a token of its own, with which its body is filled. The run fails on:
//
//   - a panic, even one that is recovered and logged, or anything else in a server's log;
//   - a status of 500 or more;
//   - another request's token in any response;
//   - an honest response that differs by a byte from what is due, or a bad request that gets the wrong status;
//   - a stalled client that is never dropped;
//   - a subscriber that waits on a feed, compressed or not, and costs 64 KiB;
//   - a live heap or a number of goroutines that grows, or a server that ever holds 256 MiB.
//
// The heap rises while a server's bounded stores fill, so the load first runs until they have. It then
// stops after each of up to 20 periods, and the heap and the goroutines are counted at rest. The
// heap may end at most 2 MiB higher than it began, which in five minutes is a few bytes a request.
// The filling and the pauses add to the duration.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

// A plan is the timing of a run.
type plan struct {
	periods int
	period  time.Duration
	timeout time.Duration // the servers' own, for reading a request; they have twice that for writing
	rest    time.Duration // the longest wait for a server to see that its clients have gone

	idleCodings []string // those in which to weigh idle subscribers
}

var allCodings = append([]string{"identity"}, codings...)

// serveVariable, if it is in the environment, makes this program the web server with that timeout.
const serveVariable = "BRISK_SOAK_SERVE"

func main() {
	log.SetFlags(0)
	log.SetPrefix("soak: ")
	if os.Getenv(serveVariable) != "" {
		serve(newWebHandler())
		return
	}
	duration := flag.Duration("duration", 5*time.Minute, "how `long` the load lasts")
	flag.Parse()
	if flag.NArg() > 0 || *duration < time.Second {
		flag.Usage()
		os.Exit(2)
	}
	// A period must outlast the timeouts, if stalled clients are to meet them.
	periods := min(max(int(*duration/(5*time.Second)), 3), 20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p := plan{periods: periods, period: *duration / time.Duration(periods), timeout: time.Second, rest: 3 * time.Second, idleCodings: allCodings}
	if err := run(ctx, p, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, p plan, out io.Writer) (err error) {
	folder, err := os.MkdirTemp("", "brisk-soak")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	program, err := servertest.BuildService(folder)
	if err != nil {
		return err
	}
	targets, err := newTargets(program, folder, p.timeout)
	if err != nil {
		return err
	}
	return soakAll(ctx, targets, p, out)
}

func newTargets(program, folder string, timeout time.Duration) ([]*target, error) {
	service, serviceErr := serviceTarget(program, folder, timeout)
	web, webErr := webTarget(timeout)
	return []*target{service, web}, errors.Join(serviceErr, webErr)
}

func soakAll(ctx context.Context, targets []*target, p plan, out io.Writer) (err error) {
	tallies := make([]*tally, len(targets))
	var all sync.WaitGroup
	for i, t := range targets {
		all.Go(func() { tallies[i] = soak(ctx, t, p, out) })
	}
	all.Wait()
	for i, t := range targets {
		tallies[i].print(out, t.name)
		if len(tallies[i].faults) > 0 {
			err = errors.Join(err, fmt.Errorf("%s has failed", t.name))
		}
	}
	return errors.Join(err, context.Cause(ctx))
}
