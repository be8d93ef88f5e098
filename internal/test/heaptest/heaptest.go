// Package heaptest measures what code allocates and keeps alive, without the runtime's own noise.
package heaptest

import (
	"runtime"
	"sync"
)

// The runtime takes about 5 KB from the heap for each thread that it starts, at moments that depend on
// the machine's load. It keeps idle threads, so with enough of them it starts none during a measurement.
func init() {
	threads := 2*runtime.GOMAXPROCS(0) + 8
	var locked, ended sync.WaitGroup
	locked.Add(threads)
	for range threads {
		ended.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		})
	}
	ended.Wait()
	runtime.GC() // the first collection starts the collector's goroutines
}

// Live returns the bytes that are alive once every sync.Pool has been emptied.
func Live() int {
	runtime.GC()
	runtime.GC()
	return LiveWithPools()
}

// LiveWithPools collects once, which leaves in each sync.Pool what was put there since the last collection.
func LiveWithPools() int {
	runtime.GC()
	return int(stats().HeapAlloc)
}

// Allocated returns the bytes that run allocates.
func Allocated(run func()) int {
	before := stats()
	run()
	return int(stats().TotalAlloc - before.TotalAlloc)
}

func stats() runtime.MemStats {
	var s runtime.MemStats
	runtime.ReadMemStats(&s)
	return s
}
