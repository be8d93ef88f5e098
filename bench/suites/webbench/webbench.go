// Package webbench serves a compressed page of 18 KB in two ways: from RespondCached, and from Respond
// behind klauspost's middleware gzhttp. Each ends with the bytes copied to a buffer, as a server's writer has them.
package webbench

import (
	"bytes"
	"compress/gzip"
	"context"
	stdjson "encoding/json"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/zstd"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

// Suite returns the comparison.
func Suite() measure.Suite {
	return measure.Suite{Name: "web", Subject: "brisk", Libraries: []string{"gzhttp", "brisk"}, Rows: func() ([]measure.Row, error) {
		return []measure.Row{row("gzip"), row("zstd")}, nil
	}}
}

const pageBytes = 18_000

// pages returns lists of devices, and the JSON of each, which has just over pageBytes.
func pages() (lists []*workload.Devices, texts [][]byte, err error) {
	list := new(workload.Devices)
	for _, source := range workload.DeviceLists() {
		for _, device := range source.Devices {
			list.Devices = append(list.Devices, device)
			text, err := stdjson.Marshal(list)
			if err != nil {
				return nil, nil, err
			}
			if len(text) >= pageBytes {
				lists, texts, list = append(lists, list), append(texts, text), new(workload.Devices)
			}
			if len(lists) == 32 {
				return lists, texts, nil
			}
		}
	}
	return lists, texts, nil
}

func row(coding string) measure.Row {
	return measure.Row{Operation: coding, Workload: "page", Prepare: func() (measure.Job, error) {
		lists, texts, err := pages()
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header.Set("Accept-Encoding", coding)
		var page int // that is asked for
		trial := func(library string, handler http.HandlerFunc) measure.Trial {
			w := &writer{header: http.Header{}}
			run := func(i int) (any, error) {
				clear(w.header)
				w.body.Reset()
				page = i
				handler(w, r)
				return nil, nil
			}
			return measure.Trial{Library: library, Run: run, Agrees: func(i int) bool {
				_, _ = run(i)
				text, err := expand(coding, &w.body)
				return err == nil && w.header.Get("Content-Encoding") == coding && bytes.Equal(text, texts[i])
			}}
		}
		store, compressing := cache.NewEncoded[int](cache.Options{}), web.Config{}.WithCompression(true)
		return measure.Job{Messages: len(lists), Size: pageBytes, Trials: []measure.Trial{
			trial("gzhttp", gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				web.Respond(w, r, http.StatusOK, lists[page], web.Config{})
			}))),
			trial("brisk", func(w http.ResponseWriter, r *http.Request) {
				web.RespondCached(w, r, store, page, func(context.Context) (*workload.Devices, error) { return lists[page], nil }, compressing)
			}),
		}}, err
	}}
}

type writer struct {
	header http.Header
	body   bytes.Buffer
}

func (w *writer) Header() http.Header         { return w.header }
func (w *writer) WriteHeader(int)             {}
func (w *writer) Write(p []byte) (int, error) { return w.body.Write(p) }

func expand(coding string, body io.Reader) ([]byte, error) {
	if coding == "gzip" {
		z, err := gzip.NewReader(body)
		if err != nil {
			return nil, err
		}
		return io.ReadAll(z)
	}
	z, err := zstd.NewReader(body)
	if err != nil {
		return nil, err
	}
	defer z.Close()
	return io.ReadAll(z)
}
