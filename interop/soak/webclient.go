package main

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// webTarget is this program again, as a server.
func webTarget(timeout time.Duration) (*target, error) {
	program, err := os.Executable()
	command := exec.Command(program)
	command.Env = append(os.Environ(), serveVariable+"="+timeout.String())
	return &target{
		name:    "web",
		command: command,
		honest: []act{
			{"honest: echo", echo}, {"honest: echo, compressed", echoCompressed}, {"honest: pretty or some fields", echoView},
			{"honest: stream", stream}, {"honest: binary stream", binaryStream}, {"honest: stream that fails", failingStream},
			{"honest: cached", cached}, {"honest: cached, shared and invalidated", cachedShared}, {"honest: patch", patchCached},
		},
		warmRounds: cacheBytes / (len(cachedMessage(tokenOf(0)).Text) * honestClients), // a round caches one new message
		upload:     func(c *client) (request, []byte) { return echoOf(newMessage(c, 20_000)) },
		invalid:    func(c *client) request { r, _ := echoOf(message{Text: c.token}); return r },
		download:   func(c *client) request { r, _ := rowsOf(c, 0); r.line = rowsLine(c, 1e6); return r },
		uploaded:   http.StatusOK,
		maxBytes:   webMaxBytes,
		feed:       feedOf,
	}, err
}

var codecs = []brisk.Codec{json.Config{}, msgpack.Config{}, protobuf.Config{}}

// encode uses the standard library where it can, so that what is due doesn't come from the code under test.
func encode(codec brisk.Codec, m message) []byte {
	if _, ok := codec.(json.Config); ok {
		return must(stdjson.Marshal(m))
	}
	return must(codec.Append(nil, m))
}

func newMessage(c *client, maxText int) message {
	m := message{ID: c.token, Data: []byte(c.filler(2000)), Text: c.filler(maxText)}
	for n := range 1 + rand.N(20) {
		m.Numbers, m.Parts = append(m.Numbers, rand.Int64()>>rand.N(64)), append(m.Parts, row{c.token, n})
	}
	return m
}

// echoOf sends m in one format and asks for it in any.
func echoOf(m message) (request, []byte) {
	in, out := pick(codecs...), pick(codecs...)
	r := request{line: "POST /echo", body: encode(in, m)}
	return r.with("Content-Type: "+in.ContentType(), "Accept: "+out.ContentType()), encode(out, m)
}

func echo(c *client) error {
	r, due := echoOf(newMessage(c, webMaxBytes/2))
	r.chunked = pick(false, true)
	return c.expect(r, http.StatusOK, due)
}

func echoCompressed(c *client) error {
	r, due := echoOf(newMessage(c, webMaxBytes/8))
	return c.expect(r.compressed().takingAnyCoding(), http.StatusOK, due)
}

func echoView(c *client) error {
	m := newMessage(c, 2000)
	r := request{line: "POST /echo?fields=id", body: must(stdjson.Marshal(m))}.with("Content-Type: application/json")
	due := fmt.Appendf(nil, `{"id":%q}`, c.token)
	if pick(false, true) {
		r.line, due = "POST /echo?pretty", append(must(stdjson.MarshalIndent(m, "", "  ")), '\n')
	}
	return c.expect(r, http.StatusOK, due)
}

func rowsLine(c *client, count int) string { return fmt.Sprintf("GET /rows/%s/%d", c.token, count) }

// rowsOf asks for a stream in any of its forms.
func rowsOf(c *client, count int) (request, []byte) {
	type form struct{ contentType, start, row, between, end string }
	f := pick(
		form{"application/json", "[", `{"token":"%s","n":%d}`, ",", "]\n"},
		form{"application/x-ndjson", "", `{"token":"%s","n":%d}`, "\n", "\n"},
		form{"text/event-stream", ":\n\n", `data: {"token":"%s","n":%d}`, "\n\n", "\n\n"},
		form{"text/csv", "token,n\n", "%s,%d", "\n", "\n"})
	rows := make([][]byte, count)
	for n := range rows {
		rows[n] = fmt.Appendf(nil, f.row, c.token, n)
	}
	due := fmt.Appendf(nil, "%s%s%s", f.start, bytes.Join(rows, []byte(f.between)), f.end)
	return request{line: rowsLine(c, count)}.with("Accept: " + f.contentType), due
}

