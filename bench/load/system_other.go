//go:build !linux

package main

import (
	"errors"
	"net"
	"time"
)

var errNotLinux = errors.New("this benchmark needs Linux")

func takeCore() (int, error)             { return 0, errNotLinux }
func cpuTime(int) (time.Duration, error) { return 0, errNotLinux }

type poller struct{ *net.TCPConn }
