package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/brisk-go/brisk/cmd/brisk/internal/convert"
	"github.com/brisk-go/brisk/cmd/brisk/internal/migrate"
)

var migrateCommand = command{
	name:      "migrate",
	arguments: "[--write] [--tests] [PACKAGES]",
	summary:   "swap a module's imports for brisk's drop-ins",
	help: `Prints a diff that swaps the imports of encoding/json, csv, binary, base64,
base32, hex and ascii85 for brisk's, and those of goccy, sonic and jsoniter where
brisk meets their documented contract. PACKAGES is ./... unless you name others.

It type-checks the module, with its tests and its files for other platforms, and
checks the result again. Each import that must stay is listed on stderr with the
reason, followed by the commands that add brisk to go.mod.

The exit status is 0 whether or not there is anything to change.

Examples:
  brisk migrate
  brisk migrate --write --tests ./internal/...
  brisk migrate > brisk.patch && git apply brisk.patch`,
	define: func(flags *flag.FlagSet) action {
		write := flags.Bool("write", false, "change the files, and list them in place of the diff")
		tests := flags.Bool("tests", false, "add a test and a benchmark that compare brisk with encoding/json on each package's types")
		return func(c *console, arguments []string) int {
			if err := runMigration(c, migrate.Request{Dir: ".", Patterns: arguments, Tests: *tests}, *write); err != nil {
				c.errorf("%v", err)
				return exitFailure
			}
			return exitOK
		}
	},
}

func runMigration(c *console, request migrate.Request, write bool) error {
	result, err := migrate.Plan(request)
	if err != nil {
		return err
	}
	for _, finding := range result.Left {
		_, _ = fmt.Fprintln(c.stderr, finding) // with no prefix, so that editors can follow it
	}
	switch diff, folder := result.Diff(); {
	case len(result.Changes) == 0:
		c.errorf("nothing to change")
	case write:
		if err := writeChanges(c, result.Changes); err != nil {
			return err
		}
	default:
		c.printf("%s", diff)
		c.errorf("nothing is written; add --write, or apply the diff in the folder %q", folder)
	}
	for _, paragraph := range result.Advice {
		c.errorf("%s", paragraph)
	}
	return nil
}

// writeChanges readies every file before it replaces the first, since they may only compile together.
func writeChanges(c *console, changes []migrate.Change) error {
	var interrupts interruptGuard
	interrupts.hold()
	defer interrupts.release()
	defer interrupts.onInterrupt(func() {}) // a signal waits until all is done

	var outputs []*convert.Output
	for _, change := range changes {
		out, err := convert.Create(change.Path)
		if err == nil {
			defer out.Discard()
			_, err = out.Write(change.New)
		}
		if err == nil {
			err = checkUnchanged(change)
		}
		if err != nil {
			return fmt.Errorf("%w; nothing is written", err)
		}
		outputs = append(outputs, out)
	}
	var done []string
	defer func() { // not before, since a closed pipe ends the process
		for _, name := range done {
			c.printf("%s\n", name)
		}
	}()
	for i, out := range outputs {
		if err := out.Commit(); err != nil {
			return fmt.Errorf("%w; only the files listed are written", err)
		}
		done = append(done, changes[i].Path)
	}
	return nil
}

func checkUnchanged(change migrate.Change) error {
	now, err := os.ReadFile(change.Path)
	switch {
	case change.Old == nil && errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && (change.Old == nil || !bytes.Equal(now, change.Old)):
		return fmt.Errorf("%s: it has changed since it was read", change.Path)
	}
	return err
}
