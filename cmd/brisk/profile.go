package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/profile"
)

func profileCommand(c *console) *cobra.Command {
	var o profileOptions
	cmd := &cobra.Command{
		Use:   "profile [--json | --html] [--module PATH,...] [-o FILE] FILE",
		Short: "find what serialization costs in a CPU or allocation profile",
		Long: `Reads a pprof profile of a Go program from FILE, or from standard input if FILE
is "-". It prints serialization's share by format and direction, the handlers
and lines of yours that cause it, the slow patterns that match, and the most
that fixing each could save. Under 5% it says to leave things alone.

The exit status is 0 whatever the share, and 1 if the profile can't be read.

Examples:
  curl -o cpu.pprof 'localhost:6060/debug/pprof/profile?seconds=30'
  brisk profile cpu.pprof
  brisk profile --html -o profile.html cpu.pprof
  go test -bench . -memprofile mem.pprof && brisk profile --json mem.pprof`,
		RunE: func(_ *cobra.Command, args []string) error { return o.run(c, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.json, "json", false, "write the report as JSON")
	flags.BoolVar(&o.html, "html", false, "write the report as one web page, with a flame graph")
	flags.StringVarP(&o.output, "output", "o", "", "write to this `file` instead of standard output")
	flags.StringVar(&o.modules, "module", "", "the import `paths` of your own code, with commas between (default: all outside the module cache)")
	return cmd
}

type profileOptions struct {
	json, html      bool
	output, modules string
}

func (o profileOptions) run(c *console, args []string) error {
	switch {
	case len(args) != 1:
		return usagef(`name one profile; "go tool pprof -proto" merges several`)
	case o.json && o.html:
		return usagef("give --json or --html, not both")
	case o.overwrites(args[0]):
		return usagef("-o names the profile itself")
	}
	return c.read(args[0], func(name string, src io.Reader) error { return o.report(c, name, src) })
}

func (o profileOptions) overwrites(name string) bool {
	input, inputErr := os.Stat(name)
	output, outputErr := os.Stat(o.output)
	return inputErr == nil && outputErr == nil && os.SameFile(input, output)
}

func (o profileOptions) report(c *console, name string, src io.Reader) error {
	modules := strings.FieldsFunc(o.modules, func(r rune) bool { return r == ',' || r == ' ' })
	report, err := profile.Analyze(src, modules)
	if err != nil {
		return atomicfile.Named(name, err)
	}
	text, err := o.render(report, filepath.Base(name))
	switch {
	case err != nil:
		return err
	case o.output != "":
		return atomicfile.WriteFile(o.output, []byte(text))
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
