package main

import (
	"fmt"
	"io"
)

// A console is a command's standard streams.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	outputErr      error // the first failure to write to stdout
}

func (c *console) printf(format string, args ...any) {
	if c.outputErr == nil {
		_, c.outputErr = fmt.Fprintf(c.stdout, format, args...)
	}
}

// errorf prints a message on stderr. A failure to do so has nowhere to be reported.
func (c *console) errorf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, "brisk: "+format+"\n", args...)
}
