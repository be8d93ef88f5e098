package mem

import (
	"math"
	"sync"
	"testing"
)

func TestCounter(t *testing.T) {
	const goroutines, each, period = 8, 8000, 8
	var c Counter
	var group sync.WaitGroup
	for range goroutines {
		group.Go(func() {
			for range each {
				c.Add()
			}
		})
	}
	group.Wait()
	if c.Load() != goroutines*each {
		t.Errorf("counted %d", c.Load())
	}

	// Callers that take turns must each get their share of a sample.
	var sampled [period]int
	for i := range each {
		if c.Add() < math.MaxUint32/period {
			sampled[i%period]++
		}
	}
	for turn, n := range sampled {
		if want := each / period / period; n < want*3/4 || n > want*5/4 {
			t.Errorf("turn %d is sampled %d times, want about %d", turn, n, want)
		}
	}
}
