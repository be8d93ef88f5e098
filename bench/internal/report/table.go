package report

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

// A Table formats results a line at a time, so that a long run shows its progress.
type Table struct {
	Markdown  bool
	Benchstat bool // print each round in Go's benchmark format, instead of a table
	Memory    bool // show allocations and bytes instead of times
}

// Legend explains the cells.
func (t Table) Legend() string {
	if t.Benchstat {
		return benchstatLegend
	}
	unit := "Nanoseconds"
	if t.Memory {
		unit = "Allocations/bytes"
	}
	return unit + " per message; ! marks a result that differs from the reference."
}

// Heading returns the lines that start a suite's table.
func (t Table) Heading(suite measure.Suite) string {
	if t.Benchstat {
		return suite.Name
	}
	title := fmt.Sprintf("lead = the fastest other time / %s's", suite.Subject)
	names := t.join("row", "bytes", suite.Libraries, "lead")
	if t.Markdown {
		rule := "|---|" + strings.Repeat("--:|", len(suite.Libraries)+2)
		return fmt.Sprintf("**%s** (%s)\n\n%s\n%s", suite.Name, title, names, rule)
	}
	return fmt.Sprintf("%s (%s)\n%s", suite.Name, title, names)
}

// Line returns one line of a suite's table.
func (t Table) Line(suite measure.Suite, line Line) string {
	if t.Benchstat {
		return benchstatLines(suite, line)
	}
	cells := make([]string, len(line.Scores))
	for i, score := range line.Scores {
		cells[i] = t.cell(score)
	}
	lead := ""
	if ratio := line.lead(suite.Subject); ratio > 0 {
		lead = fmt.Sprintf("%.2f", ratio)
	}
	return t.join(line.Name, strconv.Itoa(line.Size), cells, lead)
}

const differsMark = "!"

func (t Table) cell(score measure.Score) string {
	if errors.Is(score.Err, measure.ErrAbsent) {
		return "-"
	}
	if score.Err != nil {
		return "fails"
	}
	cell := fmt.Sprintf("%.0f", score.Nanoseconds)
	if t.Memory {
		cell = fmt.Sprintf("%.0f/%.0f", score.Allocs, score.Bytes)
	}
	if score.Differs {
		cell += differsMark
	}
	return cell
}

func (t Table) join(name, size string, cells []string, lead string) string {
	if t.Markdown {
		return "| " + strings.Join(slices.Concat([]string{name, size}, cells, []string{lead}), " | ") + " |"
	}
	width := 13
	if t.Memory {
		width = 16
	}
	text := fmt.Sprintf("%-22s %8s ", name, size)
	for _, cell := range cells {
		if !strings.HasSuffix(cell, differsMark) {
			cell += " " // keeps the digits in line
		}
		text += fmt.Sprintf("%*s", width, cell)
	}
	return strings.TrimRight(fmt.Sprintf("%s %6s", text, lead), " ")
}