func stream(c *client) error {
	r, due := rowsOf(c, 1+rand.N(3000)>>rand.N(8))
	return c.expect(r.takingAnyCoding(), http.StatusOK, due)
}

func binaryStream(c *client) error {
	var packed, delimited bytes.Buffer
	packer, delimiter := msgpack.NewEncoder(&packed), protobuf.NewEncoder(&delimited)
	count := 1 + rand.N(3000)>>rand.N(8)
	for n := range count {
		must(0, errors.Join(packer.Encode(row{c.token, n}), delimiter.Encode(row{c.token, n})))
	}
	r := request{line: rowsLine(c, count)}.takingAnyCoding()
	if pick(false, true) {
		return c.expect(r.with("Accept: application/msgpack"), http.StatusOK, packed.Bytes())
	}
	return c.expect(r.with("Accept: application/protobuf"), http.StatusOK, delimited.Bytes())
}

func feedOf(c *client) (request, []byte) {
	const event = `data: {"token":"%s","n":%d}` + "\n\n"
	due := fmt.Appendf(nil, event+event, strings.Repeat(c.token, feedRepeats), 0, c.token, 1)
	return request{line: "GET /feed/" + c.token}.with("Accept: text/event-stream"), due
}

func failingStream(c *client) error {
	defer c.hangUp()
	r, _ := rowsOf(c, 1+rand.N(100))
	r.line += "?fail"
	got, err := c.send(r.takingAnyCoding().bytes())
	if _, judged := errors.AsType[fault](err); judged || got.status == 0 {
		return err
	}
	if err == nil {
		return faultf(wrongBody, "a stream that has failed looks whole: %.200q", got.body)
	}
	return cmp.Or(c.checkTokens(got.body, nil), checkStatus(got, http.StatusOK))
}

func cachedOf(key string) (request, []byte) {
	codec := pick(codecs...)
	return request{line: "GET /cached/" + key}.with("Accept: " + codec.ContentType()).takingAnyCoding(), encode(codec, cachedMessage(key))
}

// cached makes a miss, a hit and a conditional request.
func cached(c *client) error {
	r, due := cachedOf(c.token)
	got, err := c.send(r.bytes())
	if err := cmp.Or(err, c.checkExact(got, http.StatusOK, due)); err != nil {
		return err
	}
	if err := c.expect(r, http.StatusOK, due); err != nil {
		return err
	}
	return c.expect(r.with("If-None-Match: "+got.header.Get("ETag")), http.StatusNotModified, nil)
}

// patchCached sends a patch with the ETag of any form of the value, and then with another.
func patchCached(c *client) error {
	read, _ := cachedOf("north")
	got, err := c.send(read.bytes())
	if err != nil {
		return err
	}
	due := cachedMessage("north")
	due.Text, due.Parts = c.filler(5000), nil
	r := request{line: "PATCH /cached/north", body: fmt.Appendf(nil, `{"text":%q,"parts":null}`, due.Text)}.
		with("Content-Type: application/merge-patch+json").compressed()
	if err := c.expect(r.with("If-Match: "+got.header.Get("ETag")), http.StatusOK, must(stdjson.Marshal(due))); err != nil {
		return err
	}
	return c.expectStatus(r.with(`If-Match: "old"`).bytes(), http.StatusPreconditionFailed)
}

func cachedShared(c *client) error {
	key := pick("north", "south")
	if rand.N(4) == 0 {
		return c.expect(request{line: "DELETE /cached/" + key}, http.StatusNoContent, nil)
	}
	r, due := cachedOf(key)
	return c.expect(r, http.StatusOK, due)
}
