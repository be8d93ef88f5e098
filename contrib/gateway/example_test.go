package briskgateway_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"github.com/brisk-go/brisk/contrib/gateway"
)

func ExampleWithJSON() {
	mux := runtime.NewServeMux(briskgateway.WithJSON())

	// No service is registered, so the answer is a google.rpc.Status.
	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/v1/books", nil))
	fmt.Println(response.Code, response.Body)
	// Output: 404 {"code":5,"message":"Not Found","details":[]}
}
