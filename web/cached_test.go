package web_test

import (
	"context"
	"math"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

// A resource is a cached value that counts its loads.
type resource[T any] struct {
	store *cache.Encoded[int]
	value T
	err   error
	loads int

	config web.Config

	modified string // its Last-Modified, if any
}

func newResource[T any](value T) *resource[T] {
	return &resource[T]{store: cache.NewEncoded[int](cache.Options{MaxBytes: 1 << 20}), value: value, config: quiet}
}

func (s *resource[T]) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	w.Header().Set("Cache-Control", "no-cache")
	if s.modified != "" {
		w.Header().Set("Last-Modified", s.modified)
	}
	web.RespondCached(w, r, s.store, 1, func(context.Context) (T, error) {
		s.loads++
		return s.value, s.err
	}, s.config.WithPretty(true).WithFields(true))
	return w
}

func TestCachedMatchesRespond(t *testing.T) {
	s, bodies := newResource(lamp), map[string]string{}
	for _, target := range []string{"/", "/?pretty", "/?fields=id", "/?fields=name", "/?fields=id&pretty"} {
		for _, codec := range codecs {
			accept := "Accept: " + codec.ContentType()
			w := s.serve(get(target, accept))
			wantBody(t, w, codec.ContentType(), respond(get(target, accept), lamp, quiet.WithPretty(true).WithFields(true)).Body.String())
			wantHeader(t, w, "Content-Length", strconv.Itoa(w.Body.Len()))
			etag := w.Header().Get("ETag")
			if other, seen := bodies[etag]; seen && other != w.Body.String() {
				t.Errorf("%q and %q have the tag %s", other, w.Body, etag)
			}
			bodies[etag] = w.Body.String()

			head := s.serve(request("HEAD", target, nil, accept))
			wantBody(t, head, codec.ContentType(), "")
			wantHeader(t, head, "Content-Length", strconv.Itoa(w.Body.Len()))

			if w = s.serve(get(target, accept, "If-None-Match: "+etag)); w.Code != 304 || w.Body.Len() > 0 {
				t.Errorf("%s, %s: got %d, %s", target, accept, w.Code, w.Body)
			}
			for name, value := range map[string]string{"ETag": etag, "Vary": "Accept", "Cache-Control": "no-cache", "Content-Type": "", "Content-Length": ""} {
				wantHeader(t, w, name, value)
			}
		}
		if target == "/?pretty" && s.loads != len(codecs) {
			t.Errorf("%d loads", s.loads)
		}
	}
	wantBody(t, s.serve(get("/")), typeJSON, `{"id":1,"name":"lamp"}`)
}

func TestConditions(t *testing.T) {
	s := newResource(lamp)
	etag := s.serve(get("/")).Header().Get("ETag")
	const noneMatch, match = "If-None-Match: ", "If-Match: "
	for status, cases := range map[int][][]string{
		304: {{noneMatch + "*"}, {noneMatch + "W/" + etag}, {noneMatch + `"a,b" ,, W/"c\",` + etag}, {noneMatch + `"a"`, noneMatch + etag}, {match + etag, noneMatch + etag}},
		200: {{noneMatch}, {noneMatch + `"a"`}, {noneMatch + `"*"`}, {noneMatch + etag[1:]}, {noneMatch + etag[:len(etag)-1]}, {match + "*"}, {match + `"a", ` + etag}},
		412: {{match + `"a"`}, {match + "W/" + etag}, {match + `"a"`, noneMatch + etag}},
	} {
		for _, headers := range cases {
			if w := s.serve(get("/", headers...)); w.Code != status {
				t.Errorf("%q: got %d; want %d", headers, w.Code, status)
			}
		}
	}
	for _, r := range []*http.Request{
		request("PUT", "/", nil, noneMatch+"*", match+`"old"`), get("/?pretty", noneMatch+etag),
		get("/?fields=id", noneMatch+etag), get("/", noneMatch+etag, "Accept: "+typeMsgpack),
	} {
		if w := s.serve(r); w.Code != 200 {
			t.Errorf("%s %s, %v: got %d", r.Method, r.URL, r.Header, w.Code)
		}
	}
	s.value.ID++
	s.store.Invalidate(1)
	wantBody(t, s.serve(get("/", noneMatch+etag)), typeJSON, `{"id":2,"name":"lamp"}`)
}

