package briskproto_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"google.golang.org/protobuf/types/known/sourcecontextpb"

	"github.com/brisk-go/brisk/contrib/protobuf"
	"github.com/brisk-go/brisk/web"
)

func Example() {
	api := web.Config{}.WithCodecs(briskproto.JSON{}, briskproto.Binary{})
	handler := func(w http.ResponseWriter, r *http.Request) {
		web.Respond(w, r, http.StatusOK, &sourcecontextpb.SourceContext{FileName: "notes"}, api)
	}

	for _, accept := range []string{"application/json", "application/x-protobuf"} {
		request, response := httptest.NewRequest(http.MethodGet, "/file", nil), httptest.NewRecorder()
		request.Header.Set("Accept", accept)
		handler(response, request)
		fmt.Printf("%q\n", response.Body)
	}
	// Output:
	// "{\"fileName\":\"notes\"}"
	// "\n\x05notes"
}
