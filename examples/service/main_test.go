package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"testing"
	"time"
)

// beginOrder starts a server, and returns once its handler is waiting for the body of an order.
func beginOrder(ctx context.Context, t *testing.T, timeout time.Duration) (conn net.Conn, status func() int, served chan error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served = make(chan error, 1)
	go func() { served <- serve(ctx, listener, newRouter(newStore(nil)), timeout) }()
	if conn, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "POST /orders HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(order))
	reader := bufio.NewReader(conn)
	status = func() int {
		response, err := http.ReadResponse(reader, nil)
		if err != nil {
			t.Fatal(err)
		}
		return response.StatusCode
	}
	if got := status(); got != http.StatusContinue {
		t.Fatalf("got %d, want 100", got)
	}
	return conn, status, served
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	conn, status, served := beginOrder(ctx, t, time.Minute)
	stop()
	select {
	case err := <-served:
		t.Fatalf("the server ended with a request in progress: %v", err)
	case <-time.After(50 * time.Millisecond):
	}
	fmt.Fprint(conn, order)
	if got, err := status(), <-served; got != http.StatusCreated || err != nil {
		t.Errorf("got %d and %v, want 201 and a clean end", got, err)
	}
}

func TestSlowBodyTimesOut(t *testing.T) {
	_, status, _ := beginOrder(t.Context(), t, time.Second)
	if got := status(); got != http.StatusRequestTimeout {
		t.Errorf("got %d, want 408", got)
	}
}
