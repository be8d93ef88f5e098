// Load measures examples/service with Gin's own binding and rendering on each JSON library, and with
// package web. It needs Linux, two cores, taskset and wrk.
//
//	go -C bench run ./load                          about three minutes
//	go -C bench run ./load -rounds 5 -turn 450ms    about 20 seconds
//	go -C bench run ./load -chart load.svg
//	go -C bench run ./load -stock                   also with no import of brisk, built with go and with brisk go
//	go -C bench run ./load -profiles /tmp/profiles  where the service's time goes
//
// The service has one core and GOMAXPROCS=1, and the generator has another. Requests alternate
// between listing a page of the workload "devices" and posting an order of the workload "large",
// which the service validates, stores and returns. There are 256 of each, and nothing is cached or compressed.
// A response that is not, byte for byte, what encoding/json gives fails the run.
//
// First wrk finds each library's capacity, which also gives the requests for each second of the
// service's user and system CPU, and the allocations. Then vegeta sends to each at 70% of the
// capacity of encoding/json (std), which gives the latency and the collector's pauses. A
// request's latency counts from when it was due, even if it was sent late. The libraries take turns,
// and each figure is the median of the rounds, or for the collector their mean.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/brisk-go/brisk/bench/internal/briskgo"
)

const (
	baseline   = "std"
	subject    = "web" // the service's default
	loadShare  = 0.7   // of the baseline's capacity, at which latency is measured
	warmUpRate = 5000  // requests a second

	minRequests = 100 // in a turn, for there to be a 99th percentile
	// maxTurn is well within the minute for which the service keeps a connection that vegeta has in reserve.
	maxTurn = 30 * time.Second
)

type options struct {
	rounds                   int
	turn                     time.Duration
	service, chart, profiles string
	stock                    bool
	brisk                    string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("load: ")
	var o options
	flag.IntVar(&o.rounds, "rounds", 19, "how many turns each library has, for capacity and again for latency")
	flag.DurationVar(&o.turn, "turn", time.Second, "the `length` of a turn, at most "+maxTurn.String())
	flag.StringVar(&o.service, "service", "", "run this `program`, a build of examples/service, and don't build one")
	flag.BoolVar(&o.stock, "stock", false, "add the service that doesn't import brisk, built with go ("+stock+") and with brisk go ("+stockWithBrisk+")")
	flag.StringVar(&o.brisk, "brisk", "", "with -stock, "+briskgo.FlagUsage)
	flag.StringVar(&o.chart, "chart", "", "write an SVG chart to this `file`")
	flag.StringVar(&o.profiles, "profiles", "", "measure nothing, but write each library's CPU and allocation profile of one turn to this `folder`")
	flag.Parse()
	if flag.NArg() > 0 || o.rounds < 1 || o.turn <= 0 || o.turn > maxTurn {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	results, err := run(ctx, o)
	if err == nil && results != nil {
		fmt.Print(results.table())
		if o.chart != "" {
			err = os.WriteFile(o.chart, results.chart(), 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run returns no results if it was asked for profiles.
func run(ctx context.Context, o options) (_ *results, err error) {
	folder, err := os.MkdirTemp("", "brisk-load")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	contenders, err := buildContenders(o, folder)
	if err != nil {
		return nil, err
	}
	m, err := newMix(folder)
	if err != nil {
		return nil, err
	}
	serviceCore, err := takeCore()
	if err != nil {
		return nil, err
	}
	var services []*service
	defer func() {
		for _, s := range services {
			err = errors.Join(err, s.stop())
		}
	}()
	for _, c := range contenders {
		s, err := startService(c, serviceCore, m)
		if err != nil {
			return nil, err
		}
		services = append(services, s)
		// Each exchange is made once, so that no turn pays for compiling a type or filling the store.
		if _, err := sendAtRate(s.Address, m, warmUpRate, len(m.exchanges)); err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	if o.profiles != "" {
		return nil, takeTurns(ctx, services, 1, func(s *service) error { return s.profile(ctx, m, o.turn, o.profiles) })
	}
	return compare(ctx, services, m, o)
}

func compare(ctx context.Context, services []*service, m *mix, o options) (*results, error) {
	r := &results{options: o, capacity: map[string][]turn{}, latency: map[string][]turn{}}
	for _, s := range services {
		r.names = append(r.names, s.name)
	}
	err := takeTurns(ctx, services, o.rounds, func(s *service) error {
		t, err := s.measure(func() (traffic, error) { return saturate(ctx, s.Address, m, o.turn) })
		r.capacity[s.name] = append(r.capacity[s.name], t)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.rate = loadShare * median(r.capacity[baseline], turn.rate)
	requests := max(minRequests, int(r.rate*o.turn.Seconds()))
	return r, takeTurns(ctx, services, o.rounds, func(s *service) error {
		t, err := s.measure(func() (traffic, error) { return sendAtRate(s.Address, m, r.rate, requests) })
		r.latency[s.name] = append(r.latency[s.name], t)
		return err
	})
}

// takeTurns starts each round with the next service, so that none always follows the same pause.
func takeTurns(ctx context.Context, services []*service, rounds int, take func(*service) error) error {
	for round := range rounds {
		for i := range services {
			s := services[(round+i)%len(services)]
			err := take(s)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}
