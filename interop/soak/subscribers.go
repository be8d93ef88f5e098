package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/brisk-go/brisk/internal/test/servertest"
)

const (
	subscribers = 64
	// maxPerSubscriber counts all that the server holds, its connection's buffers and its stacks too.
	maxPerSubscriber = 64 << 10
)

// idleCost returns the bytes that a server holds for each client that waits on a feed in a coding.
func (s *site) idleCost(ctx context.Context, p *servertest.Process, coding string, idle int, patience time.Duration) (int, error) {
	before, err := sampleAtRest(p, idle, patience)
	if err != nil {
		return 0, err
	}
	for range subscribers {
		c := s.newClient(ctx)
		defer c.hangUp()
		c.perform(act{"honest: subscribe and wait", func(c *client) error { return c.subscribe(coding) }})
	}
	// A heartbeat during a sample keeps compressors in their pool, which no one subscriber holds.
	var cost int
	for range 3 {
		after, err := sampleAtRest(p, idle, 0)
		cost = (int(after.live+after.stacks) - int(before.live+before.stacks)) / subscribers
		if err != nil || cost < maxPerSubscriber {
			return cost, err
		}
	}
	return cost, faultf(subscriberCostsTooMuch, "%d bytes with the coding %s", cost, coding)
}

// subscribe reads the start of a feed, which must come though the feed stays open.
func (c *client) subscribe(coding string) error {
	r, due := c.feed(c)
	r = r.with(acceptEncoding + coding)
	raw, err := c.begin(r)
	if err != nil {
		return err
	}
	body, err := expanded(raw)
	if err != nil {
		return err
	}
	defer body.Close()
	got := response{status: raw.StatusCode, header: raw.Header}
	// A heartbeat may come anywhere on a busy machine.
	for piece := make([]byte, 4<<10); len(withoutHeartbeats(got.body)) < len(due); {
		n, err := io.ReadAtLeast(body, piece, 1)
		if err != nil {
			return err
		}
		got.body = append(got.body, piece[:n]...)
	}
	got.body = withoutHeartbeats(got.body)[:len(due)]
	return cmp.Or(c.checkExact(got, http.StatusOK, due), checkCoding(r, got))
}

func withoutHeartbeats(events []byte) []byte { return bytes.ReplaceAll(events, []byte(":\n\n"), nil) }
