package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/brisk-go/brisk/cmd/brisk/internal/vet"
	"github.com/brisk-go/brisk/encoding/json"
)

func vetCommand(c *console) *cobra.Command {
	var o vetOptions
	cmd := &cobra.Command{
		Use:   "vet [--fix] [--json] [--only CHECKS] [--also CHECKS] [--skip CHECKS] [--tags TAGS] [PACKAGES]",
		Short: "find slow and wrong uses of serialization in Go source",
		Long: `Checks the Go PACKAGES, or the one in the current folder, and prints what it
finds. The exit status is then 1. Checks that are only a matter of speed look at
handlers and loops, and not at start-up code or tests.

To silence a finding, put "//brisk:ignore CHECK reason" on its line or above it.

Checks:
` + describeChecks(false) + `
Off by default:
` + describeChecks(true) + `
Examples:
  brisk vet ./...
  brisk vet --fix ./api
  brisk vet --only nonpointer,unsupportedtype,badtag ./...
  go vet -vettool=$(which brisk) ./...`,
		RunE: func(_ *cobra.Command, args []string) error { return o.run(c, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.Fix, "fix", false, "make the changes that keep behaviour, and print the findings that remain")
	flags.BoolVar(&o.json, "json", false, "print each finding as a line of JSON")
	flags.StringVar(&o.choice.Only, "only", "", "run only these `checks`, separated by commas")
	flags.StringVar(&o.choice.Also, "also", "", "run these `checks` too, such as those that are off by default")
	flags.StringVar(&o.choice.Skip, "skip", "", "don't run these `checks`")
	flags.StringVar(&o.Tags, "tags", "", "build `tags`, as for the go command")
	return cmd
}

func describeChecks(optional bool) (text string) {
	for _, check := range vet.Analyzers {
		if vet.IsOptional(check) == optional {
			text += fmt.Sprintf("  %-17s%s\n", check.Name, check.Doc)
		}
	}
	return text
}

type vetOptions struct {
	vet.Options
	json   bool
	choice vet.Choice
}

func (o vetOptions) run(c *console, patterns []string) (err error) {
	o.Checks, err = o.choice.Checks()
	if err != nil {
		return usageError{err}
	}
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	report, err := vet.Run(o.Options, patterns...)
	if err != nil {
		return err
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
		return errReported
	}
	return nil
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
	if asks {
		unitchecker.Main(vet.Analyzers...)
	}
	if strings.HasSuffix(last, ".cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-")) {
		unitchecker.Main(checksForGoVet(args)...)
	}
}

// checksForGoVet leaves out the optional checks that no flag names, since go vet runs all that it has.
func checksForGoVet(flags []string) []*analysis.Analyzer {
	named := map[string]bool{}
	for _, flag := range flags {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		named[name] = true
	}
	return slices.DeleteFunc(slices.Clone(vet.Analyzers), func(check *analysis.Analyzer) bool {
		return vet.IsOptional(check) && !named[check.Name]
	})
}
