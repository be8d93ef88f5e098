package bench

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

// rounds is how many turns each library gets, unless the input is too large for the budget.
const rounds = 7

// A Cost is what a library spends on one message.
type Cost struct {
	Seconds float64
	Allocs  float64
}

// measure returns the median cost of pass, which handles the given number of messages, in each
// library. They take turns, so that a drift in the machine's speed hits them alike.
func measure(pass func(library), messages int, budget time.Duration) (standardCost, briskCost Cost) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // the collector's work counts as the library's
	turn := budget / (2 * rounds)
	var standardCosts, briskCosts []Cost
	start := time.Now()
	for range rounds {
		standardCosts = append(standardCosts, measureTurn(func() { pass(standard) }, messages, turn))
		briskCosts = append(briskCosts, measureTurn(func() { pass(brisk) }, messages, turn))
		if time.Since(start) > 2*budget {
			break
		}
	}
	return median(standardCosts), median(briskCosts)
}

// measureTurn repeats pass for at least the given length of time.
func measureTurn(pass func(), messages int, length time.Duration) Cost {
	var before, after runtime.MemStats
	runtime.GC() // neither library pays for the other's garbage
	runtime.ReadMemStats(&before)
	passes, elapsed := 0, time.Duration(0)
	for start := time.Now(); elapsed <= length; elapsed = time.Since(start) {
		// Growing batches keep the cost of the clock out of a tiny message's time.
		batch := 1 + passes/8
		for range batch {
			pass()
		}
		passes += batch
	}
	runtime.ReadMemStats(&after)
	handled := float64(passes) * float64(messages)
	return Cost{elapsed.Seconds() / handled, float64(after.Mallocs-before.Mallocs) / handled}
}

// median takes the lower of two middles, since noise only ever adds time.
func median(costs []Cost) Cost {
	slices.SortFunc(costs, func(a, b Cost) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return costs[(len(costs)-1)/2]
}
