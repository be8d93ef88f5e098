package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/migrate"
)

func migrateCommand(c *console) *cobra.Command {
	var write, tests bool
	var accept []string
	cmd := &cobra.Command{
		Use:   "migrate [--write] [--tests] [--accept CORNER,...] [PACKAGES]",
		Short: "swap a module's imports for brisk's drop-ins",
		Long: `Prints a diff that swaps the imports of encoding/json, csv, binary, base64,
base32, hex and ascii85, and of Protobuf's proto and protojson, for brisk's. So it
does those of goccy, sonic and jsoniter, where that changes nothing that the
program writes or reads. PACKAGES is ./... unless you name others.

It type-checks the module, with its tests and its files for other platforms, and
checks the result again. Each import that must stay is listed on stderr with the
reason, followed by the commands that add brisk to go.mod.

The exit status is 0 whether or not there is anything to change.

Examples:
  brisk migrate
  brisk migrate --write --tests ./internal/...
  brisk migrate > brisk.patch && git apply brisk.patch`,
		RunE: func(_ *cobra.Command, args []string) error {
			for _, name := range accept {
				if !slices.Contains(migrate.Corners(), name) {
					return usagef("there is no corner %q; they are %s", name, strings.Join(migrate.Corners(), ", "))
				}
			}
			return runMigration(c, migrate.Request{Dir: ".", Patterns: args, Tests: tests, Accept: accept}, write)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&write, "write", false, "change the files, and list them in place of the diff")
	flags.BoolVar(&tests, "tests", false, "add a test and a benchmark that compare brisk with encoding/json on each package's types")
	flags.StringSliceVar(&accept, "accept", nil, "swap another JSON library although it differs in these `corners`, with commas between")
	return cmd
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
		made, err := atomicfile.Apply(result.Changes)
		for _, change := range result.Changes[:made] {
			c.printf("%s\n", change.Path)
		}
		if err != nil {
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
