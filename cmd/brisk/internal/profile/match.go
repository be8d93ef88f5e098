package profile

import (
	"cmp"
	"slices"
)

// A finding needs this much: a stray sample shows nothing, and a smaller saving isn't worth a change.
const (
	minMatches       = 3
	minSavingPercent = 0.5
)

// A weight is the cost of some stacks, and the number of samples behind it.
type weight struct {
	value   int64
	samples float64
}

func (w *weight) add(s *stack) { w.value, w.samples = w.value+s.value, w.samples+s.samples }

// A matcher gathers the evidence for the rules.
type matcher struct {
	report  *Report
	calls   map[call]*callEvidence
	streams map[*frame]bool // the call sites whose codec reads or writes more than memory
	beside  map[chore]*weight
	pem     map[*frame]int64 // by call site
	x509    weight           // outside TLS handshakes
	sawPEM  bool
}

type callEvidence struct {
	total   int64
	matched []weight // by rule
}

// A chore is what the runtime does for one of the user's lines.
type chore struct {
	line  *frame
	marks marks
}

func newMatcher(r *Report) *matcher {
	return &matcher{
		report: r, calls: map[call]*callEvidence{}, streams: map[*frame]bool{},
		beside: map[chore]*weight{}, pem: map[*frame]int64{},
	}
}

// add takes a stack that serializes.
func (m *matcher) add(s *stack, c call, w work) {
	above, below := s.frames[:s.entry], s.frames[s.entry:]
	view := sample{
		call: c, work: w, above: marksIn(above), below: marksIn(below),
		between: marksIn(above[lastOf(above, own)+1:]), inOutput: inOutput(below, m.report.Kind),
	}
	if view.formatIs(formatPEM) {
		m.pem[c.site] += s.value
		m.sawPEM = true
		return
	}
	e := m.calls[c]
	if e == nil {
		e = &callEvidence{matched: make([]weight, len(rules))}
		m.calls[c] = e
	}
	e.total += s.value
	for i := range rules {
		if rules[i].matches != nil && rules[i].matches(view) {
			e.matched[i].add(s)
		}
	}
}

// addOther takes a stack that doesn't serialize.
func (m *matcher) addOther(s *stack) {
	all := marksIn(s.frames)
	if all&(parsesX509|shakesHands) == parsesX509 {
		m.x509.add(s)
		m.sawPEM = m.sawPEM || all&readsPEM != 0
	}
	if s.left >= 0 && all&transfers != 0 {
		site, _ := s.callSite(s.left, m.report.Kind)
		m.streams[site] = true
	}
	if i := lastOf(s.frames, own); i >= 0 && i+1 < len(s.frames) {
		if c := (chore{s.frames[i], s.frames[i+1].marks & (grows | convertsString)}); c.marks != 0 {
			if m.beside[c] == nil {
				m.beside[c] = new(weight)
			}
			m.beside[c].add(s)
		}
	}
}

// findings returns the patterns that match: the sure ones first, and then by saving.
func (m *matcher) findings() []Finding {
	r := m.report
	found := []Finding{}
	if r.Verdict == Moderate || r.Verdict == Major {
		callers := map[*function]direction{}
		for c := range m.calls {
			if c.site != nil {
				callers[c.site.function] |= c.direction
			}
		}
		for i := range rules {
			savings, samples := m.savings(i, callers)
			if f := r.finding(&rules[i], savings); samples >= minMatches && f.AtMost.Percent >= minSavingPercent {
				found = append(found, f)
			}
		}
	}
	// This one advises leaving things alone, so it holds however little serialization there is.
	if f := r.finding(&pemRule, m.pem); r.Verdict != TooFewSamples && m.sawPEM &&
		m.x509.value > f.AtMost.Value && r.cost(m.x509.value).Percent >= minorPercent {
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b Finding) int {
		switch {
		case a.Hint == b.Hint:
			return cmp.Compare(b.AtMost.Value, a.AtMost.Value)
		case a.Hint:
			return 1
		}
		return -1
	})
	return found
}

// savings returns the most that rules[i] could save on each line, and how many samples match it.
func (m *matcher) savings(i int, callers map[*function]direction) (savings map[*frame]int64, samples float64) {
	rule := &rules[i]
	savings = map[*frame]int64{}
	for c, e := range m.calls {
		w, total := e.matched[i], float64(e.total)
		if w.value == 0 || float64(w.value) < rule.ofSite*total || total < rule.ofProfile*float64(m.report.Total) ||
			rule.inMemory && m.streams[c.site] {
			continue
		}
		if rule.wholeSite {
			w.value = e.total
		}
		savings[c.site] += w.value
		samples += w.samples
	}
	for c, w := range m.beside {
		if calls, ok := callers[c.line.function]; ok && rule.beside != nil && rule.beside(c.marks, calls) {
			savings[c.line] += w.value
			samples += w.samples
		}
	}
	return savings, samples
}

func (r *Report) finding(rule *rule, savings map[*frame]int64) Finding {
	var total int64
	for _, value := range savings {
		total += value
	}
	return Finding{
		Pattern: rule.Name, Title: rule.Title, Hint: rule.hint, Evidence: rule.evidence,
		Answer: rule.Answer, Guide: "docs/guide.md#" + rule.Name,
		AtMost: r.cost(total), Sites: r.parts(savings),
	}
}
