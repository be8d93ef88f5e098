package main

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"
)

var malformedActs = []act{
	{"malformed: last byte missing", func(c *client) error {
		r, _ := c.upload(c)
		r.body = r.body[:len(r.body)-1]
		return c.expectStatus(r.bytes(), http.StatusBadRequest)
	}},
	{"malformed: garbled", func(c *client) error {
		r, _ := c.upload(c)
		r.body = garble(r.body)
		// It may still be good, or have a string that is not UTF-8 and so has no form in Protobuf.
		return c.expectStatus(r.bytes(), c.uploaded, http.StatusNotAcceptable, http.StatusBadRequest, http.StatusUnprocessableEntity)
	}},
	{"malformed: endless nesting or a false length", func(c *client) error {
		r, _ := c.upload(c)
		r.body = []byte(pick(traps...))
		return c.expectStatus(r.bytes(), http.StatusBadRequest, http.StatusRequestEntityTooLarge)
	}},
	{"malformed: fails validation", func(c *client) error {
		return c.expectStatus(c.invalid(c).bytes(), http.StatusUnprocessableEntity)
	}},
	{"malformed: broken compression", func(c *client) error {
		r, _ := c.upload(c)
		r = r.compressed()
		r.body = r.body[:rand.N(len(r.body))]
		return c.expectStatus(r.bytes(), http.StatusBadRequest)
	}},
	{"malformed: broken HTTP", func(c *client) error {
		r, _ := c.upload(c)
		r.chunked = true
		part := pick("\r\nHost:", "\r\n\r\n") // before a header, or before the size of a chunk
		got, err := c.send(bytes.Replace(r.bytes(), []byte(part), []byte(part+"\x00"+c.token), 1))
		if got.status != 0 && errors.Is(err, syscall.ECONNRESET) {
			err = nil // net/http ends this response by closing, with the rest of the request unread
		}
		return cmp.Or(err, c.checkLoosely(got, http.StatusBadRequest))
	}},
}

// Each trap is aimed at one format, and is malformed in the others too.
var traps = []string{
	strings.Repeat("[", 100_000),
	strings.Repeat(`{"a":`, 20_000),
	`{"id":"` + strings.Repeat(`\ud800`, 1000),
	"\x81\xa1a" + strings.Repeat("\x91", 100_000), // MessagePack: arrays in arrays
	"\x81\xa5parts\xdd\xff\xff\xff\xff",           // an array of four billion
	"\x81\xa2id\xdb\xff\xff\xff\xff",              // a string of 4 GiB
	"\x0a\xff\xff\xff\xff\x07",                    // Protobuf: a string of 2 GiB
	strings.Repeat("\x7b", 100_000),               // groups in groups
}

func garble(body []byte) []byte {
	body = slices.Clone(body)
	for range 1 + rand.N(4) {
		at := rand.N(len(body))
		switch rand.N(3) {
		case 0:
			body[at] = byte(rand.N(256))
		case 1:
			body = slices.Insert(body, at, pick([]byte(`"\{}[],:-e0`)...))
		default:
			body = slices.Delete(body, at, min(at+1+rand.N(8), len(body)-1))
		}
	}
	return body
}

var oversizedActs = []act{
	{"oversized", func(c *client) error {
		r, _ := c.upload(c)
		r.body = []byte(`{"id":"` + strings.Repeat(c.token, 1+(c.maxBytes+rand.N(c.maxBytes))/tokenLength) + `"}`)
		r.chunked = pick(false, true)
		return c.expectStatus(r.bytes(), http.StatusRequestEntityTooLarge)
	}},
	{"oversized: gzip that expands hugely", func(c *client) error {
		return c.expectRefused("gzip", bombs()["gzip"], http.StatusRequestEntityTooLarge)
	}},
	{"oversized: zstd that expands hugely", func(c *client) error {
		return c.expectRefused("zstd", bombs()["zstd"], http.StatusRequestEntityTooLarge)
	}},
	{"oversized: zstd with a huge window", func(c *client) error {
		return c.expectRefused("zstd", []byte(hugeWindow), http.StatusBadRequest)
	}},
}

