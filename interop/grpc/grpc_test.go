// Package grpc_test runs contrib/grpc in real servers and clients, against generated code too.
package grpc_test

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk/contrib/grpc"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

var stock = encoding.GetCodecV2("proto")

func install(t *testing.T) {
	t.Cleanup(func() { encoding.RegisterCodecV2(stock) })
	briskgrpc.Install()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect runs server on loopback until the test ends.
func connect(t *testing.T, server *grpc.Server, options ...grpc.CallOption) *grpc.ClientConn {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // a failure fails the calls
	conn, err := grpc.NewClient("passthrough:///"+listener.Addr().String(), grpc.WithNoProxy(),
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithDefaultCallOptions(options...))
	check(t, err)
	t.Cleanup(func() {
		conn.Close()
		server.GracefulStop()
		serving.Wait()
	})
	return conn
}

func TestGreeter(t *testing.T) {
	install(t)
	var seen []string
	server := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, in any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		seen = append(seen, info.FullMethod)
		return next(ctx, in)
	}))
	registerGreeter(server)
	ctx, conn := t.Context(), connect(t, server)

	var reply Greeting
	err := conn.Invoke(ctx, "/demo.Greeter/Greet", &Greeting{Name: "Ada"}, &reply)
	if err != nil || reply.Name != "Hello, Ada" || !slices.Equal(seen, []string{"/demo.Greeter/Greet"}) {
		t.Errorf("got %q, %v, and the interceptor saw %q", reply.Name, err, seen)
	}

	for name, test := range map[string]struct {
		in   any
		code codes.Code
		text string
	}{
		"the empty message":  {&Greeting{}, codes.InvalidArgument, "no name"},
		"undecodable":        {wrapperspb.Bytes([]byte{0xff}), codes.Internal, "not valid UTF-8"},
		"unencodable":        {&Greeting{Name: "\xff"}, codes.Internal, "UTF-8"},
		"without tags":       {&struct{ Name string }{}, codes.Internal, "Name"},
		"beyond gRPC's size": {&Greeting{Name: strings.Repeat("a", 4<<20)}, codes.ResourceExhausted, "larger than max"},
	} {
		err := conn.Invoke(ctx, "/demo.Greeter/Greet", test.in, &reply)
		if status.Code(err) != test.code || !strings.Contains(err.Error(), test.text) {
			t.Errorf("%s: got %v, want %v with %q", name, err, test.code, test.text)
		}
	}
}

// roundTrips sends values to a mirror, in concurrent calls and then in a stream.
func roundTrips[T any](t *testing.T, conn *grpc.ClientConn, values []*T, equal func(a, b *T) bool) {
	var calls sync.WaitGroup
	for i, want := range values {
		calls.Go(func() {
			got := new(T)
			if err := conn.Invoke(t.Context(), "/test.Mirror/Call", want, got); err != nil || !equal(got, want) {
				t.Errorf("call %d gives another value: %v", i, err)
			}
		})
	}
	calls.Wait()

	stream, err := conn.NewStream(t.Context(), &bothWays, "/test.Mirror/Stream")
	check(t, err)
	for _, v := range values {
		check(t, stream.SendMsg(v))
	}
	check(t, stream.CloseSend())
	got := make([]T, len(values))
	for i := range got {
		check(t, stream.RecvMsg(&got[i]))
	}
	if err := stream.RecvMsg(new(T)); err != io.EOF {
		t.Errorf("the stream ends with %v", err)
	}
	for i, want := range values {
		if !equal(&got[i], want) {
			t.Errorf("message %d of the stream has changed", i)
		}
	}
}

func TestRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	plain := []*prototest.All{{}}
	for i := range 40 {
		v := prototest.Random(r)
		v.Scalars.Bytes = bytes.Repeat([]byte{byte(i)}, 1<<(i%20)) // up to many frames
		plain = append(plain, v)
	}
	var generated []*pb.All
	for _, v := range plain {
		data, err := briskgrpc.Codec{}.Marshal(v)
		check(t, err)
		generated = append(generated, new(pb.All))
		check(t, stock.Unmarshal(data, generated[len(generated)-1]))
	}

	// The sides with gRPC's own codec stand for programs that know nothing of brisk.
	type side struct {
		codec  encoding.CodecV2
		serve  func(*grpc.Server)
		client func(*testing.T, *grpc.ClientConn)
	}
	sendPlain := func(t *testing.T, conn *grpc.ClientConn) {
		roundTrips(t, conn, plain, func(a, b *prototest.All) bool { return prototest.Diff(a, b) == "" })
	}
	sendGenerated := func(t *testing.T, conn *grpc.ClientConn) {
		roundTrips(t, conn, generated, func(a, b *pb.All) bool { return proto.Equal(a, b) })
	}
	sides := map[string]side{
		"plain":     {briskgrpc.Codec{}, mirror[prototest.All], sendPlain},
		"generated": {briskgrpc.Codec{}, mirror[pb.All], sendGenerated},
		"stock":     {stock, mirror[pb.All], sendGenerated},
	}
	run := func(from, to side, options ...grpc.CallOption) func(*testing.T) {
		return func(t *testing.T) {
			server := grpc.NewServer(grpc.ForceServerCodecV2(to.codec))
			to.serve(server)
			from.client(t, connect(t, server, append(options, grpc.ForceCodecV2(from.codec))...))
		}
	}
	for fromName, from := range sides {
		for toName, to := range sides {
			t.Run(fromName+" to "+toName, run(from, to))
		}
	}
	t.Run("gzip", run(sides["plain"], sides["plain"], grpc.UseCompressor(gzip.Name)))
}

// legacy has the form that protoc-gen-go gave a message before the present API.
type legacy struct {
	Name string `protobuf:"bytes,1,opt,name=name,proto3"`
}

func (m *legacy) Reset()         { *m = legacy{} }
func (m *legacy) String() string { return m.Name }
func (*legacy) ProtoMessage()    {}

// modern has the present API's one method, and none of the old.
type modern struct{ value wrapperspb.StringValue }

func (m *modern) ProtoReflect() protoreflect.Message { return m.value.ProtoReflect() }

func TestBothGenerations(t *testing.T) {
	install(t)
	server := grpc.NewServer()
	registerGreeter(server)
	conn := connect(t, server)

	var old legacy
	check(t, conn.Invoke(t.Context(), "/demo.Greeter/Greet", &legacy{"Ada"}, &old))
	var present modern
	check(t, conn.Invoke(t.Context(), "/demo.Greeter/Greet", &modern{wrapperspb.StringValue{Value: "Ada"}}, &present))
	if old.Name != "Hello, Ada" || present.value.Value != "Hello, Ada" {
		t.Errorf("got %q and %q", old.Name, present.value.Value)
	}
}

func TestHealthAndReflection(t *testing.T) {
	install(t)
	server := grpc.NewServer()
	registerGreeter(server)
	healthpb.RegisterHealthServer(server, health.NewServer())
	reflection.Register(server)
	conn := connect(t, server)

	report, err := healthpb.NewHealthClient(conn).Check(t.Context(), new(healthpb.HealthCheckRequest))
	if report.GetStatus() != healthpb.HealthCheckResponse_SERVING {
		t.Errorf("health: got %v, %v", report, err)
	}

	stream, err := reflectionpb.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context())
	check(t, err)
	ask := func(request *reflectionpb.ServerReflectionRequest) *reflectionpb.ServerReflectionResponse {
		check(t, stream.Send(request))
		response, err := stream.Recv()
		check(t, err)
		return response
	}
	list := ask(&reflectionpb.ServerReflectionRequest{MessageRequest: &reflectionpb.ServerReflectionRequest_ListServices{}})
	for name, described := range map[string]bool{"grpc.health.v1.Health": true, "demo.Greeter": false} {
		if !slices.ContainsFunc(list.GetListServicesResponse().GetService(), func(s *reflectionpb.ServiceResponse) bool { return s.GetName() == name }) {
			t.Errorf("%s is not in %v", name, list)
		}
		file := ask(&reflectionpb.ServerReflectionRequest{MessageRequest: &reflectionpb.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: name}})
		if (file.GetFileDescriptorResponse() != nil) != described {
			t.Errorf("%s: got %v", name, file)
		}
	}
}
