package main

import (
	"errors"
	"net/http"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	vegeta "github.com/tsenart/vegeta/v12/lib"
)

// sendAtRate has vegeta send requests of the mix, so many a second, however slowly they are answered.
func sendAtRate(address string, m *mix, rate float64, requests int) (traffic, error) {
	// A collection in the generator would show as the service's latency.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))

	transport, err := newTransport(address, m)
	if err != nil {
		return traffic{}, err
	}
	defer transport.close()
	pacer := pacer{rate: rate, hits: uint64(requests)}
	attacker := vegeta.NewAttacker(vegeta.Client(&http.Client{Transport: transport}), vegeta.Workers(maxInFlight), vegeta.MaxWorkers(maxInFlight))
	targets := vegeta.NewStaticTargeter(vegeta.Target{URL: "http://" + address}) // the transport has the real ones

	start := time.Now()
	latencies := make([]time.Duration, 0, pacer.hits)
	for result := range attacker.Attack(targets, pacer, 0, "") {
		latencies = append(latencies, result.Latency)
		if result.Error != "" && err == nil {
			err = errors.New(result.Error)
			attacker.Stop()
		}
	}
	elapsed := time.Since(start)
	slices.Sort(latencies)
	return traffic{requests: len(latencies), elapsed: elapsed, latencies: latencies}, err
}

// maxInFlight bounds the requests that wait for a service that has stalled. Past it, the rest are sent late.
const maxInFlight = 256

// A pacer is a vegeta.Pacer that does its own waiting, without sleep. time.Sleep takes at least a
// millisecond on an idle core, so requests would arrive in bursts and queue.
type pacer struct {
	rate float64
	hits uint64 // in all
}

func (p pacer) Rate(time.Duration) float64 { return p.rate }

func (p pacer) Pace(elapsed time.Duration, hits uint64) (wait time.Duration, stop bool) {
	due := time.Now().Add(time.Duration(float64(hits)/p.rate*float64(time.Second)) - elapsed)
	for time.Now().Before(due) {
		runtime.Gosched()
	}
	return 0, hits >= p.hits
}
