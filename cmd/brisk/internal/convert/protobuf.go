package convert

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

// Protobuf passes through its JSON mapping, one whole message at a time.

// ProtobufOptions say what Protobuf's bytes mean, and how they are spelled in the other formats.
type ProtobufOptions struct {
	Message protoreflect.MessageDescriptor // nil if neither side is Protobuf
	Types   *dynamicpb.Types               // what an Any or an extension may be

	DiscardUnknown bool // fields that Message lacks are dropped, and no error
	ProtoNames     bool // keys are as in the .proto file, and not in lowerCamelCase
	Defaults       bool // fields without presence are written even if they are zero
}

// IsProtobuf reports whether f needs a schema.
func (f Format) IsProtobuf() bool { return f == Protobuf || f == ProtobufSeq }

// maxAnyDepth bounds how many Any values lie within each other, since each is decoded from a copy.
const maxAnyDepth = 32

// decode returns the message in data, and says where its first unknown field is, if it has one.
func (o *ProtobufOptions) decode(data []byte) (_ proto.Message, unknown string, err error) {
	// The official runtime panics on a map's entry that repeats its key in another wire type.
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the data is damaged: %v", p)
		}
	}()
	m := dynamicpb.NewMessage(o.Message)
	if err := (proto.UnmarshalOptions{Resolver: o.Types}).Unmarshal(data, m); err != nil {
		return nil, "", err
	}
	anyDepth := 0
	enter := func(at protopath.Values) error {
		switch last := at.Index(-1); last.Step.Kind() {
		case protopath.AnyExpandStep:
			if anyDepth++; anyDepth > maxAnyDepth {
				return fmt.Errorf("more than %d Any values lie within each other", maxAnyDepth)
			}
		case protopath.UnknownAccessStep:
			if unknown == "" {
				number, _, _ := protowire.ConsumeTag(last.Value.Bytes())
				unknown = fmt.Sprintf("%s has no field %d of this type", at.Index(-2).Value.Message().Descriptor().FullName(), number)
			}
		}
		return nil
	}
	leave := func(at protopath.Values) error {
		if at.Index(-1).Step.Kind() == protopath.AnyExpandStep {
			anyDepth--
		}
		return nil
	}
	err = protorange.Options{Resolver: o.Types, Stable: true}.Range(m, enter, leave)
	return m, unknown, err
}

// runtimeReason returns an error of the official runtime without its prefix, whose space varies.
func runtimeReason(err error) string {
	return strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:"))
}

// readsProtobuf reports whether the input is Protobuf. With a schema, one side must be.
func (j *job) readsProtobuf() bool {
	return j.From.IsProtobuf() || j.From == "" && j.Protobuf.Message != nil && !j.To.IsProtobuf()
}

// examineProtobuf tells one message from a sequence, unless the command line has, and returns the input from its start.
func (j *job) examineProtobuf(in io.Reader) (io.Reader, error) {
	if !j.guessed && !j.FromName {
		return in, nil
	}
	head, err := io.ReadAll(io.LimitReader(in, lookahead))
	if err != nil {
		return nil, err
	}
	j.From, j.guessed = Protobuf, true
	whole := len(head) < lookahead
	sequence, started := j.Protobuf.fitOfSequence(head, whole)
	single := fitsNot
	if whole {
		single = j.Protobuf.fitOf(head)
	}
	switch {
	case len(head) == 0:
		j.notef("the input is empty, and is taken as no messages (see --from protobuf)")
		j.From = ProtobufSeq
	case single == sequence && single != fitsNot:
		j.guessed = false
		return nil, &tokens.Error{Reason: "the input reads both as one message and as messages after their lengths; use --from protobuf or --from protobuf-seq"}
	case sequence > single, single == fitsNot && started: // then its fault is further on
		j.From = ProtobufSeq
	}
	return io.MultiReader(bytes.NewReader(head), in), nil
}

// A fit says how well bytes suit a schema. Almost any that are well-formed fit loosely.
type fit int

const (
	fitsNot     fit = iota
	fitsLoosely     // with unknown fields
	fitsExactly
)

func (o *ProtobufOptions) fitOf(data []byte) fit {
	switch _, unknown, err := o.decode(data); {
	case err != nil:
		return fitsNot
	case unknown != "":
		return fitsLoosely
	}
	return fitsExactly
}

// fitOfSequence returns the worst fit of the messages in head, and whether the first fits exactly.
func (o *ProtobufOptions) fitOfSequence(head []byte, whole bool) (worst fit, started bool) {
	worst = fitsExactly
	for first := true; len(head) > 0 && worst != fitsNot; first = false {
		data, size := protowire.ConsumeBytes(head)
		if size < 0 {
			if whole || first {
				worst = fitsNot
			}
			break
		}
		worst, head = min(worst, o.fitOf(data)), head[size:]
		started = started || worst == fitsExactly
	}
	return worst, started
}
