package main

import (
	"errors"
	"fmt"
)

// errReported ends a command that has failed, and has already said why.
var errReported = errors.New("the failure has been reported")

// A usageError is a fault of the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
