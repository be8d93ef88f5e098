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
// A latency counts from when the request was due. vegeta's own counts from when it was sent, and so
// leaves out the wait of those that a stall has held back.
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
	pacer := &pacer{rate: rate, hits: uint64(requests)}
	attacker := vegeta.NewAttacker(vegeta.Client(&http.Client{Transport: transport}), vegeta.Workers(maxInFlight), vegeta.MaxWorkers(maxInFlight))
	targets := vegeta.NewStaticTargeter(vegeta.Target{URL: "http://" + address}) // the transport has the real ones

	t := traffic{requests: requests, latencies: make([]time.Duration, 0, requests), delays: make([]time.Duration, 0, requests)}
	for result := range attacker.Attack(targets, pacer, 0, "") {
		delay := result.Timestamp.Sub(pacer.due(result.Seq))
		t.delays, t.latencies = append(t.delays, delay), append(t.latencies, delay+result.Latency)
		if result.Error != "" && err == nil {
			err = errors.New(result.Error)
			attacker.Stop()
		}
	}
	t.elapsed = time.Since(pacer.start)
	slices.Sort(t.latencies)
	slices.Sort(t.delays)
	return t, err
}

// maxInFlight bounds the requests that wait for a service that has stalled. Past it, the rest are sent late.
const maxInFlight = 256

// A pacer is a vegeta.Pacer that does its own waiting, without sleep. time.Sleep takes at least a
// millisecond on an idle core, so requests would arrive in bursts and queue.
type pacer struct {
	rate  float64
	hits  uint64    // in all
	start time.Time // set before the first hit
}

func (p *pacer) Rate(time.Duration) float64 { return p.rate }

func (p *pacer) Pace(_ time.Duration, hits uint64) (wait time.Duration, stop bool) {
	if hits == 0 {
		runtime.Gosched() // lets the workers start
		p.start = time.Now()
	}
	for due := p.due(hits); time.Now().Before(due); {
		runtime.Gosched()
	}
	return 0, hits >= p.hits
}

// due returns when a hit, counted from 0, should be sent.
func (p *pacer) due(hit uint64) time.Time {
	return p.start.Add(time.Duration(float64(hit) / p.rate * float64(time.Second)))
}
