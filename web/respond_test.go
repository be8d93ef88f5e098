package web_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/web"
)

func TestNegotiation(t *testing.T) {
	for accept, want := range map[string]string{
		"": typeJSON, "*/*": typeJSON, "application/*": typeJSON, "nonsense": typeJSON, "APPLICATION/Json; Charset=UTF-8": typeJSON,
		"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8": typeJSON,
		"text/html, image/gif, *; q=.2, */*; q=.2":                        typeJSON,
		"application/json;q=0.5, application/x-protobuf;q=0.501":          typeProtobuf,
		"application/json;q=0, */*":                                       typeMsgpack,
		"application/json;q=0\napplication/msgpack;q=0\n*/*;q=0.001":      typeProtobuf,
		"*/*, application/x-protobuf":                                     typeProtobuf,
		"application/x-protobuf, application/json;charset=utf-8":          typeProtobuf,
		"*/*;q=0, application/json;q=0.0001":                              typeJSON,
		"application/json;v=2;q=0, application/json":                      typeJSON,
		`text/x;a="b,application/json", application/X-Msgpack`:            "application/x-msgpack",
		"application/json;q=0;v=2, */*":                                   typeJSON,
		"application/hal+json":                                            typeJSON,
		"application/hal+json, application/msgpack;q=0.1":                 "application/msgpack",
		"application/hal+json, application/json;q=0":                      "",
		"application/hal+json;q=0":                                        "",
		"application/protobuf":                                            "application/protobuf",
		"application/*;q=0, */*":                                          "",
		"application/json, application/json;charset=utf-8;q=0":            "",
		"text/*": "", "*/*;q=0": "", "application/json;Q=0.000": "", "application/json;charset=latin1": "", "application/problem+json": "",
	} {
		r := get("/")
		r.Header["Accept"] = strings.Split(accept, "\n")
		w := respond(r, lamp, quiet)
		wantHeader(t, w, "Vary", "Accept")
		wantHeader(t, w, "Content-Length", strconv.Itoa(w.Body.Len()))
		if want == "" {
			wantProblem(t, w, 406)
		} else if got, _ := bind[secretDevice](post(want, w.Body.String()), quiet); got != lamp || w.Header().Get("Content-Type") != want {
			t.Errorf("%q: got %v, %q; want %s", accept, w.Header(), w.Body, want)
		}
	}
}

func TestUnfitFormatsArePassedOver(t *testing.T) {
	for _, v := range []any{secretUntagged{1}, []secretDevice{lamp}, []secretDevice(nil), 7} {
		wantBody(t, respond(get("/", "Accept: application/x-protobuf, */*;q=0.1"), v, quiet), typeJSON, encoded(t, json.Config{}, v))
		wantBody(t, respond(get("/"), v, quiet.WithCodecs(protobuf.Config{}, json.Config{})), typeJSON, encoded(t, json.Config{}, v))
		c, reports := recording(quiet)
		p := wantProblem(t, respond(get("/", "Accept: "+typeProtobuf), v, c), 406)
		if !strings.HasSuffix(p.Detail, "try "+typeJSON+", "+typeMsgpack) || (*reports)[0].Err == nil {
			t.Errorf("got %+v, and the report %v", p, *reports)
		}
	}
}

func TestEncodingFailsBeforeTheStatus(t *testing.T) {
	wantProblem(t, respond(get("/"), math.NaN(), quiet), 500) // though MessagePack could
	for _, codec := range codecs {
		w := httptest.NewRecorder()
		w.Header().Set("Cache-Control", "max-age=600")
		w.Header().Set("ETag", `"a"`)
		web.Respond(w, get("/", "Accept: "+codec.ContentType()), 201, []any{1, make(chan secretDevice)}, quiet)
		wantProblem(t, w, 500)
		wantHeader(t, w, "Cache-Control", "no-store")
		wantHeader(t, w, "ETag", "")
	}
}

func TestVaryIsMerged(t *testing.T) {
	for given, want := range map[string]string{
		"Origin": "Origin, Accept", "Accept-Encoding": "Accept-Encoding, Accept", "Origin, accept": "Origin, accept", "*": "*",
	} {
		for _, accept := range []string{"*/*", "text/html"} {
			w, shared := httptest.NewRecorder(), []string{given, "spare"}
			w.Header()["Vary"] = shared[:1]
			web.Respond(w, get("/", "Accept: "+accept), 200, 1, quiet)
			if wantHeader(t, w, "Vary", want); shared[1] != "spare" {
				t.Error("the middleware's slice was written to")
			}
		}
	}
}

func TestResponsesWithNoBody(t *testing.T) {
	w := respond(request("HEAD", "/", nil), lamp, quiet)
	wantBody(t, w, typeJSON, "")
	wantHeader(t, w, "Content-Length", "22")
	if w = respond(request("HEAD", "/", nil, "Accept: a/b"), lamp, quiet); w.Code != 406 || w.Body.Len() > 0 {
		t.Errorf("got %d, %s", w.Code, w.Body)
	}
	for status, vary := range map[int]string{204: "", 205: "", 304: "Accept"} {
		w := httptest.NewRecorder()
		if web.Respond(w, get("/", "Accept: a/b"), status, lamp, quiet); w.Code != status || w.Body.Len() > 0 {
			t.Errorf("got %d, %s", w.Code, w.Body)
		}
		wantHeader(t, w, "Content-Type", "")
		wantHeader(t, w, "Vary", vary)
	}
	for _, status := range []int{0, 100, 1000} {
		w := httptest.NewRecorder()
		web.Respond(w, get("/"), status, lamp, quiet)
		wantProblem(t, w, 500)
	}
}

