package web_test

import (
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/brisk-go/brisk/web"
)

func statusOf(err error) int {
	if p, ok := errors.AsType[*web.Problem](err); ok {
		return p.Status
	}
	return 200
}

func TestEveryTagOfAValueMatchesIt(t *testing.T) {
	type secretTable struct {
		Note string         `json:"note" proto:"1"`
		Sums map[string]int `json:"sums" proto:"2"`
	}
	value := secretTable{page.Note, map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}}
	s, c := newResource(value), quiet.WithFields(true)
	s.config = compressing
	for _, target := range []string{"/", "/?pretty", "/?fields=note"} {
		for _, codec := range codecs {
			for _, coding := range []string{"", "gzip", "zstd"} {
				etag := s.serve(get(target, "Accept: "+codec.ContentType(), "Accept-Encoding: "+coding)).Header().Get("ETag")
				r := request(http.MethodPut, target, nil, `If-Match: "other", `+etag)
				if err := web.CheckIfMatch(r, value, c); err != nil {
					t.Errorf("%s, %s, %s: %v", target, codec.ContentType(), coding, err)
				}
				if err := web.CheckIfMatch(r, secretTable{"changed", value.Sums}, c); statusOf(err) != 412 {
					t.Errorf("%s, %s, %s: after a change, got %v", target, codec.ContentType(), coding, err)
				}
			}
		}
	}
}

func TestConditionsOfAWrite(t *testing.T) {
	for header, status := range map[string]int{
		"Other: x": 200, "If-Match: *": 200, `If-Match: "v1"`: 200, `If-Match: "v0", "v1-zstd"`: 200, `If-None-Match: "v0"`: 200,
		`If-Match: W/"v1"`: 412, `If-Match: "v1-2"`: 412, `If-Match: "v"`: 412, "If-Match: v1": 412, "If-Match: ": 412,
		"If-None-Match: *": 412, `If-None-Match: W/"v1"`: 412,
	} {
		if err := web.CheckIfMatchTag(request(http.MethodPut, "/", nil, header), `"v1"`); statusOf(err) != status {
			t.Errorf("%s: got %v; want %d", header, err, status)
		}
	}
	if err := web.CheckIfMatch(request(http.MethodPut, "/", nil, `If-Match: "v1"`), math.NaN(), quiet); statusOf(err) != 500 {
		t.Errorf("got %v", err)
	}
}

func TestPatchChecksIfMatch(t *testing.T) {
	c := quiet.WithETags(true)
	ifMatch := "If-Match: " + respond(get("/"), lamp, c).Header().Get("ETag")
	next, w := patched(patchRequest(`{"id":2}`, ifMatch), lamp, c)
	if next.ID != 2 {
		t.Fatalf("got %v, %s", next, w.Body)
	}
	_, w = patched(patchRequest(`{"id":3}`, ifMatch), next, c)
	wantProblem(t, w, 412)
}

func TestRespondWithETags(t *testing.T) {
	c := quiet.WithETags(true)
	etag := respond(get("/"), lamp, c).Header().Get("ETag")
	wantHeader(t, respond(get("/"), lamp, quiet), "ETag", "")
	for status, want := range map[int]int{200: 304, 404: 404} {
		w := httptest.NewRecorder()
		if web.Respond(w, get("/", "If-None-Match: "+etag), status, lamp, c); w.Code != want {
			t.Errorf("got %d; want %d", w.Code, want)
		}
	}
}
