package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/brisk-go/brisk/cmd/brisk/internal/convert"
)

const progressInterval = 250 * time.Millisecond

// showProgress keeps one line of a terminal up to date, until stop erases it.
// Work that ends within the interval shows nothing.
func showProgress(terminal io.Writer, in *convert.Input, interval time.Duration) (stop func()) {
	done, start := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for width, tick := 0, time.Tick(interval); ; {
			select {
			case <-tick:
				line := progressLine(in.Done(), in.Size, time.Since(start))
				width = max(width, len(line))
				_, _ = fmt.Fprintf(terminal, "\r%-*s", width, line)
			case <-done:
				if width > 0 {
					_, _ = fmt.Fprintf(terminal, "\r%s\r", strings.Repeat(" ", width))
				}
				return
			}
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}

func progressLine(done, size int64, elapsed time.Duration) string {
	read, rate := byteSize(float64(done)), byteSize(float64(done)/elapsed.Seconds())
	switch {
	case size == 0 || done > size:
		return fmt.Sprintf("read %s, %s/s", read, rate)
	case done == size:
		return fmt.Sprintf("read %s, writing", read)
	}
	return fmt.Sprintf("read %s of %s (%d%%), %s/s", read, byteSize(float64(size)), 100*done/size, rate)
}