func TestPrettyAndFields(t *testing.T) {
	const all, indented = `[{"id":1,"name":"lamp"}]`, "[\n  {\n    \"id\": 1\n  }\n]\n"
	devices, c := []secretDevice{lamp}, quiet.WithPretty(true).WithFields(true)
	wantBody(t, respond(get("/?pretty&fields=nonsense"), devices, quiet), typeJSON, all)
	wantBody(t, respond(get("/?pretty&fields=id"), devices, c.WithPretty(false)), typeJSON, `[{"id":1}]`)
	for query, want := range map[string]string{
		"": all, "fields=*": all, "fields=name%2C+id": all, "fields=id&x=1&fields=name": all, "pretty=false": all, "pretty=0&prettyx&xfields=id": all,
		"pretty&fields=id": indented, "fields=id&pretty=true": indented, "%66ields=id&pretty=": indented,
	} {
		wantBody(t, respond(get("/?"+query), devices, c), typeJSON, want)
	}
	for _, codec := range codecs[1:] {
		r := get("/?pretty&fields=name", "Accept: "+codec.ContentType())
		if got, w := bind[secretDevice](post(codec.ContentType(), respond(r, &lamp, c).Body.String()), c); got != (secretDevice{Name: "lamp"}) {
			t.Errorf("%s: got %v, %s", codec.ContentType(), got, w.Body)
		}
	}
	for _, list := range []string{"", "x", "id,", "id.x", "%zz", "id;name", "ID"} {
		wantProblem(t, respond(get("/?fields="+list), devices, c), 400)
	}
	wantProblem(t, respond(get("/?fields=id"), 1, c), 400)
}

type (
	secretEvent interface{ isEvent() }
	secretClick struct{ X int }
)

func (secretClick) isEvent() {}

func (c *secretClick) Validate() error {
	if c.X < 0 {
		return web.FieldError{Pointer: "/X", Detail: "must not be negative"}
	}
	return nil
}

func init() { json.RegisterUnion("type", map[string]secretEvent{"click": secretClick{}}) }

func TestUnions(t *testing.T) {
	const text = `{"type":"click","X":1}`
	event, _ := bind[secretEvent](post(typeJSON, text), quiet)
	wantBody(t, respond(get("/"), event, quiet), typeJSON, text)
	wantBody(t, stream(get("/"), rowsOf(nil, event), quiet), typeJSON, "["+text+"]\n")
	for _, body := range []string{`{"type":"x"}`, "1", "null"} {
		_, w := bind[secretEvent](post(typeJSON, body), quiet)
		wantProblem(t, w, 400)
	}
	_, w := bind[secretEvent](post(typeJSON, `{"type":"click","X":-1}`), quiet)
	wantProblem(t, w, 422)
	_, w = bind[secretEvent](post(typeMsgpack, encoded(t, msgpack.Config{}, lamp)), quiet)
	wantProblem(t, w, 415)
}

func TestFail(t *testing.T) {
	shared := &web.Problem{Status: 404, Err: errors.New("secret")}
	left, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx    context.Context
		err    error
		status int
	}{
		{t.Context(), errors.New("secret"), 500}, {t.Context(), nil, 500}, {t.Context(), (*web.Problem)(nil), 500},
		{t.Context(), fmt.Errorf("secret: %w", shared), 404}, {t.Context(), shared, 404}, {t.Context(), &web.Problem{Status: 200}, 500},
		{t.Context(), web.FieldError{Detail: "no"}, 422}, {t.Context(), &http.MaxBytesError{Limit: 1}, 413},
		{t.Context(), context.DeadlineExceeded, 503}, {t.Context(), context.Canceled, 500}, {left, errors.New("secret"), 499},
		{t.Context(), &web.Problem{Status: 400, Extensions: map[string]any{"a": 1, "b": make(chan int)}}, 500},
	} {
		w := httptest.NewRecorder()
		config, reports := recording(quiet)
		web.Fail(w, get("/", "Accept: text/html").WithContext(c.ctx), c.err, config)
		if wantProblem(t, w, c.status); len(*reports) != 1 || (*reports)[0].Status != c.status {
			t.Errorf("reports: %v", *reports)
		}
	}
	if shared.Title != "" {
		t.Error("the caller's problem was changed")
	}
}

func TestDefaultReportLogsTheServersFaults(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	respond(get("/a", "Accept: a/b"), 1, web.Config{})
	respond(get("/b"), math.NaN(), web.Config{})
	if text := logged.String(); strings.Count(text, "\n") != 1 || !strings.Contains(text, "path=/b") || !strings.Contains(text, "NaN") {
		t.Errorf("logged %q", text)
	}
}

// discard is a ResponseWriter that allocates nothing.
type discard http.Header

func (d discard) Header() http.Header       { return http.Header(d) }
func (discard) WriteHeader(int)             {}
func (discard) Write(p []byte) (int, error) { return io.Discard.Write(p) }

func TestTitlesAreCurrent(t *testing.T) {
	for status, title := range map[int]string{413: "Content Too Large", 414: "URI Too Long", 416: "Range Not Satisfiable", 422: "Unprocessable Content"} {
		w := httptest.NewRecorder()
		web.Fail(w, get("/"), &web.Problem{Status: status}, quiet)
		if got := wantProblem(t, w, status).Title; got != title {
			t.Errorf("%d: got %q", status, got)
		}
	}
}
