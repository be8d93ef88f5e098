//go:build !race

package web_test

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/web"
)

func TestAllocations(t *testing.T) {
	const accept = "Accept: text/html, application/xml;q=0.9, */*;q=0.8"
	var (
		w, r    = discard{}, get("/?page=2", accept)
		body    = strings.NewReader("")
		posted  = post(typeJSON+"; charset=utf-8", "")
		store   = newResource(lamp).store
		load    = func(context.Context) (secretDevice, error) { return lamp, nil }
		rows    = rowsOf(nil, slices.Repeat([]secretDevice{lamp}, 1000)...)
		asTable = get("/", "Accept: text/csv")
	)
	posted.Body = io.NopCloser(body)
	for _, c := range []struct {
		name string
		most float64
		call func()
	}{
		{"Bind", 1, func() { body.Reset(`{"id":1,"name":"lamp"}`); web.Bind[secretDevice](w, posted, quiet) }},
		{"Respond", 2, func() { web.Respond(w, r, 200, &lamp, quiet.WithPretty(true).WithFields(true)) }},
		{"RespondCached", 3, func() { web.RespondCached(w, r, store, 1, load, quiet) }},
		{"Stream", 15, func() { web.Stream(w, r, rows, quiet) }},
		{"Stream as CSV", 20, func() { web.Stream(w, asTable, rows, quiet) }},
	} {
		if got := testing.AllocsPerRun(10, func() { clear(w); c.call() }); got > c.most {
			t.Errorf("%s: %v allocations; want at most %v", c.name, got, c.most)
		}
	}
}
