package briskconnect_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/sourcecontextpb"

	"github.com/brisk-go/brisk/contrib/connect"
)

func ExampleWithCodecs() {
	type file = sourcecontextpb.SourceContext // as any generated message
	rename := func(_ context.Context, in *file) (*file, error) {
		return &file{FileName: in.GetFileName() + ".old"}, nil
	}
	handler := connect.NewUnaryHandlerSimple("/demo.Files/Rename", rename, briskconnect.WithCodecs())

	request := httptest.NewRequest(http.MethodPost, "/demo.Files/Rename", strings.NewReader(`{"file_name": "notes"}`))
	request.Header.Set("Content-Type", "application/json")
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	fmt.Println(response.Code, response.Body)
	// Output: 200 {"fileName":"notes.old"}
}
