package measure

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// A heapWatch follows the collector from the end of a collection on.
//
// One collection can take as long as a whole round. If rounds simply ended on time, a library would pay
// for one too many or too few, and the one that allocates least would often pay for none.
type heapWatch struct {
	samples     []metrics.Sample
	startCycles uint64
	startBytes  uint64
	headroom    uint64 // the bytes that may be allocated for each collection
}

// watchHeap must follow a collection.
func watchHeap() *heapWatch {
	goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(goal)
	w := &heapWatch{
		samples:  []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/gc/heap/allocs:bytes"}},
		headroom: max(goal[0].Value.Uint64()-goal[1].Value.Uint64(), 1),
	}
	metrics.Read(w.samples)
	w.startCycles, w.startBytes = w.samples[0].Value.Uint64(), w.samples[1].Value.Uint64()
	return w
}

// progress returns how many collections have ended, and how many the bytes allocated so far call for.
func (w *heapWatch) progress() (ended uint64, due float64) {
	metrics.Read(w.samples)
	allocated := w.samples[1].Value.Uint64() - w.startBytes
	return w.samples[0].Value.Uint64() - w.startCycles, float64(allocated) / float64(w.headroom)
}

// farFromCollection is a share of the headroom at which the runtime has surely not begun to collect.
const farFromCollection = 0.5

// withCollections runs step for at least the given time, and returns how long that took. It goes on to
// the end of a collection, unless the first is still far off. unpaid is then the share of it that is due.
func withCollections(least time.Duration, step func() (ok bool)) (elapsed time.Duration, unpaid float64) {
	const maxStretch = 100 // in case step stops allocating
	watch, start := watchHeap(), time.Now()
	var endedBefore uint64
	for step() {
		ended, due := watch.progress()
		elapsed = time.Since(start)
		switch {
		case elapsed < least:
		case ended == 0 && due < farFromCollection:
			return elapsed, due
		case ended > endedBefore, elapsed > maxStretch*least:
			return elapsed, 0
		}
		endedBefore = ended
	}
	return elapsed, 0
}

// collect returns how long a collection takes.
func collect() time.Duration {
	start := time.Now()
	runtime.GC()
	return time.Since(start)
}
