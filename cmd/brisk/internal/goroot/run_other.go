//go:build !unix

package goroot

import (
	"os"
	"os/exec"
	"os/signal"
)

// become runs the program on this process's streams, and exits with its status.
func become(program string, args []string) error {
	// The console sends an interrupt to the program too, which decides when to end.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if cmd.ProcessState != nil {
		os.Exit(cmd.ProcessState.ExitCode())
	}
	return err
}
