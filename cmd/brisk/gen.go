package main

import (
	"cmp"
	"errors"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gen"
)

func genCommand(c *console) *cobra.Command {
	var o genOptions
	cmd := &cobra.Command{
		Use:   "gen [--check] [-o FILE] [DIR] [TYPE...]",
		Short: "write JSON methods for the hottest Go structs, for go:generate",
		Long: `Gives each struct TYPE of the package in DIR the methods AppendTYPEJSON and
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
		RunE: func(_ *cobra.Command, args []string) error { return o.run(c, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.check, "check", false, "write nothing, and fail if a file is stale")
	flags.StringVarP(&o.output, "output", "o", "", "the name of the `file` in DIR (default: that of the first type, as in tick_brisk.go)")
	return cmd
}

type genOptions struct {
	check  bool
	output string
}

func (o genOptions) run(c *console, types []string) error {
	dir := "."
	if len(types) > 0 && (types[0] == "." || types[0] == ".." || strings.Contains(filepath.ToSlash(types[0]), "/")) {
		dir, types = filepath.ToSlash(types[0]), types[1:]
	}
	dir, recursive := strings.CutSuffix(dir, "/...")
	if err := o.validate(types, recursive); err != nil {
		return usageError{err}
	}
	if len(types) > 0 {
		return o.update(c, gen.File{Path: filepath.Join(dir, cmp.Or(o.output, gen.DefaultName(types[0]))), Types: types}, false)
	}
	files, err := gen.Find(dir, recursive)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("found no file that brisk gen has written; name the types")
	}
	for _, file := range files {
		err = cmp.Or(err, o.update(c, file, true))
	}
	return err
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
func (o genOptions) update(c *console, file gen.File, found bool) error {
	stale, err := file.Update(!o.check)
	switch {
	case err != nil && found && file.Excluded():
		c.errorf("%s: skipped, since this build leaves it out", file.Path)
	case err != nil:
		for line := range strings.Lines(err.Error()) {
			c.errorf("%s", strings.TrimSuffix(line, "\n"))
		}
		return errReported
	case stale && o.check:
		c.printf("%s:1:1: stale or missing; run brisk gen again\n", file.Path)
		return errReported
	}
	return nil
}
