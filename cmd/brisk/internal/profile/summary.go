package profile

import (
	"cmp"
	"math"
	"slices"
)

// A tally sums costs by direction.
type tally [decode + 1]int64

func (t tally) sum() int64 { return t[0] + t[encode] + t[decode] }

func addTo[K comparable](m map[K]tally, key K, s *stack) {
	t := m[key]
	t[s.direction] += s.value
	m[key] = t
}

// A call is a call site and what it calls. The site is nil for stacks that were cut off.
type call struct {
	site      *frame
	entry     *function
	direction direction
}

func (r *Report) cost(value int64) Cost {
	return Cost{value, math.Round(1e4*float64(value)/float64(r.Total)) / 100}
}

func (r *Report) split(t tally) Split {
	return Split{r.cost(t.sum()), r.cost(t[encode]), r.cost(t[decode])}
}

// parts lists costs by line, the largest first.
func (r *Report) parts(values map[*frame]int64) []Part {
	parts := []Part{}
	for f, value := range values {
		if f != nil {
			parts = append(parts, Part{f.place(), r.cost(value)})
		}
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(cmp.Compare(b.Value, a.Value), a.compare(b.Place)) })
	return parts
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Function, q.Function))
}

func summarize(kind Kind, stacks []stack) *Report {
	r := &Report{Kind: kind, stacks: stacks}
	samples := 0.0
	for i := range stacks {
		stacks[i].divide()
		r.Total += stacks[i].value
		samples += stacks[i].samples
	}
	r.Samples = int64(min(math.Round(samples), 1<<53))
	orient(stacks, kind)

	var all tally
	var beneath, collector, truncated int64
	formats := map[formatKey]tally{}
	modules := map[formatKey]map[string]int64{}
	works := map[work]int64{}
	finder := newHandlerFinder(stacks)
	handlers := map[Place]tally{}
	sites := map[siteKey]siteCosts{}
	matcher := newMatcher(r)
	for i := range stacks {
		s := &stacks[i]
		if !s.serializes() {
			if s.left >= 0 {
				beneath += s.value
			} else if marksIn(s.frames)&collects != 0 {
				collector += s.value
			}
			matcher.addOther(s)
			continue
		}
		entry := s.frames[s.entry].function
		all[s.direction] += s.value
		w := workOf(s, kind)
		works[w] += s.value
		r.Engine = r.Engine || marksIn(s.frames[s.entry:])&builtByBrisk != 0
		format, module := formatKey{entry.codec.format, w.library}, w.module()
		addTo(formats, format, s)
		if modules[format] == nil {
			modules[format] = map[string]int64{}
		}
		modules[format][module] += s.value
		if h := finder.handlerIn(s.frames[:s.entry]); h != nil {
			addTo(handlers, Place{h.name, h.file, h.start}, s)
		}
		site, caller := s.callSite(s.entry, kind)
		matcher.add(s, call{site, entry, s.direction}, w)
		if site == nil {
			truncated += s.value
			continue
		}
		key := siteKey{site, format, module, s.direction}
		if _, ok := sites[key]; !ok {
			sites[key] = siteCosts{map[*frame]int64{}, map[*function]int64{}}
		}
		sites[key].callers[caller] += s.value
		sites[key].entries[w.entry] += s.value
	}

	r.Serialization = r.split(all)
	r.Beneath, r.Collector, r.Truncated = r.cost(beneath), r.cost(collector), r.cost(truncated)
	r.judge()
	r.listRemedies(works)
	r.listFormats(formats, modules)
	r.listHandlers(handlers)
	r.listSites(sites)
	r.Findings = matcher.findings()
	return r
}

func (r *Report) judge() {
	// Agresti and Coull's interval, which doesn't shrink to nothing at 0% and 100%.
	n := float64(r.Samples)
	p := (r.Serialization.Percent/100*n + 2) / (n + 4)
	r.Margin = math.Round(1960*math.Sqrt(p*(1-p)/(n+4))) / 10
	switch share := r.Serialization; {
	case r.Samples < minSamples:
		r.Verdict = TooFewSamples
	case share.Value == 0:
		r.Verdict = None
	case share.shown() < minorPercent:
		r.Verdict = Minor
	case share.shown() <= majorPercent:
		r.Verdict = Moderate
	default:
		r.Verdict = Major
	}
}

type formatKey struct{ format, library string }

func (r *Report) listFormats(formats map[formatKey]tally, modules map[formatKey]map[string]int64) {
	r.Formats = []Format{}
	for key, t := range formats {
		f := Format{Format: key.format, Library: key.library, Split: r.split(t)}
		for module, value := range modules[key] {
			f.Modules = append(f.Modules, Module{module, r.cost(value)})
		}
		slices.SortFunc(f.Modules, func(a, b Module) int { return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Module, b.Module)) })
		r.Formats = append(r.Formats, f)
	}
	slices.SortFunc(r.Formats, func(a, b Format) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Format, b.Format), cmp.Compare(a.Library, b.Library))
	})
}

func (r *Report) listHandlers(handlers map[Place]tally) {
	r.Handlers = []Handler{}
	for place, t := range handlers {
		r.Handlers = append(r.Handlers, Handler{place, r.split(t)})
	}
	slices.SortFunc(r.Handlers, func(a, b Handler) int { return cmp.Or(cmp.Compare(b.Value, a.Value), a.compare(b.Place)) })
}

// A siteKey is one row of the call sites. NewDecoder and Decode on one line share theirs.
type siteKey struct {
	site *frame
	formatKey
	module    string
	direction direction
}

type siteCosts struct {
	callers map[*frame]int64
	entries map[*function]int64
}

func (r *Report) listSites(sites map[siteKey]siteCosts) {
	r.Sites = []Site{}
	for key, costs := range sites {
		s := Site{
			Place: key.site.place(), Own: key.site.origin == own, Callers: r.parts(costs.callers),
			Format: key.format, Library: key.library, Module: key.module, Direction: key.direction.String(),
		}
		var total, most int64
		for entry, value := range costs.entries {
			if total += value; value > most || value == most && entry.name < s.Calls {
				s.Calls, most = entry.name, value
			}
		}
		s.Cost = r.cost(total)
		r.Sites = append(r.Sites, s)
	}
	slices.SortFunc(r.Sites, func(a, b Site) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), a.compare(b.Place), cmp.Compare(a.Action(), b.Action()))
	})
}
