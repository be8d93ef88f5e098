// Package report sums up scores and presents them as text, Markdown or an SVG chart.
package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

// Results are the scores of one suite, whose Libraries lists just those that were timed.
type Results struct {
	measure.Suite
	Lines []Line
}

// A Line is the result of one row.
type Line struct {
	Name, Operation string
	Size            int
	Scores          []measure.Score // in the order of the suite's libraries
}

// timeOf returns the nanoseconds that library took, or 0 if it has no time on this line.
func (l Line) timeOf(library string) float64 {
	for _, score := range l.Scores {
		if score.Library == library && score.Err == nil {
			return score.Nanoseconds
		}
	}
	return 0
}

// lead returns the fastest other library's time divided by the subject's, or 0 if either is missing.
// A library whose result differs still counts, so that the lead is never overstated.
func (l Line) lead(subject string) float64 {
	own, fastest := l.timeOf(subject), 0.0
	for _, score := range l.Scores {
		if score.Library != subject && score.Err == nil && (fastest == 0 || score.Nanoseconds < fastest) {
			fastest = score.Nanoseconds
		}
	}
	if own == 0 {
		return 0
	}
	return fastest / own
}

func (l Line) isWrong(library string) bool {
	return slices.ContainsFunc(l.Scores, func(s measure.Score) bool {
		return s.Library == library && (s.Differs || s.Err != nil)
	})
}

// byOperation groups the lines, in the order in which their operations first appear.
func (r Results) byOperation() (groups [][]Line) {
	for _, line := range r.Lines {
		i := slices.IndexFunc(groups, func(group []Line) bool { return group[0].Operation == line.Operation })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], line)
	}
	return groups
}

// A Summary is the subject's standing on a set of lines.
type Summary struct {
	Compared    int     // lines on which it has a lead
	Mean, Worst float64 // of those leads; the mean is geometric
	WorstRow    string
	Wrong       int // lines on which it fails or differs from the reference
}

// Summary sums up all the lines.
func (r Results) Summary() Summary { return summarize(r.Lines, r.Subject) }

func summarize(lines []Line, subject string) (s Summary) {
	var leads []float64
	for _, line := range lines {
		if line.isWrong(subject) {
			s.Wrong++
		}
		if lead := line.lead(subject); lead > 0 {
			if len(leads) == 0 || lead < s.Worst {
				s.Worst, s.WorstRow = lead, line.Name
			}
			leads = append(leads, lead)
		}
	}
	s.Compared, s.Mean = len(leads), geometricMean(leads)
	return s
}

// Verdict returns the summary as one line of text.
func (r Results) Verdict() string {
	s := r.Summary()
	if s.Compared == 0 {
		return fmt.Sprintf("%s: no row compared %s with another library; %d rows wrong", r.Name, r.Subject, s.Wrong)
	}
	var means []string
	for _, lines := range r.byOperation() {
		means = append(means, fmt.Sprintf("%s %.2f", lines[0].Operation, summarize(lines, r.Subject).Mean))
	}
	verdict := fmt.Sprintf("%s: mean lead %.2f (%s), worst %.2f (%s), on %d rows; %d rows wrong",
		r.Name, s.Mean, strings.Join(means, ", "), s.Worst, s.WorstRow, s.Compared, s.Wrong)
	for _, rival := range r.Rivals {
		if lead := r.leadOver(rival); lead > 0 {
			verdict += fmt.Sprintf("; %.2f over %s", lead, rival)
		}
	}
	return verdict
}

// leadOver returns the mean of rival's times divided by the subject's, or 0 if no line has both.
func (r Results) leadOver(rival string) float64 {
	var leads []float64
	for _, line := range r.Lines {
		if own, other := line.timeOf(r.Subject), line.timeOf(rival); own > 0 && other > 0 {
			leads = append(leads, other/own)
		}
	}
	return geometricMean(leads)
}

// geometricMean returns 0 for no values.
func geometricMean(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
