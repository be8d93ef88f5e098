package published

import (
	"math/rand/v2"

	writepb "github.com/prometheus/client_golang/exp/api/remote/genproto/v2"
)

// remoteWrite returns a request of Prometheus's remote-write protocol, version 2.
func remoteWrite(r *rand.Rand) *writepb.Request {
	symbols, now := writepb.NewSymbolTable(), moment(r)/1e6
	instances := list(r, 2, 8, func() string { return address(r) + ":9090" })
	series := func() *writepb.TimeSeries {
		name := word(r) + pick(r, "_requests_total", "_duration_seconds", "_queue_length")
		labels := []string{"__name__", name, "instance", pick(r, instances...), "job", word(r)}
		for range r.IntN(4) {
			labels = append(labels, pick(r, "method", "route", "region", "tenant"), word(r))
		}
		s := &writepb.TimeSeries{
			LabelsRefs: symbols.SymbolizeLabels(labels, nil),
			Metadata:   &writepb.Metadata{Type: writepb.Metadata_METRIC_TYPE_COUNTER, HelpRef: symbols.Symbolize("The " + name + " so far.")},
		}
		if r.IntN(10) == 0 {
			s.Metadata.Type, s.Histograms = writepb.Metadata_METRIC_TYPE_HISTOGRAM, []*writepb.Histogram{histogram(r, now)}
			return s
		}
		s.Samples = list(r, 1, 3, func() *writepb.Sample {
			return &writepb.Sample{Value: float64(r.IntN(1e6)) / pick(r, 1.0, 1000), Timestamp: now + r.Int64N(15000)}
		})
		return s
	}
	timeseries := list(r, 50, 200, series)
	return &writepb.Request{Symbols: symbols.Symbols(), Timeseries: timeseries}
}

func histogram(r *rand.Rand, now int64) *writepb.Histogram {
	deltas := list(r, 5, 30, func() int64 { return r.Int64N(400) - 200 })
	return &writepb.Histogram{
		Count: &writepb.Histogram_CountInt{CountInt: r.Uint64N(1e6)}, Sum: 1e4 * r.Float64(), Schema: 3,
		ZeroThreshold: 0x1p-128, ZeroCount: &writepb.Histogram_ZeroCountInt{},
		PositiveSpans:  []*writepb.BucketSpan{{Offset: -r.Int32N(60), Length: uint32(len(deltas))}},
		PositiveDeltas: deltas, Timestamp: now,
	}
}
