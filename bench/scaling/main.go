// Scaling shows how much more two goroutines on two processors get done than one on one:
//
//	go -C bench run ./scaling                  about two minutes
//	go -C bench run ./scaling -run 'control|brisk/valid' -rounds 21
//
// A row's two arrangements take turns, and so do the rows. Its gain is the median of each round's
// ratio, and 2 is the ideal. The collector has no processor of its own in either arrangement.
// Rounds too short to hold many collections overstate the gain of the rows that allocate.
//
// The controls use no codec: "arithmetic" shows what the machine allows, and "allocation" what the
// allocator and the collector do. "append" encodes into a kept buffer, and "reuse" decodes into a
// kept target.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("scaling: ")
	var plan measure.Plan
	var filter regexp.Regexp
	flag.IntVar(&plan.Rounds, "rounds", 5, "rounds for each row")
	flag.DurationVar(&plan.Slice, "slice", 200*time.Millisecond, "length of one round")
	flag.TextVar(&filter, "run", regexp.MustCompile(""), "time only the rows that match this `regexp`")
	flag.Parse()
	if plan.Rounds < 1 || plan.Slice <= 0 {
		log.Fatal("-rounds and -slice must be positive")
	}
	if runtime.NumCPU() < 2 {
		log.Fatal("this needs two processors")
	}
	fmt.Printf("%s.\n", measure.Environment())
	if err := run(os.Stdout, &filter, plan); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, filter *regexp.Regexp, plan measure.Plan) error {
	all, err := allRows()
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(all) // so that leaving rows out doesn't change how often the collector runs
	rows := slices.DeleteFunc(slices.Clone(all), func(r row) bool { return !filter.MatchString(r.name) })
	if len(rows) == 0 {
		return errors.New("no row matches -run")
	}
	results := make([]struct{ one, two, gain []float64 }, len(rows))
	for range plan.Rounds {
		for i, r := range rows {
			one, errOne := r.throughput(1, plan.Slice)
			two, errTwo := r.throughput(2, plan.Slice)
			if err := errors.Join(errOne, errTwo); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			result := &results[i]
			result.one, result.two, result.gain = append(result.one, one), append(result.two, two), append(result.gain, two/one)
		}
	}
	fmt.Fprintf(out, "%-26s %12s %12s %6s\n", "calls a millisecond", "one", "two", "gain")
	for i, r := range results {
		fmt.Fprintf(out, "%-26s %12.0f %12.0f %6.2f\n", rows[i].name, measure.Median(r.one), measure.Median(r.two), measure.Median(r.gain))
	}
	return nil
}

// throughput returns the calls a millisecond of n goroutines on n processors.
func (r row) throughput(n int, slice time.Duration) (total float64, _ error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(n))
	runtime.GC()                                       // nobody pays for another's garbage
	if _, err := r.repeat(time.Now(), 0); err != nil { // builds the plans
		return 0, err
	}
	rates, errs := make([]float64, n), make([]error, n)
	var group sync.WaitGroup
	start := time.Now() // one for all, so that a goroutine's wait for a processor counts
	for k := range n {
		group.Go(func() { rates[k], errs[k] = r.repeat(start, slice) })
	}
	group.Wait()
	for _, rate := range rates {
		total += rate
	}
	return total, errors.Join(errs...)
}

// repeat makes passes over the messages until the slice is over, and returns its calls a millisecond.
func (r row) repeat(start time.Time, slice time.Duration) (float64, error) {
	call := r.worker()
	for calls := r.messages; ; calls += r.messages {
		for i := range r.messages {
			if _, err := call(i); err != nil {
				return 0, err
			}
		}
		if elapsed := time.Since(start); elapsed > slice {
			return float64(calls) / elapsed.Seconds() / 1000, nil
		}
	}
}
