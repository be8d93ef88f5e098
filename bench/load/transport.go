package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// A transport answers any request by making the next exchange of the mix, and fails if the response
// is wrong. It sends prepared bytes and reads in the caller's goroutine. net/http's own would cost
// the generator about as much as a request costs the service, and that would count as latency.
type transport struct {
	mix  *mix
	sent atomic.Uint64

	mu   sync.Mutex
	idle []*connection
}

type connection struct {
	net.Conn
	reader *bufio.Reader
	body   bytes.Buffer
}

// newTransport opens all its connections at once. It takes at most maxInFlight requests at a time.
func newTransport(address string, m *mix) (*transport, error) {
	t := &transport{mix: m}
	for range maxInFlight {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			t.close()
			return nil, err
		}
		t.put(&connection{Conn: conn, reader: bufio.NewReaderSize(poller{conn.(*net.TCPConn)}, 16<<10)})
	}
	// Connections are accepted in order, so after an answer on the last no request waits for that.
	if err := t.idle[maxInFlight-1].exchange(m.exchanges[0]); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *transport) RoundTrip(*http.Request) (*http.Response, error) {
	e := t.mix.exchanges[(t.sent.Add(1)-1)%uint64(len(t.mix.exchanges))]
	c := t.take()
	defer t.put(c)
	if err := c.exchange(e); err != nil {
		c.Close() // it may be in the middle of a response
		return nil, err
	}
	return &http.Response{StatusCode: e.status, Body: http.NoBody}, nil
}

func (c *connection) exchange(e exchange) error {
	if err := c.SetDeadline(time.Now().Add(30 * time.Second)); err != nil {
		return err
	}
	if _, err := c.Write(e.request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return err
	}
	c.body.Reset()
	if _, err := c.body.ReadFrom(response.Body); err != nil {
		return err
	}
	if response.StatusCode != e.status || !bytes.Equal(c.body.Bytes(), e.body) {
		return fmt.Errorf("wrong response to %.30q: %s %.200q", e.request, response.Status, c.body.Bytes())
	}
	return nil
}

func (t *transport) take() *connection {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.idle[len(t.idle)-1]
	t.idle = t.idle[:len(t.idle)-1]
	return c
}

func (t *transport) put(c *connection) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.idle = append(t.idle, c)
}

// close is for when no exchange is in progress.
func (t *transport) close() {
	for _, c := range t.idle {
		c.Close()
	}
}
