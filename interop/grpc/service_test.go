package grpc_test

import (
	"context"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

type Greeting struct {
	Name string `proto:"1"`
}

func greet(_ context.Context, in *Greeting) (*Greeting, error) {
	if in.Name == "" {
		return nil, status.Error(codes.InvalidArgument, "no name")
	}
	return &Greeting{Name: "Hello, " + in.Name}, nil
}

// unary describes a method as generated code would.
func unary[In, Out any](service, name string, method func(context.Context, *In) (*Out, error)) grpc.MethodDesc {
	call := func(ctx context.Context, in any) (any, error) { return method(ctx, in.(*In)) }
	return grpc.MethodDesc{
		MethodName: name,
		Handler: func(srv any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
			in := new(In)
			if err := decode(in); err != nil {
				return nil, err
			}
			if intercept == nil {
				return call(ctx, in)
			}
			return intercept(ctx, in, &grpc.UnaryServerInfo{Server: srv, FullMethod: "/" + service + "/" + name}, call)
		},
	}
}

func registerGreeter(server *grpc.Server) {
	server.RegisterService(&grpc.ServiceDesc{
		ServiceName: "demo.Greeter",
		Methods:     []grpc.MethodDesc{unary("demo.Greeter", "Greet", greet)},
	}, nil)
}

var bothWays = grpc.StreamDesc{StreamName: "Stream", ClientStreams: true, ServerStreams: true}

// mirror registers a service that decodes each message as a T and sends it back. Its stream
// answers only when the client has finished, so every message outlives the buffer that it came in.
func mirror[T any](server *grpc.Server) {
	stream := bothWays
	stream.Handler = func(_ any, s grpc.ServerStream) error {
		var all []*T
		for {
			in := new(T)
			if err := s.RecvMsg(in); err == io.EOF {
				break
			} else if err != nil {
				return err
			}
			all = append(all, in)
		}
		for _, out := range all {
			if err := s.SendMsg(out); err != nil {
				return err
			}
		}
		return nil
	}
	same := func(_ context.Context, in *T) (*T, error) { return in, nil }
	server.RegisterService(&grpc.ServiceDesc{
		ServiceName: "test.Mirror",
		Methods:     []grpc.MethodDesc{unary("test.Mirror", "Call", same)},
		Streams:     []grpc.StreamDesc{stream},
	}, nil)
}
