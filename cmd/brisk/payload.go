package main

import (
	"errors"
	"go/token"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/payload"
	"github.com/brisk-go/brisk/encoding/json"
)

func payloadCommand(c *console) *cobra.Command {
	var r payloadRequest
	cmd := &cobra.Command{
		Use:   "payload [--mask FIELDS] [--json | --go] [FLAGS] [FILE...]",
		Short: "show where the bytes of sample messages go, or write structs for them",
		Long: `Reads sample messages in JSON or NDJSON from each FILE, or from standard input.
It reports their bytes by field, their size in each format, and what could be
saved: zero fields, needless digits, repeats, deep nesting, and the fields that
a mask leaves out. It streams, so the files may be of any size.

With --go it prints instead the Go types that hold all the samples, losing nothing.

Examples:
  brisk payload responses.ndjson
  brisk payload --mask id,owner.email --json samples/*.json
  brisk payload --each --go --package api --type Order orders.json > order.go`,
		RunE: func(_ *cobra.Command, args []string) error { return r.run(c, args) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&r.each, "each", false, "take each element of a top-level array as a message")
	flags.Func("mask", "show what is saved by sending only these `fields`, such as id,owner.email", r.setMask)
	flags.IntVar(&r.top, "top", 15, "list at most this `number` of fields, or all for 0; --json always has all")
	flags.BoolVar(&r.json, "json", false, "print the report as JSON")
	flags.BoolVar(&r.structs, "go", false, "print Go types for the messages, and no report")
	flags.StringVar(&r.packageName, "package", "main", "with --go: the `name` of the package")
	flags.StringVar(&r.typeName, "type", "Message", "with --go: the `name` of the messages' type")
	return cmd
}

type payloadRequest struct {
	each, json, structs   bool
	mask                  *string
	top                   int
	packageName, typeName string
}

func (r *payloadRequest) setMask(list string) error {
	r.mask = &list
	return nil
}

func (r *payloadRequest) run(c *console, files []string) error {
	err := r.check()
	if len(files) == 0 {
		if files = []string{"-"}; isTerminal(c.stdin) {
			err = errors.New("name a file of sample messages, or pipe them in")
		}
	}
	if err != nil {
		return usageError{err}
	}
	output, notes, err := r.output(payload.Samples{Files: files, Stdin: c.stdin, Each: r.each})
	if err != nil {
		return err
	}
	c.printf("%s", output)
	for _, note := range notes {
		c.errorf("note: %s", note)
	}
	return nil
}

func (r *payloadRequest) check() error {
	switch {
	case r.structs && (r.json || r.mask != nil):
		return errors.New("--go prints no report, so it takes neither --json nor --mask")
	case !r.structs && (r.packageName != "main" || r.typeName != "Message"):
		return errors.New("--package and --type are for --go")
	case !token.IsIdentifier(r.packageName) || r.packageName == "_":
		return errors.New("--package takes a Go identifier")
	case !token.IsIdentifier(r.typeName) || !token.IsExported(r.typeName):
		return errors.New("--type takes a Go identifier that starts with a capital")
	case r.top < 0:
		return errors.New("--top can't be negative")
	}
	return nil
}

func (r *payloadRequest) output(samples payload.Samples) (output []byte, notes []string, err error) {
	if r.structs {
		return payload.Go(samples, r.packageName, r.typeName)
	}
	report, err := payload.Analyze(samples, r.mask)
	if err != nil {
		return nil, nil, err
	} else if !r.json {
		return []byte(report.Text(r.top)), report.Notes, nil
	}
	output, err = json.MarshalIndent(report, "", "  ")
	return append(output, '\n'), report.Notes, err
}
