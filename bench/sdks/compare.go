package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"
)

// A row is the result of one job.
type row struct {
	size         int     // of a message's JSON, both ways
	plain, brisk float64 // nanoseconds for a message, in the median turn
}

// compare checks that both builds give the same results for a job, and then has them take turns at it.
func (b builds) compare(job string, rounds int, slice time.Duration) (row, error) {
	var workers [2]*worker
	for i, binary := range []string{b.plain, b.brisk} {
		w, err := start(binary, job)
		if err != nil {
			return row{}, fmt.Errorf("starting %s: %w", job, err)
		}
		defer w.stop()
		workers[i] = w
	}
	plain, brisk := workers[0], workers[1]
	if plain.digest != brisk.digest {
		return row{}, fmt.Errorf("the results of %s differ between the builds", job)
	}
	for range rounds {
		for _, w := range workers {
			if err := w.takeTurn(slice); err != nil {
				return row{}, fmt.Errorf("timing %s: %w", job, err)
			}
		}
	}
	return row{plain.size, plain.median(), brisk.median()}, nil
}

// A worker is a running process of ./worker, whose doc comment says how to talk to it.
type worker struct {
	cmd     *exec.Cmd
	orders  io.WriteCloser
	answers *bufio.Reader
	size    int
	digest  string
	turns   []float64
}

// start returns a worker that has handled each of the job's messages once.
func start(binary, job string) (*worker, error) {
	cmd := exec.Command(binary, job)
	cmd.Stderr = os.Stderr
	orders, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	w := &worker{cmd: cmd, orders: orders, answers: bufio.NewReader(answers)}
	if _, err := fmt.Fscanln(w.answers, &w.size, &w.digest); err != nil {
		w.stop()
		return nil, err
	}
	return w, nil
}

func (w *worker) takeTurn(slice time.Duration) error {
	if _, err := fmt.Fprintln(w.orders, slice); err != nil {
		return err
	}
	var nanoseconds float64
	_, err := fmt.Fscanln(w.answers, &nanoseconds)
	w.turns = append(w.turns, nanoseconds)
	return err
}

func (w *worker) median() float64 { return slices.Sorted(slices.Values(w.turns))[len(w.turns)/2] }

// stop ends the process. If that has failed, so has the reading of its answer.
func (w *worker) stop() {
	_ = w.orders.Close()
	_ = w.cmd.Wait()
}
