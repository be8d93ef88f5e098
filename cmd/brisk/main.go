// Brisk is the command-line companion of the brisk libraries.
//
// Usage:
//
//	brisk COMMAND [ARGUMENTS]
//
// "brisk help" lists the commands, and "brisk help COMMAND" describes one.
// The exit status is 0 on success, 1 if the work failed and 2 if the command line is wrong.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// A command is one subcommand. Its work lives in a package under internal.
type command struct {
	name      string
	arguments string // as the usage line shows them
	summary   string // one line for the list of commands
	help      string
	// define declares the command's flags and returns what runs once they are parsed.
	define func(*flag.FlagSet) action
}

// An action runs a command and returns its exit status.
type action func(c *console, arguments []string) int

var commands = []command{
	benchCommand,
	convertCommand,
	genCommand,
	migrateCommand,
	payloadCommand,
	profileCommand,
	protoCommand,
	vetCommand,
}

func main() {
	serveGoVet()
	os.Exit(run(&console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}, os.Args[1:]))
}

func run(c *console, args []string) int {
	status := dispatch(c, args)
	if c.outputErr != nil {
		c.errorf("%v", c.outputErr)
		return exitFailure
	}
	return status
}

func dispatch(c *console, args []string) int {
	if len(args) == 0 {
		c.errorf("name a command\n\n%s", overview())
		return exitUsage
	}
	name, args := args[0], args[1:]
	if isHelp(name) {
		if len(args) == 0 || isHelp(args[0]) {
			c.printf("%s\n", overview())
			return exitOK
		}
		name, args = args[0], []string{"-h"}
	}
	if name == "--version" || name == "-version" {
		name = versionCommand.name
	}
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == name })
	if i < 0 {
		c.errorf("unknown command %q\n\n%s", name, overview())
		return exitUsage
	}
	return commands[i].run(c, args)
}

func isHelp(arg string) bool {
	return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg)
}

func overview() string {
	text := "Usage: brisk COMMAND [ARGUMENTS]\n\nCommands:\n"
	for _, cmd := range commands {
		text += fmt.Sprintf("  %-12s%s\n", cmd.name, cmd.summary)
	}
	return text + "\nRun \"brisk help COMMAND\" for more."
}

func (cmd command) run(c *console, args []string) int {
	flags := newFlagSet(cmd.name)
	act := cmd.define(flags)
	arguments, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.printf("Usage: brisk %s\n\n%s\n%s", strings.TrimSpace(cmd.name+" "+cmd.arguments), cmd.help, describeFlags(flags))
		return exitOK
	case err != nil:
		c.errorf("%v\nRun \"brisk help %s\" for usage.", err, cmd.name)
		return exitUsage
	}
	return act(c, arguments)
}
