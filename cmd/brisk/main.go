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
	"os"

	"github.com/spf13/cobra"
)

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	serveGoVet()
	os.Exit(run(&console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}, os.Args[1:]))
}

// rootCommand lists the subcommands. Each has its flags and printing in a file of this package,
// and its work in a package under internal.
func rootCommand(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:     "brisk COMMAND [ARGUMENTS]",
		Version: version(),
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("name a command")
			}
			return usagef("unknown command %q", args[0])
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		benchCommand(c),
		cleanCommand(),
		convertCommand(c),
		envCommand(c),
		genCommand(c),
		goCommand(),
		migrateCommand(c),
		payloadCommand(c),
		profileCommand(c),
		protoCommand(c),
		versionCommand(c),
		vetCommand(c),
	)
	root.SetOut(c)
	root.SetErr(c.stderr)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.SetVersionTemplate("{{.Version}}\n")
	addHelp(root, c)
	return root
}

// run carries out a command line, and returns the exit status.
func run(c *console, args []string) int {
	root := rootCommand(c)
	root.SetArgs(withDoubleDashes(root, args))
	cmd, err := root.ExecuteC()
	if c.outputErr != nil {
		err = c.outputErr
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitOK
	case isUsage && (cmd == root || cmd.Name() == "help"):
		c.errorf("%v\n\n%s", err, overview(root))
		return exitUsage
	case isUsage:
		c.errorf("%v\nRun \"brisk help %s\" for usage.", err, cmd.Name())
		return exitUsage
	case err != errReported:
		c.errorf("%v", err)
	}
	return exitFailure
}
