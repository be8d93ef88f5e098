package json

import (
	"io"
	"iter"
	"runtime"
	"sync"

	"github.com/brisk-go/brisk/internal/json/jsondec"
)

// ReadLinesParallel is [ReadLines] with the decoding spread over a number of goroutines, or over
// GOMAXPROCS if workers is zero or less. The values and errors are the same, in the same order.
//
// It is for bulk input: it reads up to about 512 KiB for each worker before it yields a value.
// T's methods run on several goroutines at once. r is read on the caller's, and every worker
// has ended when the loop has.
func ReadLinesParallel[T any](r io.Reader, workers int, c Config) iter.Seq2[T, error] {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	if workers == 1 {
		return ReadLines[T](r, c)
	}
	c = c.forStreams()
	return func(yield func(T, error) bool) {
		lines, ring := jsondec.NewLines(r, &c.decoding), make([]batch[T], batchesPerWorker*workers)
		jobs := make(chan *batch[T], len(ring))
		var running sync.WaitGroup
		defer running.Wait()
		defer close(jobs)
		for sent, delivered := 0, 0; ; delivered++ {
			for ; sent < delivered+len(ring) && ring[sent%len(ring)].fill(lines); sent++ {
				if jobs <- &ring[sent%len(ring)]; sent < workers {
					running.Go(func() { work(jobs, &c) })
				}
			}
			if delivered == sent {
				break
			} else if !ring[delivered%len(ring)].deliver(yield) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(*new(T), err)
		}
	}
}

// A batch is large enough to hide the cost of waking a goroutine, and small enough to stay in cache.
const batchBytes, batchLines, batchesPerWorker = 128 << 10, 2048, 4

// A batch is some lines on their way through a worker.
type batch[T any] struct {
	text    []byte
	lines   []jsondec.Line
	results []result[T]
	done    chan any // is sent what the worker has panicked with, or nil
}

type result[T any] struct {
	value T
	err   error
}

// fill copies the next lines, and reports whether there are any.
func (b *batch[T]) fill(lines *jsondec.Lines) bool {
	if b.done == nil {
		b.done = make(chan any, 1)
	}
	if cap(b.text) > 4*batchBytes {
		b.text = nil
	}
	clear(b.lines)
	b.text, b.lines = b.text[:0], b.lines[:0]
	for line := (jsondec.Line{}); len(b.text) < batchBytes && len(b.lines) < batchLines && lines.Next(&line); {
		b.text = append(b.text, line.Text...)
		line.Text = b.text[len(b.text)-len(line.Text):]
		b.lines = append(b.lines, line)
	}
	return len(b.lines) > 0
}

func work[T any](jobs <-chan *batch[T], c *Config) {
	cell := newCell[T](c)
	for b := range jobs {
		b.decode(&cell, c)
	}
}

func (b *batch[T]) decode(cell *cell[T], c *Config) {
	var outcome any = "json: a method ended its goroutine in ReadLinesParallel"
	defer func() {
		if p := recover(); p != nil {
			outcome = p
		}
		b.done <- outcome
	}()
	for i := range b.lines {
		v, err := cell.take(b.lines[i].Decode(cell.target, &c.decoding))
		b.results = append(b.results, result[T]{v, err})
	}
	outcome = nil
}

// deliver yields the results, and reports whether to go on. A method's panic goes on from here,
// where the caller can recover from it as it could with ReadLines.
func (b *batch[T]) deliver(yield func(T, error) bool) bool {
	panicked := <-b.done
	for i := range b.results {
		if !yield(b.results[i].value, b.results[i].err) {
			return false
		}
	}
	if panicked != nil {
		panic(panicked)
	}
	clear(b.results)
	b.results = b.results[:0]
	return true
}
