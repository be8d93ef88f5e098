package vet

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/internal/pattern"
)

// Options say how to run the checks.
type Options struct {
	Dir    string // where the go command runs; "" for the current folder
	Tags   string // build tags, separated by commas
	Checks []*analysis.Analyzer
	Fix    bool
}

// A Finding is one thing that a check has to say. Its JSON form is that of "brisk vet --json".
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Check   string `json:"check"`
	Message string `json:"message"`
	Doc     string `json:"doc"`
	Fixable bool   `json:"fixable"`
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s [%s]", f.File, f.Line, f.Column, f.Message, f.Check)
}

// A Report is the outcome of a run.
type Report struct {
	Findings []Finding // in the order of their places; with Fix, those that remain
	Fixed    int
	Broken   []error // about the packages that couldn't be checked
}

// A Choice names checks, in lists with commas between.
type Choice struct {
	Only string // in place of the default ones, unless it is empty
	Also string
	Skip string
}

// Checks returns the checks that are chosen.
func (c Choice) Checks() ([]*analysis.Analyzer, error) {
	split := func(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
	only, also, skip := split(c.Only), split(c.Also), split(c.Skip)
	for _, name := range slices.Concat(only, also, skip) {
		if !slices.ContainsFunc(Analyzers, func(a *analysis.Analyzer) bool { return a.Name == name }) {
			return nil, fmt.Errorf("there is no check %q", name)
		}
	}
	var checks []*analysis.Analyzer
	for _, check := range Analyzers {
		named := slices.Contains(only, check.Name) || slices.Contains(also, check.Name)
		byDefault := len(only) == 0 && !IsOptional(check)
		if (named || byDefault) && !slices.Contains(skip, check.Name) {
			checks = append(checks, check)
		}
	}
	if len(checks) == 0 {
		return nil, errors.New("no check is left to run")
	}
	return checks, nil
}

// Run checks the packages that patterns name, as the go command reads them.
func Run(o Options, patterns ...string) (Report, error) {
	pkgs, broken, err := load(o, patterns)
	if err != nil {
		return Report{}, err
	}
	graph, err := checker.Analyze(append(slices.Clip(o.Checks), sourceAnalyzer), pkgs, nil)
	if err != nil {
		return Report{}, err
	}
	report := Report{Broken: broken}
	sources := map[*packages.Package]*source{}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return Report{}, fmt.Errorf("%v: %w", action, action.Err)
		}
		if s, ok := action.Result.(*source); ok {
			sources[action.Package] = s
		}
	}
	limited, changes := behindMiddleware(sources), changes{}
	for _, action := range graph.Roots {
		pkg, name := action.Package, action.Analyzer.Name
		if name == pattern.UnboundedBody.Name && limited[pkg.PkgPath] {
			continue
		}
		for _, d := range action.Diagnostics {
			at := pkg.Fset.Position(d.Pos)
			// The files of dependencies and of Go itself aren't the user's to change.
			fixable := len(d.SuggestedFixes) > 0 && (pkg.Module != nil && pkg.Module.Main || pkg.PkgPath == "command-line-arguments")
			report.Findings = append(report.Findings, Finding{
				relative(at.Filename), at.Line, at.Column, name, strings.TrimSuffix(d.Message, " ["+name+"]"), action.Analyzer.URL, fixable,
			})
			if o.Fix && fixable && changes.add(pkg, d.SuggestedFixes[0].TextEdits) {
				report.Fixed++
			}
		}
	}
	if report.Fixed > 0 {
		if err := changes.write(); err != nil {
			return Report{}, err
		}
		// The other findings have moved, and a fix that overlapped another can now be made.
		rest, err := Run(o, patterns...)
		rest.Fixed += report.Fixed
		return rest, err
	}
	slices.SortFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Check, b.Check))
	})
	return report, nil
}

// relative shortens a path that lies under the current folder.
func relative(path string) string {
	if dir, err := os.Getwd(); err == nil {
		return strings.TrimPrefix(path, dir+string(filepath.Separator))
	}
	return path
}
