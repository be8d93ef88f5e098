// Yardstick times brisk's decoding into structs beside simdjson's DOM parse, which builds no Go
// values and allocates nothing, and so marks the limit. It needs a C++ compiler, and simdjson:
//
//	micromamba create -p /tmp/simdjson -c conda-forge simdjson
//	go -C bench run ./yardstick -simdjson /tmp/simdjson
//
// The two take turns on the same bytes, with one processor each, so the collector's work counts.
// A ratio is brisk's time over simdjson's, and each figure is the median of the rounds.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

var documents = []string{"twitter", "citm", "canada", "source"}

var prefix = flag.String("simdjson", "/usr", "the `folder` that has simdjson's include and lib")

func main() {
	log.SetFlags(0)
	log.SetPrefix("yardstick: ")
	var plan measure.Plan
	flag.IntVar(&plan.Rounds, "rounds", 11, "rounds for each document")
	flag.DurationVar(&plan.Slice, "slice", 200*time.Millisecond, "length of one round")
	flag.Parse()
	if plan.Rounds < 1 || plan.Slice <= 0 {
		log.Fatal("-rounds and -slice must be positive")
	}
	folder, err := os.MkdirTemp("", "yardstick")
	if err != nil {
		log.Fatal(err)
	}
	simdjson, err := compile(*prefix, folder)
	if err == nil {
		err = run(os.Stdout, simdjson, plan)
	}
	if err := errors.Join(err, os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, simdjson parser, plan measure.Plan) error {
	_, version, err := simdjson.round([]byte("{}"), 0)
	if err != nil {
		return err
	}
	corpus, err := workload.Corpus()
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(slices.Concat(workload.Service(), corpus)) // the heap of the suite "core"
	fmt.Fprintf(out, "%s; simdjson %s.\n", measure.Environment(), version)
	fmt.Fprintf(out, "%-10s %10s %12s %12s %6s\n", "document", "bytes", "simdjson µs", "brisk µs", "ratio")
	for _, w := range corpus {
		if !slices.Contains(documents, w.Name) {
			continue
		}
		var limits, times, ratios []float64
		for range plan.Rounds {
			limit, _, err := simdjson.round(w.Messages[0], plan.Slice)
			own, ownErr := briskRound(w, plan.Slice)
			if err := errors.Join(err, ownErr); err != nil {
				return fmt.Errorf("%s: %w", w.Name, err)
			}
			limits, times, ratios = append(limits, limit), append(times, own), append(ratios, own/limit)
		}
		fmt.Fprintf(out, "%-10s %10d %12.0f %12.0f %6.2f\n",
			w.Name, len(w.Messages[0]), measure.Median(limits)/1e3, measure.Median(times)/1e3, measure.Median(ratios))
	}
	return nil
}

// briskRound returns the nanoseconds that decoding the document into a new value takes.
func briskRound(w workload.Workload, slice time.Duration) (float64, error) {
	decode := func(i int) (any, error) {
		v := w.New()
		return v, briskjson.Unmarshal(w.Messages[i], v)
	}
	agrees := func(i int) bool {
		got, err := decode(i)
		want := w.New()
		return err == nil && json.Unmarshal(w.Messages[i], want) == nil && reflect.DeepEqual(got, want)
	}
	job := measure.Job{Messages: 1, Trials: []measure.Trial{{Run: decode, Agrees: agrees}}}
	score := measure.Run(job, measure.Plan{Rounds: 1, Slice: slice})[0]
	if score.Err == nil && score.Differs {
		return 0, errors.New("brisk's result differs from encoding/json's")
	}
	return score.Nanoseconds, score.Err
}
