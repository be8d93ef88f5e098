package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/iotest"
	"time"
)

// beginOrder starts a server, and sends it the header of an order.
func beginOrder(ctx context.Context, t *testing.T, timeout time.Duration) (conn net.Conn, served chan error) {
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
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintf(conn, "POST /orders HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(order))
	return conn, served
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	conn, served := beginOrder(ctx, t, time.Minute)
	reader := bufio.NewReader(conn)
	expect := func(status int) {
		if response, err := http.ReadResponse(reader, nil); err != nil || response.StatusCode != status {
			t.Fatalf("got %v and %v, want %d", response, err, status)
		}
	}
	expect(http.StatusContinue) // so the handler is waiting for the body
	stop()
	select {
	case err := <-served:
		t.Fatalf("the server ended with a request in progress: %v", err)
	case <-time.After(50 * time.Millisecond):
	}
	fmt.Fprint(conn, order)
	expect(http.StatusCreated)
	if err := <-served; err != nil {
		t.Error(err)
	}
}

// On a busy machine the time may be up before the header is read, so the status has a test of its own.
func TestStalledClientIsDropped(t *testing.T) {
	conn, _ := beginOrder(t.Context(), t, 50*time.Millisecond)
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection is still open")
	}
}

func TestLateBodyGets408(t *testing.T) {
	for _, library := range libraries {
		if err := useLibrary(library); err != nil {
			t.Fatal(err)
		}
		w := httptest.NewRecorder()
		newRouter(newStore(nil)).ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/orders", iotest.ErrReader(os.ErrDeadlineExceeded)))
		if w.Code != http.StatusRequestTimeout {
			t.Errorf("%s: got %d, want 408", library, w.Code)
		}
	}
}
