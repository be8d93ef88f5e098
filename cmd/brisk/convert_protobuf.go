package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/brisk-go/brisk/cmd/brisk/internal/proto"
)

// schemaFlags say where the schema of a conversion's Protobuf is.
type schemaFlags struct {
	file, message string
	importPaths   []string
}

func (r *convertRequest) addProtobufFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&r.schema.file, "proto", "", "from or to protobuf: the .proto `file` with the schema")
	flags.StringVar(&r.schema.message, "message", "", "from or to protobuf: the `name` of the message, such as shop.v1.Order")
	addImportFlag(cmd, &r.schema.importPaths)
	flags.BoolVar(&r.Protobuf.DiscardUnknown, "discard-unknown", false, "from or to protobuf: leave out what the schema lacks, which is otherwise an error")
	flags.BoolVar(&r.Protobuf.ProtoNames, "proto-names", false, "from protobuf: name fields as the .proto file does, and not in lowerCamelCase")
	flags.BoolVar(&r.Protobuf.Defaults, "defaults", false, "from protobuf: write fields that are zero or empty too")
}

// checkProtobuf holds the flags to the formats. Input of no known format is Protobuf if there is a schema.
func (r *convertRequest) checkProtobuf() error {
	needed := r.From.IsProtobuf() || r.To.IsProtobuf()
	given := r.schema.file != "" || r.schema.message != "" || r.schema.importPaths != nil ||
		r.Protobuf.DiscardUnknown || r.Protobuf.ProtoNames || r.Protobuf.Defaults
	switch {
	case given && !needed && r.From != "":
		return errors.New("neither side is Protobuf, so its flags do nothing; see --from and --to")
	case (given || needed) && (r.schema.file == "" || r.schema.message == ""):
		return errors.New("Protobuf needs its schema: --proto FILE --message NAME")
	}
	return nil
}

func (r *convertRequest) loadSchema() (err error) {
	if r.schema.file != "" {
		r.Protobuf.Message, r.Protobuf.Types, err = proto.FindMessage(r.schema.file, r.schema.message, r.schema.importPaths)
	}
	return err
}
