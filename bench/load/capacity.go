package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// connections is enough that the service always has a request waiting.
const connections = 32

// saturate has wrk send the mix as fast as the service answers.
func saturate(ctx context.Context, address string, m *mix, length time.Duration) (traffic, error) {
	// wrk counts in whole seconds, but reports just the same when it is interrupted.
	whole := (length + time.Second - 1).Truncate(time.Second)
	if whole > length {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, length)
		defer cancel()
	}
	wrk := exec.CommandContext(ctx, "wrk", "--threads", "1", "--connections", fmt.Sprint(connections),
		"--duration", fmt.Sprint(int(whole.Seconds())), "--timeout", "30", "--script", m.scriptFile,
		"http://"+address, "--", m.exchangesFile)
	wrk.Cancel = func() error { return wrk.Process.Signal(os.Interrupt) }
	output, err := wrk.CombinedOutput()

	_, result, _ := strings.Cut(string(output), "result:")
	var requests, microseconds, wrong, failed int
	if _, scanErr := fmt.Sscan(result, &requests, &microseconds, &wrong, &failed); scanErr != nil {
		return traffic{}, fmt.Errorf("wrk gave no result (%v)\n%s", err, output) //nolint:errorlint // err may be nil
	}
	if requests == 0 || wrong > 0 || failed > 0 {
		return traffic{}, fmt.Errorf("wrk had %d responses, %d of them wrong, and %d socket errors", requests, wrong, failed)
	}
	return traffic{
		requests:     requests,
		elapsed:      time.Duration(microseconds) * time.Microsecond,
		generatorCPU: wrk.ProcessState.UserTime() + wrk.ProcessState.SystemTime(),
	}, nil
}
