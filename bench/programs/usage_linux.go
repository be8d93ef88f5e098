package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// printUsage runs a command line in the folder of outputFile, and prints its milliseconds of user and
// system time and its peak resident megabytes. Linux starts a program's peak at that of its parent,
// so this must be called in a process that has done nothing else.
func printUsage(outputFile string, words []string) (err error) {
	output, err := os.Create(outputFile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, output.Close()) }()
	command := exec.Command(words[0], words[1:]...)
	command.Dir = filepath.Dir(outputFile)
	command.Stdout, command.Stderr = output, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	peakKiB := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	fmt.Println(1e3*cpu.Seconds(), float64(peakKiB)*1024/1e6)
	return nil
}
