package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/internal/report"
)

// options is the command line.
type options struct {
	suites          []measure.Suite
	rows, libraries regexp.Regexp
	plan            measure.Plan
	table           report.Table
	mean, floor     float64
	chart, profile  string
}

// defaultSuites are the comparisons of the JSON drop-in.
const defaultSuites = "core,shapes,calls"

func parseOptions(args []string, suites []measure.Suite) (opts options, err error) {
	var names []string
	for _, suite := range suites {
		names = append(names, suite.Name)
	}
	everything := regexp.MustCompile("")
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	chosen := flags.String("suite", defaultSuites, "run these `suites`, or all: "+strings.Join(names, ","))
	flags.TextVar(&opts.rows, "run", everything, "time only the rows that match this `regexp`, such as decode/twitter")
	flags.TextVar(&opts.libraries, "libs", everything, "time only the libraries that match this `regexp`")
	flags.IntVar(&opts.plan.Rounds, "rounds", 7, "rounds per library and row")
	flags.DurationVar(&opts.plan.Slice, "slice", 50*time.Millisecond, "least length of one round, which goes on to the end of a collection")
	flags.BoolVar(&opts.table.Memory, "mem", false, "show allocations and bytes per operation instead of times")
	flags.BoolVar(&opts.table.Markdown, "markdown", false, "print the tables as Markdown")
	flags.BoolVar(&opts.table.Benchstat, "benchstat", false, "print each round in Go's benchmark format instead of the tables")
	flags.Float64Var(&opts.mean, "mean", 0, "exit 1 unless brisk's mean lead reaches this `ratio` in each suite but calls")
	flags.Float64Var(&opts.floor, "floor", 0, "exit 1 unless brisk's lead reaches this `ratio` on every row of those suites")
	flags.StringVar(&opts.chart, "svg", "", "write a chart to this `file`")
	flags.StringVar(&opts.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}

	if flags.NArg() > 0 {
		return opts, fmt.Errorf(`unexpected argument %q; to time your own files, use "brisk bench"`, flags.Arg(0))
	}
	if opts.plan.Rounds < 1 || opts.plan.Slice <= 0 {
		return opts, errors.New("-rounds and -slice must be positive")
	}
	// The chart is written last, and a mistyped path shouldn't cost a whole run.
	if _, err := os.Stat(filepath.Dir(opts.chart)); err != nil {
		return opts, fmt.Errorf("-svg (a relative path starts in bench/): %w", err)
	}
	if *chosen == "all" {
		opts.suites = suites
		return opts, nil
	}
	for name := range strings.SplitSeq(*chosen, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return opts, fmt.Errorf("unknown suite %q; choose all, or from %s", name, strings.Join(names, ", "))
		}
		opts.suites = append(opts.suites, suites[i])
	}
	return opts, nil
}

// judge returns an error if brisk is wrong, or slower than the command line demands.
func (opts options) judge(results report.Results) error {
	summary := results.Summary()
	switch {
	case summary.Wrong > 0:
		return fmt.Errorf("%s: %s is wrong on %d rows", results.Name, results.Subject, summary.Wrong)
	case results.IsAside():
		return nil
	case summary.Mean < opts.mean:
		return fmt.Errorf("%s: the mean lead of %.2f is under %g", results.Name, summary.Mean, opts.mean)
	case summary.Worst < opts.floor:
		return fmt.Errorf("%s: the worst lead of %.2f is under %g", results.Name, summary.Worst, opts.floor)
	}
	return nil
}
