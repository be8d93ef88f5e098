// Package servertest runs the servers that the load benchmark and the soak drive, each in a process of
// its own, and reads what they use.
package servertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// BuildService compiles examples/service into folder, and returns the program's path.
// The working directory must be in one of the repository's modules.
func BuildService(folder string) (string, error) {
	program := filepath.Join(folder, "service")
	return program, BuildServiceWith([]string{"go"}, program)
}

// BuildServiceWith is like BuildService, but for a given go command, path of the program and build flags.
func BuildServiceWith(goCommand []string, program string, flags ...string) error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/brisk-go/brisk").Output()
	if err != nil {
		return fmt.Errorf("finding the repository from the working directory: %w", err)
	}
	args := []string{"build", "-buildvcs=false", "-ldflags=-w", "-o", program} // it links faster without DWARF
	build := exec.Command(goCommand[0], slices.Concat(goCommand[1:], args, flags)...)
	build.Dir = filepath.Join(strings.TrimSpace(string(root)), "examples", "service")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the service: %w\n%s", err, output)
	}
	return nil
}

// ServiceFlags put the example service's two listeners on free ports of loopback.
var ServiceFlags = []string{"-addr", "127.0.0.1:0", "-debug", "0"}

// A Process is a running server.
type Process struct {
	Address string // host and port
	debug   string // likewise, of expvar and net/http/pprof
	command *exec.Cmd
	log     bytes.Buffer
}

// Start runs a server that prints its two addresses as the example service does.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{command: command}
	command.Stderr = &p.log
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	if _, err := fmt.Fscanf(bufio.NewReader(stdout), "debugging on http://%s\nlistening on http://%s\n", &p.debug, &p.Address); err != nil {
		log, stopErr := p.Stop()
		return nil, fmt.Errorf("%s did not start: %w\n%s", command, errors.Join(err, stopErr), log)
	}
	return p, nil
}

// PID returns the ID of the process.
func (p *Process) PID() int { return p.command.Process.Pid }

// Stop asks the server to end, and returns what it has written to its standard error.
// It is an error if the server has crashed, or has to be killed.
func (p *Process) Stop() (log string, err error) {
	_ = p.command.Process.Signal(syscall.SIGTERM) // Wait tells why it has already ended
	defer time.AfterFunc(time.Minute, func() { _ = p.command.Process.Kill() }).Stop()
	err = p.command.Wait()
	return p.log.String(), err
}

var debugClient = &http.Client{Timeout: 10 * time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}

// Debug returns a page below /debug/, such as "pprof/allocs".
func (p *Process) Debug(page string) ([]byte, error) {
	response, err := debugClient.Get("http://" + p.debug + "/debug/" + page)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("/debug/%s: %s", page, response.Status)
	}
	return io.ReadAll(response.Body)
}

// Memory returns the statistics of the server's allocator.
func (p *Process) Memory() (*runtime.MemStats, error) {
	page, err := p.Debug("vars")
	if err != nil {
		return nil, err
	}
	var vars struct{ MemStats runtime.MemStats }
	return &vars.MemStats, json.Unmarshal(page, &vars)
}
