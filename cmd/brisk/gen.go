package main

import (
	"cmp"
	"errors"
	"flag"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gen"
)

var genCommand = command{
	name:      "gen",
	arguments: "[--check] [-o FILE] [DIR] [TYPE...]",
	summary:   "write JSON methods for the hottest Go structs, for go:generate",
	help: `Gives each struct TYPE of the package in DIR the methods AppendTYPEJSON and
DecodeTYPEJSON, which have the results of json.Append and json.Unmarshal.
They pay for small, flat messages, and seldom for others: see docs/gen.md.

DIR is a path such as ./api, and by default the current folder. With no TYPE,
it writes again the files that it has written before, and DIR may end in /...
It skips those that the present GOOS, GOARCH and build tags leave out.

With --check it writes nothing, and prints each file that is stale or missing.
The exit status is then 1.

Examples:
  //go:generate go tool brisk gen Tick Quote
  brisk gen ./market Tick Quote
  brisk gen --check ./...`,
	define: func(flags *flag.FlagSet) action {
		var o genOptions
		flags.BoolVar(&o.check, "check", false, "write nothing, and fail if a file is stale")
		flags.StringVar(&o.output, "o", "", "the name of the `file` in DIR (default: that of the first type, as in tick_brisk.go)")
		return func(c *console, arguments []string) int { return o.run(c, arguments) }
	},
}

type genOptions struct {
	check  bool
	output string
}

func (o genOptions) run(c *console, types []string) int {
	dir := "."
	if len(types) > 0 && (types[0] == "." || types[0] == ".." || strings.Contains(filepath.ToSlash(types[0]), "/")) {
		dir, types = filepath.ToSlash(types[0]), types[1:]
	}
	dir, recursive := strings.CutSuffix(dir, "/...")
	if err := o.validate(types, recursive); err != nil {
		c.errorf("%v\nRun \"brisk help gen\" for usage.", err)
		return exitUsage
	}
	if len(types) > 0 {
		return o.update(c, gen.File{Path: filepath.Join(dir, cmp.Or(o.output, gen.DefaultName(types[0]))), Types: types}, false)
	}
	files, err := gen.Find(dir, recursive)
	if err == nil && len(files) == 0 {
		err = errors.New("found no file that brisk gen has written; name the types")
	}
	if err != nil {
		c.errorf("%v", err)
		return exitFailure
	}
	status := exitOK
	for _, file := range files {
		status = max(status, o.update(c, file, true))
	}
	return status
}

func (o genOptions) validate(types []string, recursive bool) error {
	for i, name := range types {
		if !token.IsIdentifier(name) {
			return errors.New(name + " is not the name of a type; put spaces between them")
		} else if slices.Contains(types[:i], name) {
			return errors.New(name + " is named twice")
		}
	}
	switch {
	case recursive && len(types) > 0:
		return errors.New("types need the folder of one package, not /...")
	case o.output == "":
	case len(types) == 0:
		return errors.New("-o needs at least one type")
	case filepath.Base(o.output) != o.output || !strings.HasSuffix(o.output, ".go"):
		return errors.New("-o takes a name that ends in .go, with no folder")
	}
	return nil
}

// update writes or checks a file. One that was found, and not asked for by its types, may belong to another build.
func (o genOptions) update(c *console, file gen.File, found bool) int {
	stale, err := file.Update(!o.check)
	switch {
	case err != nil && found && file.Excluded():
		c.errorf("%s: skipped, since this build leaves it out", file.Path)
	case err != nil:
		for line := range strings.Lines(err.Error()) {
			c.errorf("%s", strings.TrimSuffix(line, "\n"))
		}
		return exitFailure
	case stale && o.check:
		c.printf("%s:1:1: stale or missing; run brisk gen again\n", file.Path)
		return exitFailure
	}
	return exitOK
}
