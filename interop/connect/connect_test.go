// Package connect_test runs contrib/connect in real handlers and clients, against stock ones.
package connect_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/contrib/connect"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/internal/webtest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

const call, stream, fail = "/test.Mirror/Call", "/test.Mirror/Stream", "/test.Mirror/Fail"

var protocols = map[string]connect.ClientOption{
	"connect": connect.WithClientOptions(), "gRPC": connect.WithGRPC(), "gRPC-Web": connect.WithGRPCWeb(),
	"GET": connect.WithClientOptions(connect.WithHTTPGet(), connect.WithHTTPGetMaxURLSize(32<<10, true), connect.WithIdempotency(connect.IdempotencyNoSideEffects)),
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// mirror sends back each T. Its stream answers only when the client has finished, so every message
// outlives the buffer that it came in.
func mirror[T any](options ...connect.HandlerOption) http.Handler {
	options = append(options, connect.WithIdempotency(connect.IdempotencyNoSideEffects))
	mux := http.NewServeMux()
	mux.Handle(call, connect.NewUnaryHandlerSimple(call, func(_ context.Context, in *T) (*T, error) { return in, nil }, options...))
	mux.Handle(fail, connect.NewUnaryHandlerSimple(fail, func(context.Context, *T) (*T, error) {
		failure := connect.NewError(connect.CodeNotFound, errors.New("no such tree"))
		detail, err := connect.NewErrorDetail(&pb.Tree{Name: "oak"})
		failure.AddDetail(detail)
		return nil, errors.Join(failure, err)
	}, options...))
	mux.Handle(stream, connect.NewBidiStreamHandler(stream, func(_ context.Context, s *connect.BidiStream[T, T]) (err error) {
		var all []*T
		for in, err := s.Receive(); err == nil; in, err = s.Receive() {
			all = append(all, in)
		}
		for _, out := range all {
			err = errors.Join(err, s.Send(out))
		}
		return err
	}, options...))
	return mux
}

func serve(t *testing.T, h http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(h)
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func roundTrips[T any](t *testing.T, server *httptest.Server, values []*T, equal func(a, b *T) bool, options ...connect.ClientOption) {
	client := func(path string) *connect.Client[T, T] {
		return connect.NewClient[T, T](server.Client(), server.URL+path, options...)
	}
	both := client(stream).CallBidiStream(t.Context())
	for i, want := range values {
		got, err := client(call).CallUnary(t.Context(), connect.NewRequest(want))
		if err != nil || !equal(got.Msg, want) {
			t.Errorf("call %d gives another value: %v", i, err)
		}
		check(t, both.Send(want))
	}
	check(t, both.CloseRequest())
	for i, want := range values {
		if got, err := both.Receive(); err != nil || !equal(got, want) {
			t.Errorf("message %d of the stream has changed: %v", i, err)
		}
	}
	if _, err := both.Receive(); !errors.Is(err, io.EOF) {
		t.Errorf("the stream ends with %v", err)
	}
	_, err := client(fail).CallUnary(t.Context(), connect.NewRequest(values[0]))
	if failure, ok := errors.AsType[*connect.Error](err); !ok || err.Error() != "not_found: no such tree" || len(failure.Details()) != 1 {
		t.Errorf("a handler's error arrives as %v", err)
	}
}

func TestEachSideWithTheOther(t *testing.T) {
	messages := webtest.Messages(t, 12)
	servers := map[string]*httptest.Server{"stock": serve(t, mirror[pb.All]()), "brisk": serve(t, mirror[pb.All](briskconnect.WithCodecs()))}
	clients := map[string]connect.ClientOption{
		"stock": connect.WithClientOptions(), "stock JSON": connect.WithProtoJSON(),
		"brisk": briskconnect.WithCodecs(), "brisk JSON": briskconnect.WithProtoJSON(),
	}
	for protocolName, protocol := range protocols {
		for clientName, codec := range clients {
			for serverName, server := range servers {
				t.Run(fmt.Sprintf("%s from %s to %s", protocolName, clientName, serverName), func(t *testing.T) {
					roundTrips(t, server, messages, func(a, b *pb.All) bool { return proto.Equal(a, b) }, protocol, codec)
				})
			}
		}
	}
}

func TestPlainStructs(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	values := []*prototest.All{{}, prototest.Random(r), prototest.Random(r)}
	plain := mirror[prototest.All](briskconnect.WithCodecs())
	for _, server := range []*httptest.Server{serve(t, plain), serve(t, mirror[pb.All]())} {
		for _, protocol := range protocols {
			roundTrips(t, server, values, func(a, b *prototest.All) bool { return prototest.Diff(a, b) == "" }, protocol, briskconnect.WithCodecs())
		}
	}
	if got := webtest.Send(t, webtest.Serve(t, plain), webtest.Request{Path: call, ContentType: "application/json", Body: "{}"}); got.Status != 400 {
		t.Errorf("JSON for a plain struct gets %d", got.Status)
	}
}

func TestWhatClientsSend(t *testing.T) {
	var got []string
	server := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		got = append(got, r.Method+" "+r.Header.Get("Content-Type")+r.URL.Query().Get("encoding"))
	}))
	for _, protocol := range []string{"connect", "GET"} {
		for _, codec := range []connect.ClientOption{briskconnect.WithCodecs(), briskconnect.WithProtoJSON()} {
			client := connect.NewClient[pb.All, pb.All](server.Client(), server.URL+call, protocols[protocol], codec)
			_, _ = client.CallUnary(t.Context(), connect.NewRequest(new(pb.All))) // the answer is none of connect's
		}
	}
	server.Close()
	if want := []string{"POST application/proto", "POST application/json", "GET proto", "GET json"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSameAnswers(t *testing.T) {
	requests := []webtest.Request{{Path: call + "?encoding=json&message=" + url.QueryEscape(`{"far":1}`)}, {Path: call, ContentType: "text/plain"}}
	for i, body := range webtest.MessageBodies(t) {
		requests = append(requests, webtest.Request{Path: call, ContentType: []string{"application/json", "application/json; charset=utf-8"}[i%2], Body: body})
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, m := range webtest.Messages(t, 40)[1:] {
		m.Maps, m.Tree, m.Known = nil, nil, nil // the entries of maps come in any order
		data, err := proto.Marshal(m)
		check(t, err)
		for _, body := range [][]byte{data, data[:len(data)/2], append(data, 0xf8, 0x7f, byte(r.IntN(256)))} {
			requests = append(requests, webtest.Request{Path: call, ContentType: "application/proto", Body: string(body)})
		}
	}
	stock, brisk := webtest.Serve(t, mirror[pb.All]()), webtest.Serve(t, mirror[pb.All](briskconnect.WithCodecs()))
	statuses := map[int]int{}
	for _, r := range requests {
		got, want := webtest.Steady(webtest.Send(t, brisk, r)), webtest.Steady(webtest.Send(t, stock, r))
		statuses[want.Status]++
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v:\n got %d %v %.500q\nwant %d %v %.500q", r, got.Status, got.Header, got.Body, want.Status, want.Header, want.Body)
		}
	}
	if statuses[200] < 50 || statuses[400] < 50 {
		t.Errorf("the requests miss some case; by status: %v", statuses)
	}
}
