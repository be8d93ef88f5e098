// Package webtest sends the same requests to a framework with its stock codec and with brisk.
package webtest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"
)

// A Request is a POST, or a GET if it has no ContentType.
type Request struct {
	Path, ContentType, Body string
	Chunked                 bool // sent with no Content-Length
}

// A Response is all that a client sees, but for the date.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// A Server starts on loopback, lasts until the test ends, and returns its URL.
type Server func(t *testing.T) string

// Serve runs h until the test ends, and returns its URL.
func Serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

var client = &http.Client{Transport: new(http.Transport), Timeout: 30 * time.Second}

// Send sends r to the server at url.
func Send(t *testing.T, url string, r Request) Response {
	t.Helper()
	var response *http.Response
	var err error
	switch {
	case r.ContentType == "":
		response, err = client.Get(url + r.Path)
	case r.Chunked:
		response, err = client.Post(url+r.Path, r.ContentType, io.MultiReader(strings.NewReader(r.Body)))
	default:
		response, err = client.Post(url+r.Path, r.ContentType, strings.NewReader(r.Body))
	}
	if err != nil {
		t.Fatalf("%v: %v", r, err)
	}
	defer response.Body.Close()
	var body bytes.Buffer
	if _, err := body.ReadFrom(response.Body); err != nil {
		t.Fatalf("%v: %v", r, err)
	}
	response.Header.Del("Date")
	return Response{response.StatusCode, response.Header, body.String()}
}

func (r Request) String() string {
	return fmt.Sprintf("%s (%s, chunked: %t) %.300q", r.Path, r.ContentType, r.Chunked, r.Body)
}

// Compare fails unless both servers answer each request alike, and each of the statuses occurs.
// They run one after the other, since some frameworks keep their codec in a global variable.
func Compare(t *testing.T, stock, brisk Server, requests []Request, statuses ...int) {
	t.Helper()
	want, seen := make([]Response, len(requests)), map[int]int{}
	t.Run("stock", func(t *testing.T) {
		url := stock(t)
		defer client.CloseIdleConnections()
		for i, r := range requests {
			want[i] = Send(t, url, r)
			seen[want[i].Status]++
		}
	})
	t.Logf("%d requests, by status: %v", len(requests), seen)
	for _, status := range statuses {
		if seen[status] == 0 {
			t.Errorf("no request got status %d", status)
		}
	}
	if seen[http.StatusNotFound] > 0 {
		t.Errorf("%d requests found no route", seen[http.StatusNotFound])
	}
	t.Run("brisk", func(t *testing.T) {
		url, failures := brisk(t), 0
		defer client.CloseIdleConnections()
		for i, r := range requests {
			if got := Send(t, url, r); !reflect.DeepEqual(got, want[i]) {
				t.Errorf("%v:\n got %d %v %.500q\nwant %d %v %.500q", r, got.Status, got.Header, got.Body, want[i].Status, want[i].Header, want[i].Body)
				if failures++; failures == 5 {
					t.FailNow()
				}
			}
		}
		// Two stock servers would agree too.
		if got := Send(t, url, Request{Path: "/value/JSON/" + probeName}); strings.TrimSpace(got.Body) != `"brisk"` {
			t.Errorf("brisk is not in use: got %q", got.Body)
		}
	})
}
