package profile

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// speedups has the libraries that brisk can replace, and how many times as fast it is taken to be.
// They lie below the means in docs/performance.md, so that an estimate errs on the low side.
var speedups = map[string]float64{
	standardJSON:       3,
	standardJSONv2:     3,
	protojsonLibrary:   4,
	protoLibrary:       1.5,
	"goccy/go-json":    1.5,
	"bytedance/sonic":  1.5,
	"json-iterator/go": 1.5,
	"encoding/csv":     1.5,
	"encoding/binary":  1.5,
	"encoding/base64":  1.5,
	"encoding/base32":  1.5,
	"encoding/hex":     1.5,
	"encoding/ascii85": 1.5,
}

// isMigratable reports whether swapping one of the user's imports would hand w to brisk.
func (w work) isMigratable() bool { return w.hasDropIn() && w.module() == ownModule }

// hasDropIn leaves out the parts of a library that brisk makes no faster, such as prototext and jsontext.
func (w work) hasDropIn() bool {
	switch {
	case w.isProtobuf():
		return w.entry.pkg == officialProto || w.entry.pkg == officialProtojson
	case w.library == standardJSONv2:
		return w.entry.pkg == standardJSONv2 && w.entry.local != "MarshalEncode" && w.entry.local != "UnmarshalDecode"
	}
	return speedups[w.library] != 0
}

func (w work) isProtobuf() bool { return w.library == protoLibrary || w.library == protojsonLibrary }

// A host is a framework that calls Protobuf's runtime itself, until it is given a line.
type host struct {
	line, module string
	caller       string // the package whose calls the line takes over
}

var hosts = []host{
	{"briskgrpc.Install()", "contrib/grpc", "google.golang.org/grpc/encoding/proto"},
	{"briskgateway.WithJSON()", "contrib/gateway", "github.com/grpc-ecosystem/grpc-gateway/v2/runtime"},
	{"briskconnect.WithCodecs()", "contrib/connect", "connectrpc.com/connect"},
}

// reaches reports whether the host's line would hand w to brisk.
func (h host) reaches(w work) bool {
	return w.isProtobuf() && w.hasDropIn() && w.owner != nil && w.owner.pkg == h.caller
}

// isRebuildable reports whether "brisk go build" would hand w to brisk. What brisk itself leaves
// to encoding/json would stay there.
func (w work) isRebuildable() bool {
	return isStandardJSON(w.library) && w.hasDropIn() && w.module() != briskModule
}

// listRemedies works out what each command would save. In a program that has the engine, what
// encoding/json still does is beyond both.
func (r *Report) listRemedies(works map[work]int64) {
	migratable, rebuildable := map[string]int64{}, map[string]int64{}
	for w, value := range works {
		if r.Engine && isStandardJSON(w.library) {
			continue
		}
		if w.isMigratable() {
			migratable[w.library] += value
		}
		if w.isRebuildable() {
			rebuildable[w.library] += value
		}
	}
	r.Remedies = []Remedy{r.remedy("brisk migrate", migratable)}
	if !r.Engine {
		r.Remedies = append(r.Remedies, r.remedy("brisk go build", rebuildable))
	}
	for _, h := range hosts {
		reached := map[string]int64{}
		for w, value := range works {
			if h.reaches(w) {
				reached[w.library] += value
			}
		}
		if len(reached) > 0 {
			remedy := r.remedy(h.line, reached)
			remedy.Module = briskModule + "/" + h.module
			r.Remedies = append(r.Remedies, remedy)
		}
	}
}

func (r *Report) remedy(command string, byLibrary map[string]int64) Remedy {
	remedy := Remedy{Command: command, Reaches: []Reach{}}
	var saved int64
	for _, library := range slices.Sorted(maps.Keys(byLibrary)) {
		reach := Reach{Library: library, Cost: r.cost(byLibrary[library])}
		if r.Kind == CPU { // no factor holds for bytes: most of them are the results themselves
			reach.Factor = speedups[library]
			saved += reach.Value - int64(math.Round(float64(reach.Value)/reach.Factor))
		}
		remedy.Reaches = append(remedy.Reaches, reach)
	}
	slices.SortStableFunc(remedy.Reaches, func(a, b Reach) int { return cmp.Compare(b.Value, a.Value) })
	remedy.Saves = r.cost(saved)
	return remedy
}
