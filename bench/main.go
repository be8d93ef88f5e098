// Bench times brisk beside its peers on the same work, in one process. From the repository's root:
//
//	go -C bench run .                                      the JSON drop-in, in about five minutes
//	go -C bench run . -suite all                           every suite; -h lists them
//	go -C bench run . -suite shapes -run decode/ -libs 'goccy|brisk'
//	go -C bench run . -markdown -svg ../docs/benchmark.svg
//	go -C bench run . -benchstat > new.txt                 Go's format, for benchstat
//	GODEBUG=cpu.avx512f=off go -C bench run .              the AVX2 tier
//	go -C bench run -tags purego . -libs 'std|brisk'       no assembly
//
// Each library is first checked against the standard one. Then they take turns on one processor,
// so that the collector's work counts, and each is scored by its median round. A row's lead is the
// fastest other library's time divided by brisk's, and means are geometric.
//
// The exit status is 1 if brisk gives a wrong result or misses -mean or -floor.
//
// What doesn't fit that mould has a command of its own, such as "go -C bench run ./scaling":
//
//	firstcall   the first call of a process
//	footprint   the binary size and build time that each JSON library adds
//	formats     JSON, MessagePack and Protobuf on the same structs
//	load        a service under load
//	scaling     two goroutines over one
//	soak        a service's memory over a long run
//	streaming   the speed and peak memory of streams
//	yardstick   decoding beside simdjson's parse
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"

	"github.com/brisk-go/brisk/bench/csvbench"
	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/internal/report"
	"github.com/brisk-go/brisk/bench/suites/binarybench"
	"github.com/brisk-go/brisk/bench/suites/cachebench"
	"github.com/brisk-go/brisk/bench/suites/genbench"
	"github.com/brisk-go/brisk/bench/suites/gobbench"
	"github.com/brisk-go/brisk/bench/suites/guide"
	"github.com/brisk-go/brisk/bench/suites/jsonbench"
	"github.com/brisk-go/brisk/bench/suites/msgpackbench"
	"github.com/brisk-go/brisk/bench/suites/protobench"
	"github.com/brisk-go/brisk/bench/suites/textbench"
	"github.com/brisk-go/brisk/bench/suites/webbench"
	"github.com/brisk-go/brisk/bench/suites/xmlbench"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	suites := append(jsonbench.Suites(), protobench.Suite(), protobench.Shared(), protobench.Generated(), protobench.GeneratedShared())
	suites = append(suites, protobench.JSON())
	suites = append(suites, msgpackbench.Suite(), msgpackbench.Shared(), msgpackbench.Shapes())
	suites = append(suites, binarybench.Suites()...)
	suites = append(suites, xmlbench.Suite(), xmlbench.Shared())
	suites = append(suites, gobbench.Suites()...)
	suites = append(suites, textbench.Suites()...)
	suites = append(suites, csvbench.Suite(), csvbench.Shared(), cachebench.Suite(), webbench.Suite(), guide.Suite())
	suites = append(suites, genbench.Suite())
	opts, err := parseOptions(os.Args[1:], suites)
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	if err := run(opts); err != nil {
		log.Fatal(err)
	}
}

func run(opts options) (err error) {
	if opts.profile != "" {
		stop, startErr := startProfile(opts.profile)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	fmt.Printf("%s.\n%s\n", measure.Environment(), opts.table.Legend())
	var all []report.Results
	for _, suite := range opts.suites {
		results, err := runSuite(suite, opts)
		if err != nil {
			return err
		}
		if len(results.Lines) > 0 {
			all = append(all, results)
		}
	}
	if len(all) == 0 {
		return errors.New("no row matches -suite, -run and -libs")
	}
	fmt.Println()
	for _, results := range all {
		fmt.Println("-", results.Verdict())
		err = errors.Join(err, opts.judge(results))
	}
	if opts.chart != "" {
		err = errors.Join(err, writeChart(opts.chart, all))
	}
	return err
}

// runSuite prints each row as soon as it is measured.
func runSuite(suite measure.Suite, opts options) (report.Results, error) {
	skipped := func(library string) bool { return !opts.libraries.MatchString(library) }
	suite.Libraries = slices.DeleteFunc(slices.Clone(suite.Libraries), skipped)
	results := report.Results{Suite: suite}
	if len(suite.Libraries) == 0 {
		return results, nil
	}
	rows, err := suite.Rows()
	if err != nil {
		return results, err
	}
	defer runtime.KeepAlive(rows) // see Suite.Rows
	for _, row := range rows {
		if !opts.rows.MatchString(row.Name()) {
			continue
		}
		if len(results.Lines) == 0 {
			fmt.Printf("\n%s\n", opts.table.Heading(suite))
		}
		job, err := row.Prepare()
		if err != nil {
			return results, err
		}
		job.Trials = slices.DeleteFunc(job.Trials, func(t measure.Trial) bool { return skipped(t.Library) })
		line := report.Line{Name: row.Name(), Operation: row.Operation, Size: job.Size, Scores: measure.Run(job, opts.plan)}
		results.Lines = append(results.Lines, line)
		fmt.Println(opts.table.Line(suite, line))
		for _, score := range line.Scores {
			if score.Err != nil && !errors.Is(score.Err, measure.ErrAbsent) {
				log.Printf("%s fails on %s: %.200s", score.Library, line.Name, score.Err)
			}
		}
	}
	return results, nil
}

func startProfile(path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, nil
}

func writeChart(path string, all []report.Results) error {
	all = slices.DeleteFunc(slices.Clone(all), func(r report.Results) bool { return r.Baseline != "std" })
	svg, err := report.Chart("Speed relative to encoding/json (std)", all, jsonbench.Glossary, measure.Environment())
	if err != nil {
		return err
	}
	return os.WriteFile(path, svg, 0o644)
}
