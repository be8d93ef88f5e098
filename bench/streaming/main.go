// Streaming times brisk's JSON streams on a large array, and shows their peak memory:
//
//	go -C bench run ./streaming                       1 GB, for which the rows "whole" need 6 GB
//	go -C bench run ./streaming -mb 100 -element tick
//	go -C bench run ./streaming -run 'batches|file'   only what runs in little memory
//
// Each row runs in a process of its own, on one core unless it says otherwise. It handles the same
// elements: 256 distinct ones, over and over. Its peak memory is the largest resident set of that
// process, which only Linux reports. No row waits for a disk, so a file costs what the
// system's cache does, which the rows "file alone" show.
//
// A row's share is its speed over that of the fastest baseline in its group, marked *. "whole" is
// one call on the entire array. "batches" is one call for each 256 elements, whose data stays in the
// processor's cache and whose results are dropped, and so is the harder one to match.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
)

var (
	megabytes = flag.Int("mb", 1000, "the size of the array, in `MB`")
	element   = flag.String("element", "large", "the `workload` of the elements: tick, medium or large")
	rounds    = flag.Int("rounds", 3, "runs of each row; the median time and the largest memory count")
	filter    = flag.String("run", "", "run only the rows that match this `regexp`, such as read/")
	child     = flag.String("child", "", "for the program's own use")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("streaming: ")
	flag.Parse()
	if *megabytes < 1 || *rounds < 1 {
		log.Fatal("-mb and -rounds must be positive")
	}
	run := compare
	if *child != "" {
		run = runChild
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// load returns the rows, and the size of the array.
func load(folder string) ([]row, int64, error) {
	size := int64(*megabytes) * 1e6
	switch *element {
	case "tick":
		return rowsOf(workload.Ticks(), size, folder)
	case "medium":
		return rowsOf(workload.Mediums(), size, folder)
	case "large":
		return rowsOf(workload.Larges(), size, folder)
	}
	return nil, 0, fmt.Errorf("unknown -element %q", *element)
}

// runChild prints the seconds and the peak megabytes of one row.
func runChild() error {
	rows, _, err := load(flag.Arg(0))
	if err != nil {
		return err
	}
	for _, r := range rows {
		if r.id() != *child {
			continue
		}
		runtime.GOMAXPROCS(r.cores)
		work, err := r.prepare()
		if err != nil {
			return err
		}
		start := time.Now()
		if err := work(); err != nil {
			return err
		}
		fmt.Println(time.Since(start).Seconds(), peakMegabytes())
	}
	return nil
}

func peakMegabytes() float64 {
	status, _ := os.ReadFile("/proc/self/status")
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return math.NaN()
	}
	kibibytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kibibytes * 1024 / 1e6
}

// A result is a row with its runs.
type result struct {
	row
	measure.Child
}

func compare() (err error) {
	chosen, err := regexp.Compile(*filter)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "brisk-streaming")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	rows, size, err := load(folder)
	if err != nil {
		return err
	}
	var results []*result
	for _, r := range rows {
		if chosen.MatchString(r.id()) {
			args := []string{"-mb", strconv.Itoa(*megabytes), "-element", *element, "-child", r.id(), folder}
			results = append(results, &result{r, measure.Child{Args: args}})
		}
	}
	if len(results) == 0 {
		return errors.New("no row matches -run")
	}
	for range *rounds {
		for _, r := range results {
			if err := r.Run(); err != nil {
				return fmt.Errorf("%s: %w", r.id(), err)
			}
		}
	}
	printTable(results, float64(size)/1e6)
	return nil
}

func printTable(results []*result, megabytes float64) {
	baselines := map[string]float64{} // the best speed of each group
	for _, r := range results {
		if r.baseline {
			baselines[r.group] = max(baselines[r.group], megabytes/r.Median(0))
		}
	}
	fmt.Printf("%.0f MB of %s elements, %s, %d CPUs.\n", megabytes, *element, runtime.Version(), runtime.NumCPU())
	for i, r := range results {
		if i == 0 || r.group != results[i-1].group {
			fmt.Printf("\n%-36s %8s %8s %7s %8s\n", r.group, "seconds", "MB/s", "share", "peak MB")
		}
		name, speed, share := r.name, megabytes/r.Median(0), ""
		if r.baseline {
			name += " *"
		}
		if best := baselines[r.group]; best > 0 {
			share = fmt.Sprintf("%.0f%%", 100*speed/best)
		}
		fmt.Printf("%-36s %8.3f %8.0f %7s %8.1f\n", name, r.Median(0), speed, share, r.Max(1))
	}
}
