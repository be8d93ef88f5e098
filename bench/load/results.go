package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/internal/report"
)

// Results hold each library's turns.
type results struct {
	options
	names             []string // of the contenders
	capacity, latency map[string][]turn
	rate              float64 // of the turns for latency
}

func (t turn) rate() float64          { return float64(t.requests) / t.elapsed.Seconds() }
func (t turn) perCPUSecond() float64  { return float64(t.requests) / t.cpu.Seconds() }
func (t turn) allocs() float64        { return float64(t.allocations) / float64(t.requests) }
func (t turn) kilobytes() float64     { return float64(t.allocatedBytes) / 1e3 / float64(t.requests) }
func (t turn) cycles() float64        { return float64(t.collections) / t.elapsed.Seconds() }
func (t turn) pauses() float64        { return 1e3 * t.paused.Seconds() / t.elapsed.Seconds() }
func (t turn) serviceBusy() float64   { return 100 * t.cpu.Seconds() / t.elapsed.Seconds() }
func (t turn) generatorBusy() float64 { return 100 * t.generatorCPU.Seconds() / t.elapsed.Seconds() }

// percentile returns a function for the milliseconds within which p% of a turn's requests were answered.
func percentile(p float64) func(turn) float64 {
	return func(t turn) float64 { return millisecondsAt(p, t.latencies) }
}

// lateness is the part of the latency that may be the generator's own.
func (t turn) lateness() float64 { return millisecondsAt(95, t.delays) }

func millisecondsAt(percent float64, sorted []time.Duration) float64 {
	return 1e3 * sorted[int(math.Ceil(percent*float64(len(sorted))/100))-1].Seconds()
}

func median(turns []turn, figure func(turn) float64) float64 {
	values := make([]float64, len(turns))
	for i, t := range turns {
		values[i] = figure(t)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (r *results) quantity(title, format string, turns map[string][]turn, figure func(turn) float64) report.Quantity {
	q := report.Quantity{Title: title, Format: format}
	for _, library := range r.names {
		q.Values = append(q.Values, median(turns[library], figure))
	}
	return q
}

// average is for the collector's figures. A turn has so few collections that a median would be too coarse.
func (r *results) average(title, format string, turns map[string][]turn, figure func(turn) float64) report.Quantity {
	q := report.Quantity{Title: title, Format: format, Values: make([]float64, len(r.names))}
	for i, library := range r.names {
		for _, t := range turns[library] {
			q.Values[i] += figure(t) / float64(len(turns[library]))
		}
	}
	return q
}

func (r *results) table() string {
	var out strings.Builder
	section := func(heading string, quantities ...report.Quantity) {
		fmt.Fprintf(&out, "\n%-32s", heading)
		for _, library := range r.names {
			fmt.Fprintf(&out, "%9s", library)
		}
		for _, q := range quantities {
			fmt.Fprintf(&out, "\n  %-30s", q.Title)
			for _, value := range q.Values {
				fmt.Fprintf(&out, "%9s", fmt.Sprintf(q.Format, value))
			}
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%s\n%s\n", measure.Environment(), r.method())
	section("At capacity (wrk)",
		r.quantity("requests per CPU-second", "%.0f", r.capacity, turn.perCPUSecond),
		r.quantity("requests a second", "%.0f", r.capacity, turn.rate),
		r.quantity("allocations a request", "%.0f", r.capacity, turn.allocs),
		r.quantity("kB allocated a request", "%.1f", r.capacity, turn.kilobytes),
		r.quantity("service busy", "%.0f%%", r.capacity, turn.serviceBusy),
		r.quantity("generator busy", "%.0f%%", r.capacity, turn.generatorBusy))
	section(fmt.Sprintf("At %.0f a second (vegeta)", r.rate),
		r.quantity("rate achieved", "%.0f", r.latency, turn.rate),
		r.quantity("p50, ms", "%.3f", r.latency, percentile(50)),
		r.quantity("p95, ms", "%.3f", r.latency, percentile(95)),
		r.quantity("p99, ms", "%.3f", r.latency, percentile(99)),
		r.quantity("sent late, p95, ms", "%.3f", r.latency, turn.lateness),
		r.average("collections a second, mean", "%.1f", r.latency, turn.cycles),
		r.average("GC pauses, ms a second, mean", "%.3f", r.latency, turn.pauses),
		r.quantity("service busy", "%.0f%%", r.latency, turn.serviceBusy))
	out.WriteString("\n")
	for _, peer := range r.names {
		if peer != subject {
			out.WriteString(r.lead(subject, peer))
		}
	}
	out.WriteString(r.lead("brisk", baseline))
	if r.stock {
		out.WriteString(r.lead(stockWithBrisk, stock))
	}
	if busy := r.quantity("", "", r.capacity, turn.serviceBusy); slices.Min(busy.Values) < 95 {
		out.WriteString("A service had less than 95% of its core at capacity. If the machine was in use, don't trust this run.\n")
	}
	return out.String()
}

func (r *results) lead(name, peer string) string {
	return fmt.Sprintf("%s has %.2f times the requests per CPU-second of %s, and %.2f times its p95.\n", name,
		median(r.capacity[name], turn.perCPUSecond)/median(r.capacity[peer], turn.perCPUSecond), peer,
		median(r.latency[name], percentile(95))/median(r.latency[peer], percentile(95)))
}

func (r *results) method() string {
	return fmt.Sprintf("Lists of 50 devices and validated orders, in an even mix, on one core. Medians of %d turns of %v.", r.rounds, r.turn)
}

func (r *results) chart() []byte {
	return report.QuantityChart("One Gin service with each JSON library, and with package web", r.method(), r.names, subject, []report.Quantity{
		r.quantity("Requests per CPU-second (longer is better)", "%.0f", r.capacity, turn.perCPUSecond),
		r.quantity("Allocations a request", "%.0f", r.capacity, turn.allocs),
		r.quantity("Latency, p50", "%.2f ms", r.latency, percentile(50)),
		r.quantity("Latency, p95", "%.2f ms", r.latency, percentile(95)),
		r.quantity("Latency, p99", "%.2f ms", r.latency, percentile(99)),
		r.average("GC pauses in each second", "%.2f ms", r.latency, turn.pauses),
	},
		fmt.Sprintf("Latency and pauses (a mean) are at %.0f requests a second, %.0f%% of the capacity with encoding/json (std).", r.rate, 100*loadShare),
		"Each panel has its own scale. In all but the first, shorter is better.",
		measure.Environment())
}
