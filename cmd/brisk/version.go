package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "print the version, as --version does",
		Long:  "Prints the version of brisk, and the Go release and platform that it was built for.",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("version takes no arguments")
			}
			c.printf("%s\n", version())
			return nil
		},
	}
}

func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("brisk %s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
