package chi_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

type device struct {
	Name string `json:"name"`
}

// newServer's export yields one row, and then the error that it gets from ending.
func newServer(t *testing.T, ending <-chan error) *httptest.Server {
	api := web.Config{}.WithReport(func(*http.Request, *web.Problem) {})
	devices := cache.NewEncoded[string](cache.Options{MaxBytes: 1 << 20})
	router := chi.NewRouter()
	router.Use(middleware.Recoverer, middleware.RequestSize(100), middleware.GetHead, middleware.Compress(1, "application/json", "text/csv"))
	router.Use(func(next http.Handler) http.Handler { // as middleware.Logger does
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			next.ServeHTTP(middleware.NewWrapResponseWriter(w, r.ProtoMajor), r)
		})
	})
	router.Post("/devices", func(w http.ResponseWriter, r *http.Request) {
		if d, ok := web.Bind[device](w, r, api); ok {
			web.Respond(w, r, http.StatusCreated, d, api)
		}
	})
	router.Get("/devices/{name}", func(w http.ResponseWriter, r *http.Request) {
		name := chi.URLParam(r, "name")
		web.RespondCached(w, r, devices, name, func(context.Context) (device, error) { return device{name}, nil }, api)
	})
	router.Get("/export", func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func(yield func(device, error) bool) {
			if yield(device{"lamp"}, nil) {
				yield(device{"desk"}, <-ending)
			}
		}, api)
	})
	server := httptest.NewServer(router)
	server.Client().Timeout = time.Minute
	t.Cleanup(server.Close)
	return server
}

func call(t *testing.T, server *httptest.Server, method, path, body, header string) *http.Response {
	t.Helper()
	r, err := http.NewRequest(method, server.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	name, value, _ := strings.Cut(header, ": ")
	r.Header.Set(name, value)
	response, err := server.Client().Do(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func TestRequests(t *testing.T) {
	const isJSON = "Content-Type: application/json"
	server := newServer(t, nil)
	etag := call(t, server, "HEAD", "/devices/lamp", "", "Accept: */*").Header.Get("ETag")
	for _, c := range []struct {
		method, path, body, header string
		status                     int
		want                       string
	}{
		{"POST", "/devices", `{"name":"lamp"}`, isJSON, 201, `{"name":"lamp"}`},
		{"POST", "/devices", "\x81\xa4name\xa4lamp", "Content-Type: application/msgpack", 201, `{"name":"lamp"}`},
		{"POST", "/devices", `{"name":1}`, isJSON, 400, `"pointer":"/name"`},
		{"POST", "/devices", strings.Repeat(" ", 101), isJSON, 413, "more than 100 bytes"},
		{"POST", "/devices", "", "Content-Type: text/plain", 415, "not supported"},
		{"GET", "/devices/lamp", "", "Accept: application/msgpack", 200, "\x81\xa4name\xa4lamp"},
		{"GET", "/devices/lamp", "", "Accept: application/protobuf", 406, "application/json"},
		{"GET", "/devices/lamp", "", "If-None-Match: " + etag, 304, ""},
		{"GET", "/devices/desk", "", "If-None-Match: " + etag, 200, `{"name":"desk"}`},
	} {
		response := call(t, server, c.method, c.path, c.body, c.header)
		if got, err := io.ReadAll(response.Body); err != nil || response.StatusCode != c.status || !strings.Contains(string(got), c.want) {
			t.Errorf("%s %s, %s: got %d, %q, %v", c.method, c.path, c.header, response.StatusCode, got, err)
		}
	}
}

func TestStreamThroughCompression(t *testing.T) {
	ending := make(chan error, 1)
	server := newServer(t, ending)
	for _, failure := range []error{nil, errors.New("the cursor broke")} {
		response := call(t, server, "GET", "/export", "", "Accept: text/csv")
		first := make([]byte, len("name\nlamp\n"))
		_, err := io.ReadFull(response.Body, first) // while the source is still stuck
		ending <- failure
		if err != nil || string(first) != "name\nlamp\n" || !response.Uncompressed {
			t.Fatalf("got %q, %v, %v", first, err, response.Header)
		}
		if rest, err := io.ReadAll(response.Body); (err == nil) != (failure == nil) || (string(rest) == "desk\n") != (failure == nil) {
			t.Errorf("after the failure %v: got %q, %v", failure, rest, err)
		}
	}
}
