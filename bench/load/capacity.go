package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// connections is enough that the service always has a request waiting.
const connections = 32

// saturate has wrk send the mix as fast as the service answers.
func saturate(ctx context.Context, address string, m *mix, length time.Duration) (traffic, error) {
	wrk := exec.CommandContext(ctx, "wrk", "--threads", "1", "--connections", fmt.Sprint(connections),
		"--duration", fmt.Sprint(int(length.Seconds())+30), "--timeout", "30", "--script", m.scriptFile,
		"http://"+address, "--", m.exchangesFile)
	pipe, err := wrk.StdoutPipe()
	if err != nil {
		return traffic{}, err
	}
	wrk.Stderr = wrk.Stdout
	if err := wrk.Start(); err != nil {
		return traffic{}, err
	}
	// wrk counts in whole seconds, so its own duration only bounds the wait for a first response.
	// Once it has begun it reports just the same if it is interrupted.
	reader := bufio.NewReader(pipe)
	first, _ := reader.ReadString('\n')
	defer time.AfterFunc(length, func() { _ = wrk.Process.Signal(os.Interrupt) }).Stop()
	rest, _ := io.ReadAll(reader)
	output, err := first+string(rest), wrk.Wait()

	_, result, _ := strings.Cut(output, "result:")
	var requests, microseconds, wrong, failed int
	if _, scanErr := fmt.Sscan(result, &requests, &microseconds, &wrong, &failed); err != nil || scanErr != nil {
		return traffic{}, fmt.Errorf("wrk gave no result (%w)\n%s", cmp.Or(err, scanErr), output)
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
