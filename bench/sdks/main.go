// Command sdks measures what brisk go does for unchanged, published SDKs. It builds ./worker with go
// and with brisk go, checks that both give the same results, and times them in turns.
//
//	go -C bench/sdks run .
//	GOTOOLCHAIN=go1.27.3 go -C bench/sdks run . -run 'azure|slack'
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"
)

var (
	pattern = flag.String("run", "", "time only the jobs that match this `regexp`")
	rounds  = flag.Int("rounds", 9, "the turns that each build gets at each job")
	slice   = flag.Duration("slice", 100*time.Millisecond, "the least length of a turn")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("sdks: ", err)
	}
}

func run() error {
	if *rounds < 1 || *slice <= 0 {
		return fmt.Errorf("-rounds is %d and -slice is %v, but both must be positive", *rounds, *slice)
	}
	wanted, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "sdks")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b, err := build(folder)
	if err != nil {
		return err
	}
	jobs, err := b.jobs()
	if err != nil {
		return err
	}
	jobs = slices.DeleteFunc(jobs, func(job string) bool { return !wanted.MatchString(job) })
	if len(jobs) == 0 {
		return fmt.Errorf("no job matches %q", *pattern)
	}
	return report(b, jobs)
}

// report prints a Markdown table, each row as soon as it is measured.
func report(b builds, jobs []string) error {
	fmt.Printf("%s %s/%s\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Printf("| %-22s | %6s | %8s | %12s | %5s |\n|---|--:|--:|--:|--:|\n", "job", "bytes", "go, µs", "brisk go, µs", "lead")
	product := 1.0
	for _, job := range jobs {
		r, err := b.compare(job, *rounds, *slice)
		if err != nil {
			return err
		}
		fmt.Printf("| %-22s | %6d | %8.1f | %12.1f | %5.2f |\n", job, r.size, r.plain/1000, r.brisk/1000, r.plain/r.brisk)
		product *= r.plain / r.brisk
	}
	fmt.Printf("\nGeometric mean: %.2f\n", math.Pow(product, 1/float64(len(jobs))))
	return nil
}
