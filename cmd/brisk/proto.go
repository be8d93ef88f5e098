package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/brisk-go/brisk/cmd/brisk/internal/proto"
)

var protoCommand = command{
	name:      "proto",
	arguments: "[--check OLD.proto] [-o FILE] [--package NAME] PACKAGE TYPE...",
	summary:   "write the .proto file for Go structs, or check it against an older one",
	help: `Prints the proto3 file that matches what brisk's encoding/protobuf writes for
each struct TYPE in the Go package PACKAGE, and for all the types that they use.

With --check it prints instead each change from OLD.proto that breaks the wire:
a number or a type that has changed, a field removed but not reserved, and the
like. The exit status is then 1, and the file of -o is left as it was.

Examples:
  brisk proto ./api Order Customer > api.proto
  brisk proto --check api.proto ./api Order Customer
  brisk proto --check api.proto -o api.proto ./api Order Customer`,
	define: func(flags *flag.FlagSet) action {
		var o protoOptions
		flags.StringVar(&o.old, "check", "", "fail on a change from this .proto `file` that breaks the wire")
		flags.StringVar(&o.output, "o", "", "write to this `file` instead of standard output")
		flags.StringVar(&o.protoPackage, "package", "", "the `name` of the Protobuf package, such as shop.v1 (default: that of the Go package)")
		return func(c *console, arguments []string) int { return o.run(c, arguments) }
	},
}

type protoOptions struct{ old, output, protoPackage string }

func (o protoOptions) run(c *console, arguments []string) int {
	if len(arguments) < 2 {
		c.errorf("name a package and at least one type\nRun \"brisk help proto\" for usage.")
		return exitUsage
	}
	if err := o.export(c, arguments[0], arguments[1:]); err != nil {
		c.errorf("%v", err)
		return exitFailure
	}
	return exitOK
}

func (o protoOptions) export(c *console, pattern string, types []string) error {
	pkg, err := proto.Load(pattern)
	if err != nil {
		return err
	}
	file, err := pkg.Export(types, o.protoPackage)
	if err == nil && o.old != "" {
		err = checkProto(c, file, o.old)
	}
	switch {
	case err != nil:
		return err
	case o.output != "":
		return os.WriteFile(o.output, []byte(file.Text), 0o666)
	case o.old == "":
		c.printf("%s", file.Text)
	}
	return nil
}

func checkProto(c *console, file *proto.File, old string) error {
	findings, err := file.Check(old)
	for _, f := range findings {
		if f.Breaks {
			c.printf("%s: %s\n", f.Position, f.Text)
			err = fmt.Errorf("the structs break the wire format of %s", old)
		} else {
			c.errorf("%s: note: %s", f.Position, f.Text)
		}
	}
	return err
}
