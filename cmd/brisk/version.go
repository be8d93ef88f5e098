package main

import (
	"flag"
	"runtime"
	"runtime/debug"
)

var versionCommand = command{
	name:    "version",
	summary: "print the version, as --version does",
	help:    "Prints the version of brisk, and the Go release and platform that it was built for.",
	define: func(*flag.FlagSet) action {
		return func(c *console, arguments []string) int {
			if len(arguments) > 0 {
				c.errorf("version takes no arguments")
				return exitUsage
			}
			version := "(unknown)"
			if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
				version = info.Main.Version
			}
			c.printf("brisk %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return exitOK
		}
	},
}
