package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/proto"
)

func protoCommand(c *console) *cobra.Command {
	var o protoOptions
	cmd := &cobra.Command{
		Use:   "proto [--check OLD.proto [-I DIR]...] [-o FILE] [--package NAME] PACKAGE TYPE...",
		Short: "write the .proto file for Go structs, or check it against an older one",
		Long: `Prints the proto3 file that matches what brisk's encoding/protobuf writes for
each struct TYPE in the Go package PACKAGE, and for all the types that they use.

With --check it prints instead each change from OLD.proto that breaks the wire:
a number or a type that has changed, a field removed but not reserved, and the
like. The exit status is then 1, and the file of -o is left as it was.

-o never replaces a file that was written by hand, or given a service or an option.

Examples:
  brisk proto ./api Order Customer > api.proto
  brisk proto --check api.proto ./api Order Customer
  brisk proto --check api.proto -o api.proto ./api Order Customer`,
		RunE: func(_ *cobra.Command, args []string) error { return o.run(c, args) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.old, "check", "", "fail on a change from this .proto `file` that breaks the wire")
	flags.StringVarP(&o.output, "output", "o", "", "write to this `file` instead of standard output")
	flags.StringVar(&o.protoPackage, "package", "", "the `name` of the Protobuf package, such as shop.v1 (default: that of the Go package)")
	addImportFlag(cmd, &o.importPaths)
	return cmd
}

// addImportFlag adds -I, which as for protoc may repeat, and may hold a list.
func addImportFlag(cmd *cobra.Command, folders *[]string) {
	cmd.Flags().FuncP("proto-path", "I", "look for what a .proto file imports in this `folder` first; may repeat", func(list string) error {
		*folders = append(*folders, filepath.SplitList(list)...)
		return nil
	})
}

type protoOptions struct {
	old, output, protoPackage string
	importPaths               []string
}

func (o protoOptions) run(c *console, args []string) error {
	if len(args) < 2 {
		return usagef("name a package and at least one type")
	}
	pattern, types := args[0], args[1:]
	pkg, err := proto.Load(pattern)
	if err != nil {
		return err
	}
	file, err := pkg.Export(types, o.protoPackage)
	if err == nil && o.old != "" {
		err = checkProto(c, file, o.old, o.importPaths)
	}
	switch {
	case err != nil:
		return err
	case o.output != "":
		if err := proto.CheckReplaceable(o.output); err != nil {
			return err
		}
		return atomicfile.WriteFile(o.output, []byte(file.Text))
	case o.old == "":
		c.printf("%s", file.Text)
	}
	return nil
}

func checkProto(c *console, file *proto.File, old string, importPaths []string) error {
	findings, err := file.Check(old, importPaths...)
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
