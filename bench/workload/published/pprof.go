package published

import (
	"fmt"
	"math/rand/v2"

	pprofpb "github.com/grafana/pyroscope/api/gen/proto/go/google/v1"
)

// profile returns a CPU profile in the format of pprof.
func profile(r *rand.Rand) *pprofpb.Profile {
	const period, textStart = 1e7, 0x400000
	p := &pprofpb.Profile{StringTable: []string{""}, TimeNanos: moment(r), DurationNanos: 15e9, Period: period}
	text := func(s string) int64 {
		p.StringTable = append(p.StringTable, s)
		return int64(len(p.StringTable) - 1)
	}
	p.PeriodType = &pprofpb.ValueType{Type: text("cpu"), Unit: text("nanoseconds")}
	p.SampleType = []*pprofpb.ValueType{{Type: text("samples"), Unit: text("count")}, p.PeriodType}
	p.Mapping = []*pprofpb.Mapping{{
		Id: 1, MemoryStart: textStart, MemoryLimit: 0x2400000, Filename: text("/app/server"), BuildId: text(hexID(r, 20)), HasFunctions: true,
	}}
	files := list(r, 20, 40, func() int64 { return text(fmt.Sprintf("/src/shop/internal/%s/%s.go", word(r), word(r))) })
	for id := range 80 + r.Uint64N(120) {
		name := text(fmt.Sprintf("example.com/shop/internal/%s.(*%s).%s", word(r), word(r), word(r)))
		p.Function = append(p.Function, &pprofpb.Function{
			Id: id + 1, Name: name, SystemName: name, Filename: pick(r, files...), StartLine: r.Int64N(900),
		})
	}
	line := func() *pprofpb.Line {
		return &pprofpb.Line{FunctionId: pick(r, p.Function...).Id, Line: r.Int64N(1200)}
	}
	for id := range 150 + r.Uint64N(250) {
		p.Location = append(p.Location, &pprofpb.Location{
			Id: id + 1, MappingId: 1, Address: textStart + r.Uint64N(0x2000000), Line: list(r, 1, pick(r, 1, 1, 3), line),
		})
	}
	p.Sample = list(r, 100, 300, func() *pprofpb.Sample {
		hits := 1 + r.Int64N(5)
		return &pprofpb.Sample{
			LocationId: list(r, 4, 30, func() uint64 { return pick(r, p.Location...).Id }),
			Value:      []int64{hits, hits * period},
		}
	})
	return p
}
