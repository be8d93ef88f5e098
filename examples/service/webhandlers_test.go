//go:build !stock

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const asJSON = "Content-Type: application/json"

func TestWebHandlers(t *testing.T) {
	router := newWebRouter(t.Context(), newStore(sampleDevices(120)))
	for i, e := range []struct {
		request, body string
		status        int
		text          string
	}{
		{"GET /devices?page=0", "", 400, "page must be"},
		{"GET /orders/o1", "", 404, "nothing with this ID"},
		{"POST /orders", order, 201, order},
		{"GET /orders/o1", "", 200, order},
		{"POST /orders", orderWith("open", "paid"), 201, `"status":"paid"`},
		{"GET /orders/o1", "", 200, `"status":"paid"`},
		{"POST /orders", orderWith(`"quantity":2`, `"quantity":0`), 422, `{"pointer":"/items/1/quantity","detail":"must be at least 1"}`},
		{"POST /orders", orderWith(`7`, `"7"`), 400, `"pointer":"/number"`},
		{"POST /orders", orderWith("fragile", strings.Repeat("x", maxBodyBytes)), 413, "more than 262144 bytes"},

		{"PATCH /devices/d2", `{"price":"0.10","attributes":{"room":null,"dim":true}}`, 200, `{"brightness":1,"dim":true,"reachable":true}`},
		{"PATCH /devices/d2", `{"name":null,"state":"on"}`, 422, `{"pointer":"/name","detail":"is required"}`},
		{"PATCH /devices/d2", `{"id":"d3"}`, 422, `"pointer":"/id"`},
		{"PATCH /devices/d2", `{"price":"1e99"}`, 422, `"pointer":"/price"`},
		{"PATCH /devices/d2", `{"price":-1}`, 422, `"pointer":"/price"`},
		{"PATCH /devices/none", `{}`, 404, "nothing with this ID"},
		{"GET /devices/d2", "", 200, `"state":"off"`},
		{"GET /devices/d2", "", 200, `"price":"0.1"}`},
	} {
		if w := send(router, e.request, e.body, asJSON); w.Code != e.status || !strings.Contains(w.Body.String(), e.text) {
			t.Errorf("exchange %d, %s: got %d %.300s, want %d with %s", i, e.request, w.Code, w.Body, e.status, e.text)
		}
	}
}

func TestWebReadsAsGinDoes(t *testing.T) {
	s := newStore(sampleDevices(120))
	router := newWebRouter(t.Context(), s)
	for _, request := range []string{"GET /devices", "GET /devices?page=4", "GET /devices/export"} {
		if got, want := send(router, request, "").Body.String(), send(newRouter(s), request, "").Body.String(); got != want {
			t.Errorf("%s: got %.300s, want %.300s", request, got, want)
		}
	}
}

func TestWebFormatsAndCodings(t *testing.T) {
	router := newWebRouter(t.Context(), newStore(sampleDevices(120)))
	for _, request := range []string{"GET /devices", "GET /devices/export"} {
		for _, format := range []string{"application/msgpack", "application/protobuf"} {
			w := send(router, request, "", "Accept: "+format)
			if !strings.HasPrefix(w.Header().Get("Content-Type"), format) || !strings.Contains(w.Body.String(), "19.99") {
				t.Errorf("%s as %s: got %v, %.300q", request, format, w.Header(), w.Body)
			}
		}
		if w := send(router, request, "", "Accept-Encoding: zstd"); w.Header().Get("Content-Encoding") != "zstd" {
			t.Errorf("%s: got %v", request, w.Header())
		}
	}
}

func TestLostUpdateIsRefused(t *testing.T) {
	router := newWebRouter(t.Context(), newStore(sampleDevices(1)))
	ifMatch := func(w *httptest.ResponseRecorder) string { return "If-Match: " + w.Header().Get("ETag") }
	read := send(router, "GET /devices/d1", "")
	first := send(router, "PATCH /devices/d1", `{"name":"a"}`, asJSON, ifMatch(read))
	stale := send(router, "PATCH /devices/d1", `{"name":"b"}`, asJSON, ifMatch(read))
	next := send(router, "PATCH /devices/d1", `{"name":"c"}`, asJSON, ifMatch(first))
	if first.Code != 200 || stale.Code != 412 || next.Code != 200 {
		t.Errorf("got %d, %d and %d", first.Code, stale.Code, next.Code)
	}
}

func TestDroppedOrderLeavesTheCache(t *testing.T) {
	router := newWebRouter(t.Context(), newStore(nil))
	send(router, "POST /orders", order, asJSON)
	send(router, "GET /orders/o1", "")
	for i := range maxOrders {
		send(router, "POST /orders", orderWith("o1", fmt.Sprint("n", i)), asJSON)
	}
	if w := send(router, "GET /orders/o1", ""); w.Code != 404 {
		t.Errorf("got %d", w.Code)
	}
}

func TestFeedResumesAndEndsWithTheServer(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	router := newWebRouter(ctx, newStore(sampleDevices(1)))
	rename := func(n int) { send(router, "PATCH /devices/d1", fmt.Sprintf(`{"name":"n%d"}`, n), asJSON) }
	for n := 1; n <= keptChanges+1; n++ {
		rename(n)
	}
	for _, id := range []string{"0", "-1", "102", "x"} {
		if w := send(router, "GET /devices/changes", "", "Last-Event-ID: "+id); w.Code != http.StatusGone {
			t.Errorf("after %s: got %d", id, w.Code)
		}
	}

	server := httptest.NewServer(router)
	defer server.Close()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/devices/changes", nil)
	r.Header = http.Header{"Accept": {"text/event-stream"}, "Last-Event-Id": {"100"}}
	response, err := server.Client().Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	rename(102)
	body := bufio.NewReader(response.Body)
	for _, start := range []string{
		":", "",
		"id: 101", "event: device", `data: {"serial":101,"device":{"id":"d1","name":"n101",`, "",
		"id: 102", "event: device", `data: {"serial":102,"device":{"id":"d1","name":"n102",`, "",
	} {
		if line, err := body.ReadString('\n'); err != nil || !strings.HasPrefix(line, start) {
			t.Fatalf("got %q, %v; want %q", line, err, start)
		}
	}
	stop()
	if _, err := io.ReadAll(body); err != nil {
		t.Error(err)
	}
}
