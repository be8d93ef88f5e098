package web_test

import (
	"bytes"
	"compress/gzip"
	stdjson "encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/web"
)

const (
	typeJSON     = "application/json"
	typeMsgpack  = "application/vnd.msgpack"
	typeProtobuf = "application/x-protobuf"
	typeLines    = "application/x-ndjson"
	typeCSV      = "text/csv; charset=utf-8"
)

// Every type that a test sends or binds has "secret" in its name, and so does every text that no client may see.
type secretDevice struct {
	ID   int64  `json:"id" proto:"1"`
	Name string `json:"name" proto:"2"`
}

type secretOrder struct {
	Note  string         `json:"note" proto:"1"`
	Items []secretDevice `json:"items" proto:"2"`
}

type secretUntagged struct {
	ID int `json:"id"`
}

var (
	lamp  = secretDevice{1, "lamp"}
	quiet = web.Config{}.WithReport(func(*http.Request, *web.Problem) {})
	leak  = regexp.MustCompile(`(?i)secret|web_test|\bGo\b|int64|struct|reflect|strconv`)
)

// request takes headers as "Name: value".
func request(method, target string, body io.Reader, headers ...string) *http.Request {
	r := httptest.NewRequest(method, target, body)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Add(name, value)
	}
	return r
}

func get(target string, headers ...string) *http.Request {
	return request(http.MethodGet, target, nil, headers...)
}

func post(contentType, body string, headers ...string) *http.Request {
	return request(http.MethodPost, "/", strings.NewReader(body), append(headers, "Content-Type: "+contentType)...)
}

func bind[T any](r *http.Request, c web.Config) (T, *httptest.ResponseRecorder) {
	w := httptest.NewRecorder()
	v, _ := web.Bind[T](w, r, c)
	return v, w
}

func respond[T any](r *http.Request, v T, c web.Config) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	web.Respond(w, r, http.StatusOK, v, c)
	return w
}

func encoded(t testing.TB, codec brisk.Codec, v any) string {
	t.Helper()
	data, err := codec.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

var zipper, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed)

func zipped(text string) string {
	var out bytes.Buffer
	zipper.Reset(&out)
	_, _ = io.WriteString(zipper, text)
	_ = zipper.Close()
	return out.String()
}

// recording returns c set to add its reports to a list.
func recording(c web.Config) (web.Config, *[]*web.Problem) {
	reports := new([]*web.Problem)
	return c.WithReport(func(_ *http.Request, p *web.Problem) { *reports = append(*reports, p) }), reports
}

func wantBody(t testing.TB, w *httptest.ResponseRecorder, contentType, body string) {
	t.Helper()
	if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || got != contentType || w.Body.String() != body {
		t.Errorf("got %d, %s, %q; want 200, %s, %q", w.Code, got, w.Body, contentType, body)
	}
	wantHeader(t, w, "X-Content-Type-Options", "nosniff")
}

func wantHeader(t testing.TB, w *httptest.ResponseRecorder, name, value string) {
	t.Helper()
	if got := strings.Join(w.Result().Header.Values(name), ", "); got != value {
		t.Errorf("%s is %q; want %q", name, got, value)
	}
}

// wantProblem checks what holds for every problem.
func wantProblem(t testing.TB, w *httptest.ResponseRecorder, status int) (p web.Problem) {
	t.Helper()
	if err := stdjson.Unmarshal(w.Body.Bytes(), &p); err != nil || w.Code != status || p.Status != status || p.Title == "" {
		t.Errorf("got %d, %q, %v; want a problem of %d", w.Code, w.Body, err, status)
		return p
	}
	if leak.Match(w.Body.Bytes()) {
		t.Errorf("the problem leaks: %s", w.Body)
	}
	wantHeader(t, w, "Content-Type", "application/problem+json")
	wantHeader(t, w, "Content-Length", strconv.Itoa(w.Body.Len()))
	wantHeader(t, w, "X-Content-Type-Options", "nosniff")
	return p
}
