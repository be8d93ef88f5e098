package briskgrpc

import (
	"reflect"

	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/proto" // so that gRPC's own codec can't be registered after Install
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/protoadapt"

	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// Install makes the zero [Codec] the default of every gRPC server and client in the process.
// gRPC's registry has no lock, so call it before any of them starts.
func Install() { encoding.RegisterCodecV2(Codec{}) }

// A Codec encodes generated messages, of either generation of the Go API, as gRPC's own codec does
// but faster, and takes plain structs too. A struct that embeds a generated message counts as that message,
// and is an error if it has a field beside it that would be lost.
//
// To use one for a single server or client, pass it to grpc.ForceServerCodecV2 or grpc.ForceCodecV2.
type Codec struct {
	// Config holds the settings for plain structs.
	Config protobuf.Config
}

// Name returns "proto", the name of gRPC's default codec.
func (Codec) Name() string { return "proto" }

// Marshal returns the encoding of v, which goes back to a pool when it is freed.
func (c Codec) Marshal(v any) (mem.BufferSlice, error) {
	message, err := generated(v)
	if err != nil {
		return nil, err
	}
	// A pool wants the size first, and a copy costs far less than encoding twice to learn it.
	scratch := scratches.Get().(*[]byte)
	if message != nil {
		*scratch, err = proto.MarshalOptions{}.MarshalAppend((*scratch)[:0], message)
	} else {
		*scratch, err = c.Config.Append((*scratch)[:0], v)
	}
	defer releaseScratch(scratch)
	if err != nil {
		return nil, err
	}
	return mem.BufferSlice{mem.Copy(*scratch, &buffers)}, nil
}

// Unmarshal decodes data into v. It keeps no part of data, which gRPC frees on return.
func (c Codec) Unmarshal(data mem.BufferSlice, v any) error {
	message, err := generated(v)
	if err != nil {
		return err
	}
	whole := data.MaterializeToBuffer(&buffers)
	defer whole.Free()
	if message != nil {
		return proto.Unmarshal(whole.ReadOnlyData(), message)
	}
	return c.Config.Unmarshal(whole.ReadOnlyData(), v)
}

// generated returns v as a message of the official runtime, or nil if it is none.
// The error says that the runtime would drop a part of v.
func generated(v any) (proto.Message, error) {
	switch message := v.(type) {
	case protoadapt.MessageV1:
		return protoadapt.MessageV2Of(message), protoschema.CheckEmbedding(reflect.TypeOf(v))
	case proto.Message:
		return message, protoschema.CheckEmbedding(reflect.TypeOf(v))
	}
	return nil, nil
}
