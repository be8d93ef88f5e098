//go:build unix

package goroot

import (
	"os"
	"syscall"
)

// become replaces this process with the program, which so gets its streams and signals, and gives its exit status.
func become(program string, args []string) error {
	return syscall.Exec(program, append([]string{program}, args...), os.Environ())
}