func TestDateConditions(t *testing.T) {
	const before, modified = "Mon, 04 Mar 2024 10:00:00 GMT", "Mon, 04 Mar 2024 10:00:01 GMT"
	const since, unmodified = "If-Modified-Since: ", "If-Unmodified-Since: "
	s := newResource(lamp)
	for _, header := range []string{since + modified, unmodified + before} {
		if w := s.serve(get("/", header)); w.Code != 200 {
			t.Errorf("%s, with no Last-Modified: got %d", header, w.Code)
		}
	}
	s.modified = modified
	for status, cases := range map[int][][]string{
		304: {{since + modified}, {since + "Tue Mar  5 00:00:00 2024"}, {since + modified, unmodified + modified}},
		200: {
			{since + before}, {since + "soon"}, {since + modified, since + modified}, {since + modified, `If-None-Match: "a"`},
			{unmodified + modified}, {unmodified + "soon"}, {unmodified + before, "If-Match: *"},
		},
		412: {{unmodified + before}, {unmodified + "Monday, 04-Mar-24 10:00:00 GMT", "If-None-Match: *"}},
	} {
		for _, headers := range cases {
			if w := s.serve(get("/", headers...)); w.Code != status {
				t.Errorf("%q: got %d; want %d", headers, w.Code, status)
			}
		}
	}
}

func TestPutGetsNoETag(t *testing.T) {
	for _, target := range []string{"/", "/?pretty", "/?fields=id"} {
		wantHeader(t, newResource(lamp).serve(request("PUT", target, nil)), "ETag", "")
	}
}

func TestCachedFailures(t *testing.T) {
	s := newResource(lamp)
	for err, status := range map[error]int{errSource: 500, &web.Problem{Status: 404}: 404} {
		for _, r := range []*http.Request{get("/", "If-None-Match: *"), get("/", "Accept: application/msgpack, */*"), get("/?fields=id")} {
			s.err, s.loads = err, 0
			w := s.serve(r)
			wantProblem(t, w, status)
			if wantHeader(t, w, "ETag", ""); s.loads != 1 {
				t.Errorf("%d loads", s.loads)
			}
		}
	}
	wantProblem(t, s.serve(get("/?fields=x")), 400)
	wantProblem(t, newResource(math.NaN()).serve(get("/")), 500)

	list := newResource([]int{1})
	wantBody(t, list.serve(get("/", "Accept: application/x-protobuf, */*;q=0.1")), typeJSON, "[1]")
	if wantProblem(t, list.serve(get("/", "Accept: "+typeProtobuf)), 406); list.loads != 2 { // one more, to see that MessagePack can be recommended
		t.Errorf("%d loads", list.loads)
	}
	wantProblem(t, newResource[any](1).serve(get("/", "Accept: "+typeProtobuf)), 406)
}

func TestETagIsSteadyInEveryFormat(t *testing.T) {
	type counts struct {
		All map[string]int `json:"all" proto:"1"`
	}
	v := counts{map[string]int{}}
	for i := range 20 {
		v.All[strconv.Itoa(i)] = i
	}
	load := func(context.Context) (counts, error) { return v, nil }
	for _, accept := range []string{"application/msgpack", "application/x-protobuf"} {
		for _, target := range []string{"/", "/?fields=all"} {
			tags := map[string]bool{}
			for range 10 {
				w, r := httptest.NewRecorder(), httptest.NewRequest("GET", target, nil)
				r.Header.Set("Accept", accept)
				web.RespondCached(w, r, cache.NewEncoded[int](cache.Options{}), 0, load, web.Config{}.WithFields(true))
				tags[w.Header().Get("ETag")] = true
			}
			if len(tags) != 1 || tags[""] {
				t.Errorf("%s as %s: the tags are %v", target, accept, tags)
			}
		}
	}
}
