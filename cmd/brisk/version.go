package main

import (
	"debug/buildinfo"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/goroot"
)

func versionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "version [BINARY...]",
		Short: "print the version, or say whether a binary has the engine",
		Long: `Prints the version of brisk, and the Go release and platform that it was built for.

With binaries, says for each whether "brisk go" has built the engine into its encoding/json.
The exit status is 1 unless all of them have it.`,
		RunE: func(_ *cobra.Command, binaries []string) (failure error) {
			if len(binaries) == 0 {
				c.printf("%s\n", version())
			}
			for _, binary := range binaries {
				if !describeBinary(c, binary) {
					failure = errReported
				}
			}
			return failure
		},
	}
}

// describeBinary reports whether the binary has the engine, and prints that.
func describeBinary(c *console, binary string) bool {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		c.errorf("%v", err)
		return false
	}
	engine, err := goroot.EngineIn(binary)
	switch {
	case err != nil:
		c.errorf("%v", err)
	case engine == "":
		c.printf("%s: %s, no brisk engine: it is a plain build, or doesn't import encoding/json\n", binary, info.GoVersion)
	default:
		c.printf("%s: %s, encoding/json runs on brisk engine %s\n", binary, info.GoVersion, engine)
	}
	return engine != ""
}

func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("brisk %s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
