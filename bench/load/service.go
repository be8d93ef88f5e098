package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

var errOneCore = errors.New("this benchmark needs two cores")

// A service is the example service, running as one contender.
type service struct {
	*servertest.Process
	name string
}

func startService(c contender, core int, m *mix) (*service, error) {
	command := exec.Command("taskset", "-c", fmt.Sprint(core), c.program, "-json", c.library, "-devices", m.devicesFile, "-timeout", "1m")
	command.Args = append(command.Args, servertest.ServiceFlags...)
	command.Env = append(os.Environ(), "GOMAXPROCS=1")
	process, err := servertest.Start(command)
	return &service{process, c.name}, err
}

// stop passes on what the service has logged, such as a library's warning that it has fallen back to another.
func (s *service) stop() error {
	log, err := s.Stop()
	if log != "" {
		fmt.Fprintf(os.Stderr, "The service with %s logged:\n%s", s.name, log)
	}
	return err
}

// Traffic is a turn as the generator saw it.
type traffic struct {
	requests     int
	elapsed      time.Duration
	generatorCPU time.Duration // only at capacity

	// Only at a fixed rate, and in ascending order: from when each request was due until it was
	// answered, and until it was sent.
	latencies, delays []time.Duration
}

// Usage is what a service has used.
type usage struct {
	cpu, paused                              time.Duration
	allocations, allocatedBytes, collections uint64
}

// A turn is some traffic, and what the service used to answer it.
type turn struct {
	traffic
	usage
}

func (s *service) usage() (usage, error) {
	memory, err := s.Memory()
	if err != nil {
		return usage{}, err
	}
	cpu, err := cpuTime(s.PID())
	return usage{cpu, time.Duration(memory.PauseTotalNs), memory.Mallocs, memory.TotalAlloc, uint64(memory.NumGC)}, err
}

func (s *service) measure(generate func() (traffic, error)) (turn, error) {
	before, err := s.usage()
	if err != nil {
		return turn{}, err
	}
	traffic, err := generate()
	if err != nil {
		return turn{}, err
	}
	after, err := s.usage()
	return turn{traffic, usage{
		after.cpu - before.cpu, after.paused - before.paused, after.allocations - before.allocations,
		after.allocatedBytes - before.allocatedBytes, after.collections - before.collections,
	}}, err
}

// profile writes LIBRARY.cpu.pprof and LIBRARY.allocs.pprof of the service at capacity.
func (s *service) profile(ctx context.Context, m *mix, length time.Duration, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	seconds := max(1, int(length.Seconds()))
	pages := map[string]string{"cpu": "profile", "allocs": "allocs"}
	saved := make(chan error, len(pages))
	for kind, page := range pages {
		go func() {
			profile, err := s.Debug(fmt.Sprintf("pprof/%s?seconds=%d", page, seconds))
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, s.name+"."+kind+".pprof"), profile, 0o644)
			}
			saved <- err
		}()
	}
	_, err := saturate(ctx, s.Address, m, time.Duration(seconds)*time.Second)
	return errors.Join(err, <-saved, <-saved)
}
