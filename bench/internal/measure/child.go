package measure

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Child collects the figures that runs of this program print, for what only a new process can
// show: its peak memory, or the cost of a first call.
type Child struct {
	Args []string
	runs [][]float64
}

// Run starts the program with the child's arguments, and keeps the numbers that it prints.
func (c *Child) Run() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.Command(program, c.Args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return err
	}
	fields := strings.Fields(string(output))
	figures := make([]float64, len(fields))
	for i, field := range fields {
		if _, err := fmt.Sscan(field, &figures[i]); err != nil {
			return err
		}
	}
	c.runs = append(c.runs, figures)
	return nil
}

// Median returns the median of the i-th number of each run.
func (c *Child) Median(i int) float64 { return Median(c.column(i)) }

// Max returns the largest i-th number of any run.
func (c *Child) Max(i int) float64 { return slices.Max(c.column(i)) }

func (c *Child) column(i int) (column []float64) {
	for _, figures := range c.runs {
		column = append(column, figures[i])
	}
	return column
}
