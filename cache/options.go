package cache

import "time"

// Options bound a cache. The zero Options keep 64 MiB for ever. A negative field is a panic.
type Options struct {
	// MaxBytes bounds the heap that the entries hold, with their keys and bookkeeping. Past it, those
	// least likely to be used again are evicted. A larger entry, or one of 4 GiB, is returned but not kept.
	MaxBytes int64
	// TTL is how long an entry lasts from the end of its load, however often it is used.
	TTL time.Duration
}

const defaultMaxBytes = 64 << 20

// Stats describe a cache. The counts start when it is made.
type Stats struct {
	Hits       uint64
	Misses     uint64 // calls that found no entry, whether they loaded it or waited for another call
	Loads      uint64 // those that failed too
	LoadErrors uint64
	Evictions  uint64 // entries dropped for room or for their age, and not those invalidated
	Entries    int
	Bytes      int64 // what counts against MaxBytes
}
