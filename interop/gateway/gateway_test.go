// Package gateway_test runs a generated gateway before a gRPC server, with and without the two lines.
package gateway_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/genproto/googleapis/api/httpbody"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/grpclog"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/contrib/gateway"
	"github.com/brisk-go/brisk/contrib/grpc"
	"github.com/brisk-go/brisk/interop/gateway/mirror"
	"github.com/brisk-go/brisk/interop/internal/webtest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

func init() { grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, io.Discard)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type service struct {
	mirror.UnimplementedMirrorServer
}

func (service) Branch(_ context.Context, in *pb.Tree) (*pb.Tree, error) { return in, nil }

func (service) Call(_ context.Context, in *pb.All) (*pb.All, error) {
	switch in.GetWrittenBy() {
	case "nobody":
		failure, _ := status.New(codes.PermissionDenied, "<who?>").WithDetails(&pb.Tree{Name: "a detail"})
		return nil, failure.Err()
	case "unwritable":
		return &pb.All{WrittenBy: "\xff"}, nil
	}
	return in, nil
}

// Stream answers when the client has finished, as HTTP/1 needs.
func (s service) Stream(stream grpc.BidiStreamingServer[pb.All, pb.All]) error {
	var all []*pb.All
	for in, err := stream.Recv(); err == nil; in, err = stream.Recv() {
		all = append(all, in)
	}
	for _, in := range all {
		out, err := s.Call(stream.Context(), in)
		if err == nil {
			err = stream.Send(out)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// serve runs mux before a gRPC server until the test ends, and returns its URL.
func serve(t *testing.T, mux *runtime.ServeMux) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	server := grpc.NewServer()
	mirror.RegisterMirrorServer(server, service{})
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // a failure fails the calls
	conn, err := grpc.NewClient("passthrough:///"+listener.Addr().String(), grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	check(t, err)
	t.Cleanup(func() {
		conn.Close()
		server.GracefulStop()
		serving.Wait()
	})
	check(t, mirror.RegisterMirrorHandler(t.Context(), mux, conn))
	check(t, mux.HandlePath(http.MethodGet, "/page", func(w http.ResponseWriter, r *http.Request, _ map[string]string) {
		_, marshaler := runtime.MarshalerForRequest(mux, r)
		runtime.ForwardResponseMessage(r.Context(), mux, marshaler, w, r, &httpbody.HttpBody{ContentType: "text/html", Data: []byte("<p>")})
	}))
	return webtest.Serve(t, mux)
}

func requests(t *testing.T) []webtest.Request {
	list := []webtest.Request{{Path: "/all/ada?far=7&tree.name=oak"}, {Path: "/all/nobody"}, {Path: "/all/unwritable"}, {Path: "/page"}, {Path: "/none"}}
	post := func(path string, bodies ...string) {
		for _, body := range bodies {
			list = append(list, webtest.Request{Path: path, ContentType: "application/json", Body: body, Chunked: len(list)%2 == 0})
		}
	}
	bodies := webtest.MessageBodies(t)
	post("/all", bodies...)
	post("/scalars/ada", ``, `null`, `{}`, `{"bool":true,"other":1}`, `{"bool":1}`, `{} {}`, `[`)
	post("/children", ``, `null`, `[]`, `[{"name":"<a>"},{}]`, `[null]`, `[{"name":1}]`, `[] x`, `{}`)
	post("/named", ``, `{}`, `{"b":{"name":"<"},"a":{}}`, `{"a":{},"a":{}}`, `{"a":1}`, `{} 1`)
	post("/name", ``, `"<oak>"`, `1`, `"a" "b"`)
	var lines []string
	for _, m := range webtest.Messages(t, 12) {
		lines = append(lines, protojson.MarshalOptions{}.Format(m))
	}
	post("/stream", ``, strings.Join(lines, "\n"), `{"far":1}{"writtenBy":"nobody"}`, `{"writtenBy":"nobody"}`, `{"far":1} {"far":true} {}`, `{} {`)
	return list
}

func TestSameAnswers(t *testing.T) {
	list := requests(t)
	answers := func(name string, newMux func() *runtime.ServeMux) (all []webtest.Response) {
		t.Run(name, func(t *testing.T) {
			stock := encoding.GetCodecV2("proto")
			t.Cleanup(func() { encoding.RegisterCodecV2(stock) })
			url := serve(t, newMux())
			for _, r := range list {
				all = append(all, webtest.Steady(webtest.Send(t, url, r)))
			}
		})
		return all
	}
	want := answers("stock", func() *runtime.ServeMux { return runtime.NewServeMux() })
	got := answers("brisk", func() *runtime.ServeMux {
		briskgrpc.Install()
		mux := runtime.NewServeMux(briskgateway.WithJSON())
		return mux
	})
	statuses := map[int]int{}
	for i, r := range list {
		statuses[want[i].Status]++
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("%v:\n got %d %v %.500q\nwant %d %v %.500q", r, got[i].Status, got[i].Header, got[i].Body, want[i].Status, want[i].Header, want[i].Body)
		}
	}
	if statuses[200] < 50 || statuses[400] < 50 || statuses[403] == 0 || statuses[404] != 1 || statuses[500] == 0 {
		t.Errorf("the requests miss some case; by status: %v", statuses)
	}
}

// Two stock gateways would agree too.
func TestWithJSONIsInUse(t *testing.T) {
	marshaler, _ := runtime.MarshalerForRequest(runtime.NewServeMux(briskgateway.WithJSON()), new(http.Request))
	if _, ours := marshaler.(*runtime.HTTPBodyMarshaler).Marshaler.(*briskgateway.JSONPb); !ours {
		t.Errorf("got %#v", marshaler)
	}
}

func TestOwnOptions(t *testing.T) {
	mux := runtime.NewServeMux(runtime.WithMarshalerOption(runtime.MIMEWildcard, &briskgateway.JSONPb{
		MarshalOptions: protojson.MarshalOptions{UseProtoNames: true},
	}))
	url := serve(t, mux)
	if got := webtest.Send(t, url, webtest.Request{Path: "/all/ada"}); got.Body != `{"written_by":"ada"}` {
		t.Errorf("got %q", got.Body)
	}
	if got := webtest.Send(t, url, webtest.Request{Path: "/all", ContentType: "application/json", Body: `{"other":1}`}); got.Status != 400 {
		t.Errorf("an unknown field gets %d", got.Status)
	}
}

func TestEncodesAsTheGatewayDoes(t *testing.T) {
	tree, bad := &pb.Tree{Name: "<oak>", Next: new(pb.Tree)}, &pb.Tree{Name: "\xff"}
	values := []any{
		nil, tree, bad, (*pb.Tree)(nil), &tree, "<", pb.Color_COLOR_RED, []pb.Color{1}, []byte("a"),
		[]*pb.Tree(nil), []*pb.Tree{}, []*pb.Tree{tree, nil}, []*pb.Tree{tree, bad}, []proto.Message{tree}, map[int32]*pb.Tree{1: tree},
		map[string]any(nil), map[string]any{"result": tree, "<": []*pb.Tree{tree}, "nil": nil}, map[string]any{"result": bad},
	}
	for _, options := range []protojson.MarshalOptions{{}, {EmitUnpopulated: true, UseEnumNumbers: true}, {Multiline: true}, {Indent: "\t"}} {
		for _, v := range values {
			encode := func(m runtime.Marshaler) string {
				var out bytes.Buffer
				err := m.NewEncoder(&out).Encode(v)
				header := http.Header{"Content-Type": {m.ContentType(v)}}
				return fmt.Sprint(webtest.Steady(webtest.Response{Header: header, Body: out.String()}), err)
			}
			got, want := encode(&briskgateway.JSONPb{MarshalOptions: options}), encode(&runtime.JSONPb{MarshalOptions: options})
			if got != want {
				t.Errorf("%T with %+v:\n got %s\nwant %s", v, options, got, want)
			}
		}
	}
}

func TestTargetsOfEachKindInOneStream(t *testing.T) {
	var (
		first, last *pb.Tree
		name        string
	)
	values := new(briskgateway.JSONPb).NewDecoder(strings.NewReader(`{"name":"a"} "b" {"name":"c"}`))
	for _, v := range []any{&first, &name, &last} {
		check(t, values.Decode(v))
	}
	if got := first.GetName() + name + last.GetName(); got != "abc" || values.Decode(first) != io.EOF {
		t.Errorf("got %q, or more after it", got)
	}
}
