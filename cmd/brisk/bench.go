package main

import (
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/bench"
)

func benchCommand(c *console) *cobra.Command {
	var budget time.Duration
	cmd := &cobra.Command{
		Use:   "bench [--time DURATION] [FILE...]",
		Short: "compare brisk with encoding/json on your JSON files",
		Long: `Decodes and encodes each FILE, or a built-in sample, with brisk and with
encoding/json, checks that the results are equal, and prints what each costs.

A file is decoded into a type inferred from its content, as a service would
declare it, and into any. It holds one JSON value or a sequence of them (NDJSON),
in UTF-8, UTF-16 or UTF-32. The file "-" is standard input. A run takes a few
seconds, or longer for a document of many megabytes.

` + inferredTypeCaveat + `

The exit status is 1 if a file cannot be read or the results differ.`,
		RunE: func(_ *cobra.Command, args []string) error { return runBench(c, args, budget) },
	}
	cmd.Flags().DurationVar(&budget, "time", 400*time.Millisecond, "time to spend on each row; more gives steadier figures")
	return cmd
}

const inferredTypeCaveat = `An inferred type has no methods. If your real type has an UnmarshalJSON or a
MarshalJSON, as most SDKs' types do, expect far less from swapping the import:
such a method usually calls encoding/json itself, which only "brisk go build"
reaches. "brisk migrate --tests" writes a benchmark of your real types.`

func runBench(c *console, files []string, budget time.Duration) error {
	if budget <= 0 {
		return usagef("--time must be positive, such as 2s")
	}
	report := benchReport{console: c, budget: budget}
	if len(files) == 0 {
		report.check(report.add(bench.Sample()))
	}
	for _, file := range files {
		report.check(c.read(file, report.addFile))
	}
	if report.failed {
		return errReported
	}
	c.printf("\nThe results are equal. Sizes and allocations are per message.\n")
	if len(files) == 0 {
		c.printf("To measure your own data: brisk bench FILE...\n")
	} else {
		c.printf("%s\n", inferredTypeCaveat)
	}
	return nil
}

// A benchReport prints a table for each input, row by row as they are measured.
type benchReport struct {
	*console
	budget          time.Duration
	started, failed bool
}

// check reports err, if any. The other files are still worth measuring.
func (r *benchReport) check(err error) {
	if err != nil {
		r.errorf("%v", err)
		r.failed = true
	}
}

func (r *benchReport) addFile(name string, src io.Reader) error {
	in, err := bench.Read(name, src)
	if err != nil {
		return err
	}
	return r.add(in)
}

func (r *benchReport) add(in bench.Input) error {
	if !r.started {
		r.started = true
		r.printf("brisk (%s tier) against encoding/json (std), %s %s/%s\n",
			bench.Tier(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	}
	r.printf("\n%s\n", in.Name)
	for _, note := range in.Notes {
		r.printf("  note: %s\n", note)
	}
	const row = "  %-21s %8s %9s %8s %8s %9s %8s\n"
	r.printf("  %-40s %17s %18s\n", "", "throughput, MB/s", "allocations")
	r.printf(row, "", "size", "speed-up", "std", "brisk", "std", "brisk")
	for _, c := range in.Cases {
		results, err := bench.Compare(c, r.budget)
		if err != nil {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
		for _, result := range results {
			throughput := func(cost bench.Cost) string { return whole(result.Size / cost.Seconds / 1e6) }
			r.printf(row, result.Operation+" "+c.Name, byteSize(result.Size), fmt.Sprintf("%.1fx", result.Speedup()),
				throughput(result.Standard), throughput(result.Brisk),
				whole(result.Standard.Allocs), whole(result.Brisk.Allocs))
		}
	}
	return nil
}

func whole(n float64) string { return fmt.Sprintf("%.0f", n) }

func byteSize(n float64) string {
	switch {
	case n < 1e3:
		return fmt.Sprintf("%.0f B", n)
	case n < 1e6:
		return fmt.Sprintf("%.1f kB", n/1e3)
	}
	return fmt.Sprintf("%.1f MB", n/1e6)
}
