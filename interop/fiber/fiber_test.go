// Package fiber_test holds Fiber with brisk's functions to Fiber as it comes.
package fiber_test

import (
	"net"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/interop/internal/webtest"
)

// serve gives run a listener on loopback, and returns its URL.
func serve(t *testing.T, run func(net.Listener) error, shutdown func() error) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = run(listener) }) // a failure fails the requests
	t.Cleanup(func() {
		if err := shutdown(); err != nil {
			t.Error(err)
		}
		listener.Close() // in case run has not got to it
		serving.Wait()
	})
	return "http://" + listener.Addr().String()
}

// compare holds a version of Fiber to itself. Its limit on bodies is for a whole app.
func compare(t *testing.T, start func(t *testing.T, brisk bool, bodyLimit int) string) {
	server := func(brisk bool, bodyLimit int) webtest.Server {
		return func(t *testing.T) string { return start(t, brisk, bodyLimit) }
	}
	requests := append(webtest.Bindings("/bind"), webtest.Renderings([]string{"JSON", "JSONP", "Problem"})...)
	requests = append(requests, webtest.Request{Path: "/kept"})
	webtest.Compare(t, server(false, 0), server(true, 0), requests, 200, 400, 422, 500)
	webtest.Compare(t, server(false, webtest.Limit), server(true, webtest.Limit), webtest.AroundLimit("/bind/order", false), 200, 400, 413)
}

func keep(kept chan<- any, v any) {
	select {
	case kept <- v:
	default:
	}
}

func drain(kept <-chan any) (values []any) {
	for range len(kept) {
		values = append(values, <-kept)
	}
	return values
}
