package measure

import (
	"errors"
	"fmt"
	"runtime"
	"time"
)

// A Plan says how long to measure each library on a row.
type Plan struct {
	Rounds int
	Slice  time.Duration // the least length of one round; see withCollections
}

// A Score is one library's result on one job. Its figures are per message.
type Score struct {
	Library                    string
	Nanoseconds, Allocs, Bytes float64
	Differs                    bool  // from the reference result
	Err                        error // why the library could not do the job, which leaves it no figures
	Rounds                     []Round
}

// ErrAbsent is the error of a trial that has no Run.
var ErrAbsent = errors.New("the library doesn't take part")

// A Round is one stretch of timed calls. Its figures are per call.
type Round struct {
	Calls                      int
	Nanoseconds, Allocs, Bytes float64
}

// sink keeps the compiler from dropping a result.
var sink any

// Run times the job's trials in turn, round after round, so that a drift in
// the machine's speed hits them alike, and returns each one's median round.
func Run(job Job, plan Plan) []Score {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // the collector's work counts as the library's
	runners := make([]runner, len(job.Trials))
	for k, trial := range job.Trials {
		r := &runners[k]
		*r = runner{trial: trial, messages: job.Messages, score: Score{Library: trial.Library}}
		if trial.Run == nil {
			r.score.Err = ErrAbsent
		}
		r.attempt(func() { r.check(job.Messages) })
		r.attempt(func() { r.calibrate(plan.Slice) })
	}
	runtime.GC() // each round ends with a collection too, so nobody pays for another's garbage
	for range plan.Rounds {
		for k := range runners {
			runners[k].attempt(func() { runners[k].round(plan.Slice) })
		}
	}
	scores := make([]Score, len(runners))
	for k := range runners {
		runners[k].attempt(runners[k].finish)
		scores[k] = runners[k].score
	}
	return scores
}

// A runner takes one trial through the steps of a measurement.
type runner struct {
	trial    Trial
	messages int
	next     int // the message for the next call
	batch    int // the calls between two looks at the clock
	score    Score
}

// attempt runs a step unless the library has failed. One that panics loses its score, not the whole run.
func (r *runner) attempt(step func()) {
	defer func() {
		if p := recover(); p != nil {
			r.score.Err = fmt.Errorf("panic: %v", p)
		}
	}()
	if r.score.Err == nil {
		step()
	}
}

func (r *runner) check(messages int) {
	for i := range messages {
		r.score.Differs = r.score.Differs || !r.trial.Agrees(i)
	}
}

const batchesPerSlice = 32

func (r *runner) calibrate(slice time.Duration) {
	for calls := 1; r.score.Err == nil; calls *= 4 {
		if elapsed := r.repeat(calls); elapsed > slice/8 {
			r.batch = max(1, int(float64(calls)*float64(slice/batchesPerSlice)/float64(elapsed)))
			return
		}
	}
}

func (r *runner) round(slice time.Duration) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	calls := 0
	elapsed, unpaid := withCollections(slice, func() bool {
		r.repeat(r.batch)
		calls += r.batch
		return r.score.Err == nil
	})
	runtime.ReadMemStats(&after)
	charge := unpaid * float64(collect())
	r.score.Rounds = append(r.score.Rounds, Round{
		Calls:       calls,
		Nanoseconds: (float64(elapsed) + charge) / float64(calls),
		Allocs:      float64(after.Mallocs-before.Mallocs) / float64(calls),
		Bytes:       float64(after.TotalAlloc-before.TotalAlloc) / float64(calls),
	})
}

func (r *runner) finish() {
	r.check(1) // it must still agree once its caches are warm
	var times []float64
	for _, round := range r.score.Rounds {
		times = append(times, round.Nanoseconds)
	}
	last := r.score.Rounds[len(times)-1]
	r.score.Nanoseconds, r.score.Allocs, r.score.Bytes = Median(times), last.Allocs, last.Bytes
}

func (r *runner) repeat(calls int) time.Duration {
	start := time.Now()
	for range calls {
		v, err := r.trial.Run(r.next)
		if err != nil {
			r.score.Err = err
			break
		}
		sink = v
		r.next++
		if r.next == r.messages {
			r.next = 0
		}
	}
	elapsed := time.Since(start)
	runtime.KeepAlive(sink)
	return elapsed
}
