package recipes

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

func echoHandler[T any](path string) http.Handler {
	return connect.NewUnaryHandlerSimple(path, func(_ context.Context, v *T) (*T, error) { return v, nil }, connect.WithCodec(structCodec{}))
}

func TestConnect(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/shop/Order", echoHandler[order]("/shop/Order"))
	mux.Handle("/shop/Line", echoHandler[line]("/shop/Line"))
	mux.Handle("/shop/Generated", echoHandler[wrapperspb.StringValue]("/shop/Generated"))
	mux.Handle("/shop/Fail", connect.NewUnaryHandlerSimple("/shop/Fail", func(context.Context, *line) (*line, error) {
		return nil, connect.NewError(connect.CodeNotFound, errors.New("no such line"))
	}, connect.WithCodec(structCodec{})))
	server := httptest.NewUnstartedServer(mux)
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()

	for _, protocol := range []connect.ClientOption{connect.WithClientOptions(), connect.WithGRPC(), connect.WithGRPCWeb()} {
		options := []connect.ClientOption{protocol, connect.WithCodec(structCodec{})}
		client, want := connect.NewClient[order, order](server.Client(), server.URL+"/shop/Order", options...), orders()
		var got []order
		for _, o := range want {
			response, err := client.CallUnary(t.Context(), connect.NewRequest(&o))
			check(t, err)
			got = append(got, *response.Msg)
		}
		same(t, "echoed", got, want)

		// A StringValue has a string as field 1, as a line has.
		for _, path := range []string{"/shop/Line", "/shop/Generated"} {
			stock := connect.NewClient[wrapperspb.StringValue, wrapperspb.StringValue](server.Client(), server.URL+path, protocol)
			response, err := stock.CallUnary(t.Context(), connect.NewRequest(wrapperspb.String("sku")))
			check(t, err)
			same(t, path, response.Msg.GetValue(), "sku")
		}

		_, err := connect.NewClient[line, line](server.Client(), server.URL+"/shop/Fail", options...).CallUnary(t.Context(), connect.NewRequest(&line{}))
		same(t, "a handler's error", err.Error(), "not_found: no such line")
	}

	for contentType, body := range map[string]string{"application/proto": "\x0a\x7f", "application/json": "{}"} {
		response, err := server.Client().Post(server.URL+"/shop/Line", contentType, strings.NewReader(body))
		check(t, err)
		check(t, response.Body.Close())
		same(t, contentType, response.StatusCode, http.StatusBadRequest)
	}
}
