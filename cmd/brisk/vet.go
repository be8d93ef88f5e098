package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/brisk-go/brisk/cmd/brisk/internal/vet"
	"github.com/brisk-go/brisk/encoding/json"
)

var vetCommand = command{
	name:      "vet",
	arguments: "[--fix] [--json] [--only CHECKS] [--skip CHECKS] [--tags TAGS] [PACKAGES]",
	summary:   "find slow and wrong uses of serialization in Go source",
	help: `Checks the Go PACKAGES, or the one in the current folder, and prints what it
finds. The exit status is then 1. Checks that are only a matter of speed look at
handlers and loops, and not at start-up code or tests.

To silence a finding, put "//brisk:ignore CHECK reason" on its line or above it.

Checks:
` + describeChecks() + `
Examples:
  brisk vet ./...
  brisk vet --fix ./api
  brisk vet --only nonpointer,unsupportedtype,badtag ./...
  go vet -vettool=$(which brisk) ./...`,
	define: func(flags *flag.FlagSet) action {
		var o vetOptions
		flags.BoolVar(&o.Fix, "fix", false, "make the changes that keep behaviour, and print the findings that remain")
		flags.BoolVar(&o.json, "json", false, "print each finding as a line of JSON")
		flags.StringVar(&o.only, "only", "", "run only these `checks`, separated by commas")
		flags.StringVar(&o.skip, "skip", "", "don't run these `checks`")
		flags.StringVar(&o.Tags, "tags", "", "build `tags`, as for the go command")
		return func(c *console, arguments []string) int { return o.run(c, arguments) }
	},
}

func describeChecks() (text string) {
	for _, check := range vet.Analyzers {
		text += fmt.Sprintf("  %-17s%s\n", check.Name, check.Doc)
	}
	return text
}

type vetOptions struct {
	vet.Options
	json       bool
	only, skip string
}

func (o vetOptions) run(c *console, patterns []string) int {
	var err error
	if o.Checks, err = vet.Select(o.only, o.skip); err != nil {
		c.errorf("%v\nRun \"brisk help vet\" for the list.", err)
		return exitUsage
	}
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	report, err := vet.Run(o.Options, patterns...)
	if err != nil {
		c.errorf("%v", err)
		return exitFailure
	}
	for _, f := range report.Findings {
		if o.json {
			line, _ := json.Fastest.Marshal(f) // strings and numbers can't fail
			c.printf("%s\n", line)
		} else {
			c.printf("%v\n", f)
		}
	}
	summarizeVet(c, report)
	if len(report.Findings) > 0 || len(report.Broken) > 0 {
		return exitFailure
	}
	return exitOK
}

func summarizeVet(c *console, report vet.Report) {
	var pages []string
	fixable := 0
	for _, f := range report.Findings {
		if pages = append(pages, f.Doc); f.Fixable {
			fixable++
		}
	}
	if slices.Sort(pages); len(pages) > 0 {
		c.errorf("for the reasons and the cures, see\n\t%s", strings.Join(slices.Compact(pages), "\n\t"))
	}
	if fixable > 0 {
		c.errorf("--fix would mend %d of %d", fixable, len(report.Findings))
	}
	if report.Fixed > 0 {
		c.errorf("fixed %d", report.Fixed)
	}
	for _, err := range report.Broken {
		c.errorf("%v", err)
	}
}

// serveGoVet takes over, and doesn't return, if the go command has started this program as its -vettool.
// That asks for the version and the flags, and then gives flags and the name of a .cfg file for each package.
func serveGoVet() {
	args := os.Args[1:]
	if len(args) == 0 {
		return
	}
	last := args[len(args)-1]
	asks := len(args) == 1 && (last == "-V=full" || last == "-flags")
	if asks || strings.HasSuffix(last, ".cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-")) {
		unitchecker.Main(vet.Analyzers...)
	}
}
