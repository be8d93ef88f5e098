package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/profile"
)

var profileCommand = command{
	name:      "profile",
	arguments: "[--json | --html] [--module PATH,...] [-o FILE] FILE",
	summary:   "find what serialization costs in a CPU or allocation profile",
	help: `Reads a pprof profile of a Go program from FILE, or from standard input if FILE
is "-". It prints serialization's share by format and direction, the handlers
and lines of yours that cause it, the slow patterns that match, and the most
that fixing each could save. Under 5% it says to leave things alone.

The exit status is 0 whatever the share, and 1 if the profile can't be read.

Examples:
  curl -o cpu.pprof 'localhost:6060/debug/pprof/profile?seconds=30'
  brisk profile cpu.pprof
  brisk profile --html -o profile.html cpu.pprof
  go test -bench . -memprofile mem.pprof && brisk profile --json mem.pprof`,
	define: func(flags *flag.FlagSet) action {
		var o profileOptions
		flags.BoolVar(&o.json, "json", false, "write the report as JSON")
		flags.BoolVar(&o.html, "html", false, "write the report as one web page, with a flame graph")
		flags.StringVar(&o.output, "o", "", "write to this `file` instead of standard output")
		flags.StringVar(&o.modules, "module", "", "the import `paths` of your own code, with commas between (default: all outside the module cache)")
		return func(c *console, arguments []string) int { return o.run(c, arguments) }
	},
}

type profileOptions struct {
	json, html      bool
	output, modules string
}

func (o profileOptions) run(c *console, arguments []string) int {
	var wrong string
	switch {
	case len(arguments) != 1:
		wrong = `name one profile; "go tool pprof -proto" merges several`
	case o.json && o.html:
		wrong = "give --json or --html, not both"
	case o.overwrites(arguments[0]):
		wrong = "-o names the profile itself"
	}
	if wrong != "" {
		c.errorf("%s\nRun \"brisk help profile\" for usage.", wrong)
		return exitUsage
	}
	if err := o.report(c, arguments[0]); err != nil {
		c.errorf("%v", err)
		return exitFailure
	}
	return exitOK
}

func (o profileOptions) overwrites(name string) bool {
	input, inputErr := os.Stat(name)
	output, outputErr := os.Stat(o.output)
	return inputErr == nil && outputErr == nil && os.SameFile(input, output)
}

func (o profileOptions) report(c *console, name string) error {
	input := c.stdin
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	modules := strings.FieldsFunc(o.modules, func(r rune) bool { return r == ',' || r == ' ' })
	report, err := profile.Analyze(input, modules)
	if _, named := errors.AsType[*fs.PathError](err); named {
		return err
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	text, err := o.render(report, filepath.Base(name))
	switch {
	case err != nil:
		return err
	case o.output != "":
		return os.WriteFile(o.output, []byte(text), 0o666)
	}
	c.printf("%s", text)
	return nil
}

func (o profileOptions) render(report *profile.Report, title string) (string, error) {
	switch {
	case o.html:
		return report.HTML(title)
	case o.json:
		text, err := json.MarshalIndent(report, "", "  ")
		return string(text) + "\n", err
	}
	return report.Text(), nil
}