// expectRefused uploads a compressed body in place of a good one.
func (c *client) expectRefused(coding string, body []byte, status int) error {
	r, _ := c.upload(c)
	r.body = body
	return c.expectStatus(r.with("Content-Encoding: "+coding).bytes(), status)
}

// What these do to a server shows in its log, its memory and its answers to others.
var disconnectingActs = []act{
	{"disconnecting: within the request", func(c *client) error {
		r, _ := c.upload(c)
		data := r.bytes()
		return c.write(data[:rand.N(len(data))])
	}},
	{"disconnecting: half closed within the body", func(c *client) error {
		r, _ := c.upload(c)
		data := r.bytes()
		if err := c.write(data[:len(data)-1-rand.N(len(r.body))]); err != nil {
			return err
		}
		if err := c.conn.CloseWrite(); err != nil {
			return err
		}
		got, err := c.receive()
		return cmp.Or(err, c.checkLoosely(got, http.StatusBadRequest))
	}},
	{"disconnecting: before the response", func(c *client) error {
		r, _ := c.upload(c)
		return c.write(pick(r, c.download(c)).bytes())
	}},
	{"disconnecting: within the response", func(c *client) error {
		_, err := c.begin(c.download(c).takingAnyCoding())
		return err
	}},
	{"disconnecting: from a feed", func(c *client) error {
		r, _ := c.feed(c)
		_, err := c.begin(r.takingAnyCoding())
		return err
	}},
}

// begin sends r, and returns its response with the body unread.
func (c *client) begin(r request) (*http.Response, error) {
	if err := c.write(r.bytes()); err != nil {
		return nil, err
	}
	raw, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	got, err := c.judgeHead(raw)
	return raw, cmp.Or(err, checkStatus(got, http.StatusOK))
}

var slowActs = []act{
	{"slow: in time", func(c *client) error {
		r, due := c.upload(c)
		data := r.bytes()
		for piece := range slices.Chunk(data, 1+len(data)/8) {
			time.Sleep(5 * time.Millisecond)
			if err := c.write(piece); err != nil {
				return err
			}
		}
		got, err := c.receive()
		return cmp.Or(err, c.checkExact(got, c.uploaded, due))
	}},
}

// These last until the server's timeout ends them.
var stallingActs = []act{
	{"slow: header never ends", func(c *client) error {
		if err := c.write([]byte("GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: " + c.token)); err != nil {
			return err
		}
		return c.awaitDrop([]byte("x"))
	}},
	{"slow: body never ends", func(c *client) error {
		r, _ := c.upload(c)
		data := r.bytes()
		if err := c.write(data[:len(data)-1-rand.N(len(r.body))]); err != nil {
			return err
		}
		if err := c.conn.SetDeadline(c.dropDeadline()); err != nil {
			return err
		}
		got, err := c.receive()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return faultf(neverDropped, "%w", err)
		}
		return cmp.Or(err, c.checkLoosely(got, http.StatusRequestTimeout))
	}},
	{"slow: never reads", func(c *client) error {
		// Enough responses to fill the kernel's buffers, so that the server's write has to wait.
		data := c.download(c).bytes()
		if err := c.write(bytes.Repeat(data, 200)); err != nil {
			return err
		}
		return c.awaitDrop(data)
	}},
}

// dropDeadline is well past the time at which a server should give up on a client.
func (c *client) dropDeadline() time.Time { return time.Now().Add(10 * c.timeout) }

// awaitDrop goes on writing a little at a time, until the server has closed the connection.
func (c *client) awaitDrop(more []byte) error {
	for deadline := c.dropDeadline(); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err := c.write(more); errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		} else if err != nil {
			return nil
		}
	}
	return faultf(neverDropped, "the connection is still open")
}
