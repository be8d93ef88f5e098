package main

import (
	"flag"
	"io"
	"regexp"
	"strings"
)

// newFlagSet returns a set that leaves printing and exiting to its caller.
func newFlagSet(name string) *flag.FlagSet {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parseFlags returns the arguments that are not flags. Flags may follow them, up to a "--".
func parseFlags(flags *flag.FlagSet, args []string) (arguments []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(arguments, rest...), nil
		}
		arguments, args = append(arguments, rest[0]), rest[1:]
	}
}

// flagSpelling returns a flag as it is usually typed. One dash or two work for any.
func flagSpelling(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

var longFlag = regexp.MustCompile(`(?m)^  (-\w[\w-])`)

// describeFlags returns a section for the help, or nothing if there are no flags.
func describeFlags(flags *flag.FlagSet) string {
	var text strings.Builder
	flags.SetOutput(&text)
	flags.PrintDefaults()
	if text.Len() == 0 {
		return ""
	}
	return "\nFlags:\n" + longFlag.ReplaceAllString(text.String(), "  -$1")
}
