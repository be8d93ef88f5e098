package report

import (
	"cmp"
	"slices"
)

// A panel is one operation of one suite in the chart.
type panel struct {
	suite, operation string
	rows             int
	bars             []bar // fastest first
}

type bar struct {
	library string
	speed   float64 // the geometric mean over the panel's rows, relative to the baseline
	subject bool
	differs bool // on some row
}

// panels gives means rather than chosen rows, so that the chart leaves out nothing unflattering.
func (r Results) panels() (panels []panel) {
	if !slices.Contains(r.Libraries, r.Baseline) {
		return nil
	}
	for _, lines := range r.byOperation() {
		// Means compare only if they cover the same rows.
		lines = slices.DeleteFunc(lines, func(line Line) bool {
			return slices.ContainsFunc(r.Libraries, func(library string) bool { return line.timeOf(library) == 0 })
		})
		if len(lines) == 0 {
			continue
		}
		p := panel{suite: r.Name, operation: lines[0].Operation, rows: len(lines)}
		for _, library := range r.Libraries {
			p.bars = append(p.bars, r.bar(library, lines))
		}
		slices.SortStableFunc(p.bars, func(a, b bar) int { return cmp.Compare(b.speed, a.speed) })
		panels = append(panels, p)
	}
	return panels
}

func (r Results) bar(library string, lines []Line) bar {
	b := bar{library: library, subject: library == r.Subject}
	speeds := make([]float64, len(lines))
	for i, line := range lines {
		speeds[i] = line.timeOf(r.Baseline) / line.timeOf(library)
		b.differs = b.differs || line.isWrong(library)
	}
	b.speed = geometricMean(speeds)
	return b
}
