package main

import (
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/goroot"
)

func goCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "go build|install|run|test [ARGUMENTS]",
		Short: "build a whole program, dependencies included, with encoding/json on brisk's engine",
		Long: `Is the go command, with every use of the standard encoding/json running on brisk's engine.
It changes no source file, go.mod or toolchain, and brisk need not be in go.mod.
The arguments, the streams, signals and the exit status pass through.

The program reads two variables as it starts:

  BRISK_STANDARD=1   every call runs the standard code
  BRISK_SHADOW=0.01  that share of calls runs both, and differences go to standard error

It builds with a mirror of the toolchain's GOROOT, which it keeps below BRISK_CACHE, or else in
the user's cache folder. See also "brisk help env", "brisk help clean" and "brisk help version".

Example:

  brisk go build -o server ./cmd/server`,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && slices.Contains([]string{"-h", "-help", "--help"}, args[0]) {
				return cmd.Help()
			}
			if !goroot.HasVerb(args) {
				return usagef("go takes build, install, run or test; for its other commands, use the variables of \"brisk env\"")
			}
			mirror, err := goroot.Prepare(args)
			if err != nil {
				return err
			}
			return mirror.Exec(args)
		},
	}
}

func envCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "env [NAME...]",
		Short: "print the variables that make a plain go build as brisk go does",
		Long: `Prints the variables that make a plain go do what "brisk go" does, for make, ko or goreleaser:
GOROOT, GOTOOLCHAIN and PATH. They hold for any module, with the toolchain that go chooses in the
current folder. The output is for a POSIX shell, or on Windows for PowerShell.
With names, it prints only the values of those variables.

Example:

  variables=$(brisk env) && eval "$variables" && make`,
		RunE: func(_ *cobra.Command, names []string) error {
			mirror, err := goroot.Prepare(nil)
			if err != nil {
				return err
			}
			variables := mirror.Variables()
			if len(names) == 0 {
				for _, v := range variables {
					c.printf("%s\n", assignment(runtime.GOOS, v))
				}
			}
			for _, name := range names {
				i := slices.IndexFunc(variables, func(v goroot.Variable) bool { return v.Name == name })
				if i < 0 {
					return usagef("env has GOROOT, GOTOOLCHAIN and PATH, but not %q", name)
				}
				c.printf("%s\n", variables[i].Value)
			}
			return nil
		},
	}
}

// assignment returns the command that sets v, in the usual shell of the system goos.
func assignment(goos string, v goroot.Variable) string {
	if goos == "windows" {
		return "$env:" + v.Name + " = '" + strings.ReplaceAll(v.Value, "'", "''") + "'"
	}
	return "export " + v.Name + "='" + strings.ReplaceAll(v.Value, "'", `'\''`) + "'"
}

func cleanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "clean",
		Short: "empty the cache of brisk go and brisk env",
		Long: `Removes the mirrors of GOROOT that "brisk go" and "brisk env" have made: one for each toolchain
and version of brisk. A build that is using one fails. The next build makes its mirror again.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("clean takes no arguments")
			}
			return goroot.Clean()
		},
	}
}
