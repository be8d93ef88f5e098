package main

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
)

// A console is a command's standard streams.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	outputErr      error // the first failure to write to stdout, which fails the command
}

// Write writes to stdout, unless that has failed before.
func (c *console) Write(p []byte) (n int, err error) {
	if c.outputErr == nil {
		n, c.outputErr = c.stdout.Write(p)
	}
	return n, c.outputErr
}

func (c *console) printf(format string, args ...any) { _, _ = fmt.Fprintf(c, format, args...) }

// errorf prints a message on stderr. A failure to do so has nowhere to be reported.
func (c *console) errorf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, "brisk: "+format+"\n", args...)
}

// read gives use the named file, or standard input for "-", with the name that messages should call it.
func (c *console) read(name string, use func(name string, src io.Reader) error) error {
	if name == "-" {
		return use("standard input", c.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return atomicfile.Named(name, err)
	}
	defer file.Close()
	return use(name, file)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
