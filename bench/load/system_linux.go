package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// takeCore confines this process, and so wrk too, to one core, and returns another for the service.
func takeCore() (other int, err error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return 0, err
	}
	var cores []int
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	if len(cores) < 2 {
		return 0, errOneCore
	}
	// The first and the last are the least likely to be two threads of one core.
	own, other := cores[0], cores[len(cores)-1]
	if output, err := exec.Command("taskset", "-a", "-p", "-c", fmt.Sprint(own), fmt.Sprint(os.Getpid())).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("taskset: %w\n%s", err, output)
	}
	runtime.GOMAXPROCS(1)
	return other, nil
}

// cpuTime returns the user and system time that all threads of a process have used.
func cpuTime(pid int) (time.Duration, error) {
	const schedulerClock = 2
	var t unix.Timespec
	err := unix.ClockGettime(^int32(pid)<<3|schedulerClock, &t) // the ID that clock_getcpuclockid gives
	return time.Duration(t.Nano()), err
}

// A poller reads a connection by trying again and again. The generator's core has nothing else to
// do, and the time it would take to wake is then no part of the latency.
type poller struct{ conn *net.TCPConn }

func (p poller) Read(buffer []byte) (n int, err error) {
	raw, err := p.conn.SyscallConn()
	for err == nil {
		var readErr error
		err = raw.Read(func(fd uintptr) bool { // which also checks the deadline
			n, readErr = unix.Read(int(fd), buffer)
			return true
		})
		switch {
		case err != nil:
		case readErr == unix.EAGAIN || readErr == unix.EINTR:
			runtime.Gosched()
		case n > 0:
			return n, nil
		default:
			err = cmp.Or(readErr, io.EOF)
		}
	}
	return 0, err
}
