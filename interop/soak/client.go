package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
)

// patience is how long a client waits for a server that should answer at once.
const patience = time.Minute

// A site is a target that is running.
type site struct {
	*target
	address string
	timeout time.Duration
	tally   *tally
}

// A client does one act at a time. It writes HTTP itself, so that it can write it badly, and so that
// nothing retries a request behind its back.
type client struct {
	*site
	ctx   context.Context
	token string // of the request at hand

	conn    *net.TCPConn // nil until it is needed
	reader  *bufio.Reader
	unwatch func() bool
}

func (s *site) newClient(ctx context.Context) *client { return &client{site: s, ctx: ctx} }

func (c *client) perform(a act) {
	c.token = newToken()
	err := a.do(c)
	if _, judged := errors.AsType[fault](err); c.ctx.Err() != nil && !judged {
		return // it was cut short
	}
	c.tally.countAct(a.name)
	if err != nil {
		c.tally.fail(a.name, err)
		c.hangUp()
	}
}

func (c *client) connect() error {
	if c.conn == nil {
		conn, err := net.DialTimeout("tcp", c.address, patience)
		if err != nil {
			return err
		}
		c.conn, c.reader = conn.(*net.TCPConn), bufio.NewReader(conn)
		c.unwatch = context.AfterFunc(c.ctx, func() { conn.Close() })
	}
	return c.conn.SetDeadline(time.Now().Add(patience))
}

// hangUp resets the connection, which frees its port at once.
func (c *client) hangUp() {
	if c.conn != nil {
		c.unwatch()
		_ = c.conn.SetLinger(0) // it may be closed already
		c.conn.Close()
		c.conn = nil
	}
}

type request struct {
	line    string   // such as "GET /"
	headers []string // such as "Accept: text/csv"
	body    []byte
	chunked bool
}

func (r request) with(headers ...string) request {
	r.headers = slices.Concat(r.headers, headers)
	return r
}

func (r request) bytes() []byte {
	text := []byte(r.line + " HTTP/1.1\r\nHost: localhost\r\n")
	for _, header := range r.headers {
		text = append(text, header+"\r\n"...)
	}
	if !r.chunked {
		return append(fmt.Appendf(text, "Content-Length: %d\r\n\r\n", len(r.body)), r.body...)
	}
	text = append(text, "Transfer-Encoding: chunked\r\n\r\n"...)
	for chunk := range slices.Chunk(r.body, 3000) {
		text = fmt.Appendf(text, "%x\r\n%s\r\n", len(chunk), chunk)
	}
	return append(text, "0\r\n\r\n"...)
}

type response struct {
	status int
	header http.Header
	body   []byte
}

// write sends bytes, and expects nothing.
func (c *client) write(data []byte) error {
	if err := c.connect(); err != nil {
		return err
	}
	_, err := c.conn.Write(data)
	return err
}

// send reads the response while it writes, since a server may answer early and read no more.
func (c *client) send(data []byte) (response, error) {
	if err := c.connect(); err != nil {
		return response{}, err
	}
	go c.conn.Write(data) //nolint:errcheck // what counts is the response
	return c.receive()
}

// receive returns what it has of a response even if that is cut off.
func (c *client) receive() (response, error) {
	raw, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return response{}, err
	}
	got, headErr := c.judgeHead(raw)
	got.body, err = readExpanded(raw)
	if raw.Close {
		c.hangUp()
	}
	return got, cmp.Or(headErr, err)
}

// judgeHead counts a response, and makes the checks that every one must pass.
func (c *client) judgeHead(raw *http.Response) (response, error) {
	c.tally.countStatus(raw.StatusCode)
	got := response{status: raw.StatusCode, header: raw.Header}
	if got.status >= 500 {
		return got, faultf(serverError, "%s", raw.Status)
	}
	return got, c.checkTokens(fmt.Append(nil, got.header), nil)
}

func (c *client) checkTokens(data, due []byte) error {
	if token := foreignToken(data, c.token, due); token != "" {
		return faultf(foreignBytes, "the response to %s has %s", c.token, token)
	}
	return nil
}

// expect sends r, whose response must be exactly the one given.
func (c *client) expect(r request, status int, body []byte) error {
	got, err := c.send(r.bytes())
	return cmp.Or(err, c.checkExact(got, status, body), checkCoding(r, got))
}

func (c *client) checkExact(got response, status int, due []byte) error {
	if got.status == status && bytes.Equal(got.body, due) {
		return nil
	}
	at := 0
	for at < min(len(got.body), len(due)) && got.body[at] == due[at] {
		at++
	}
	return cmp.Or(c.checkTokens(got.body, due), checkStatus(got, status),
		faultf(wrongBody, "from byte %d on it is %.80q, and should be %.80q", at, got.body[at:], due[at:]))
}

// expectStatus sends a request whose response can't be known to the byte.
func (c *client) expectStatus(data []byte, statuses ...int) error {
	got, err := c.send(data)
	return cmp.Or(err, c.checkLoosely(got, statuses...))
}

func (c *client) checkLoosely(got response, statuses ...int) error {
	err := cmp.Or(c.checkTokens(got.body, nil), checkStatus(got, statuses...))
	if err == nil && strings.Contains(got.header.Get("Content-Type"), "json") && !json.Valid(got.body) {
		return faultf(wrongBody, "it is not JSON: %.200q", got.body)
	}
	return err
}

func checkStatus(got response, statuses ...int) error {
	if !slices.Contains(statuses, got.status) {
		return faultf(wrongStatus, "got %d %.200q, want one of %v", got.status, got.body, statuses)
	}
	return nil
}

// filler returns the client's token over and over. Short results are as likely as long ones, so that
// buffers of every size are used, and then used again for less.
func (c *client) filler(maxBytes int) string {
	return strings.Repeat(c.token, 1+rand.N(maxBytes/tokenLength)>>rand.N(12))
}

func pick[T any](from ...T) T { return from[rand.N(len(from))] }

// must is for steps that fail only if this program has a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
