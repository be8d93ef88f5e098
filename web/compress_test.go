package web_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

var (
	compressing = quiet.WithCompression(true)
	codings     = []string{"gzip", "zstd"}
	page        = secretOrder{Note: strings.Repeat("a page ", 300)}
)

// expand returns as much as there is. Of gzip it reads one member, as browsers do.
func expand(coding string, body []byte) (string, error) {
	var r io.Reader = bytes.NewReader(body)
	switch coding {
	case "gzip":
		z, err := gzip.NewReader(r)
		if err != nil {
			return "", err
		}
		z.Multistream(false)
		r = z
	case "zstd":
		z, _ := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20))
		defer z.Close()
		r = z
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

func wantCoded(t testing.TB, w *httptest.ResponseRecorder, coding, body string) {
	t.Helper()
	wantHeader(t, w, "Content-Encoding", coding)
	wantHeader(t, w, "Vary", "Accept, Accept-Encoding")
	if got, err := expand(coding, w.Body.Bytes()); w.Code != 200 || err != nil || got != body || coding != "" && w.Body.Len() == 0 {
		t.Errorf("%s: got %d, %.80q, %v; want %.80q", coding, w.Code, got, err, body)
	}
}

func TestCodingIsNegotiated(t *testing.T) {
	plain := respond(get("/"), page, quiet).Body.String()
	for header, coding := range map[string]string{
		"": "", "br, deflate": "", "identity": "", "gzip;q=0": "", "*;q=0": "", "gzip;q=x": "", "gzip;q=0.5, identity": "",
		"gzip": "gzip", "X-GZIP ; q=0.1": "gzip", "*": "gzip", "zstd;q=0.5, gzip": "gzip", "zstd;q=0, *": "gzip",
		"zstd": "zstd", "gzip, deflate, br, zstd": "zstd", "gzip;q=0, *": "zstd", "junk;;=, zstd": "zstd",
	} {
		w := respond(get("/", "Accept-Encoding: "+header), page, compressing)
		wantCoded(t, w, coding, plain)
		wantHeader(t, w, "Content-Length", strconv.Itoa(w.Body.Len()))
		head := respond(request("HEAD", "/", nil, "Accept-Encoding: "+header), page, compressing)
		if fmt.Sprint(head.Header()) != fmt.Sprint(w.Header()) || head.Body.Len() > 0 {
			t.Errorf("%s: HEAD has %v and %q", header, head.Header(), head.Body)
		}
	}
	w := respond(get("/", "Accept-Encoding: gzip"), page, quiet)
	wantBody(t, w, typeJSON, plain)
	wantHeader(t, w, "Vary", "Accept")
}

func TestSmallBodiesStayPlain(t *testing.T) {
	for size, coding := range map[int]string{1023: "", 1024: "gzip", 3 << 20: "gzip"} {
		wantCoded(t, respond(get("/", "Accept-Encoding: gzip"), strings.Repeat("x", size-2), compressing), coding, quoted(size))
	}
	wantCoded(t, respond(get("/", "Accept-Encoding: zstd"), strings.Repeat("x", 3<<20-2), compressing), "zstd", quoted(3<<20))
	for _, coding := range codings {
		r := get("/", "Accept-Encoding: identity;q=0, "+coding, "Accept: "+typeProtobuf)
		wantCoded(t, respond(r, secretDevice{}, compressing), coding, "")
	}
}

func TestCompressionRespectsTheHandlersHeaders(t *testing.T) {
	r := get("/", "Accept-Encoding: gzip")
	for own, sent := range map[string]string{`"v1"`: `"v1-gzip"`, `W/"v1"`: `W/"v1"`} {
		w := httptest.NewRecorder()
		w.Header().Set("ETag", own)
		web.Respond(w, r, 200, page, compressing)
		wantHeader(t, w, "ETag", sent)
	}
	w := httptest.NewRecorder()
	w.Header().Set("Content-Encoding", "br") // as middleware does that compresses what it is given
	web.Respond(w, r, 200, page, compressing)
	wantBody(t, w, typeJSON, respond(r, page, quiet).Body.String())

	w = respond(get("/", "Accept-Encoding: gzip", "Accept: text/html"), page, compressing)
	wantProblem(t, w, 406)
	wantHeader(t, w, "Content-Encoding", "")
}

func TestCachedVariants(t *testing.T) {
	s, c := newResource(page), compressing.WithPretty(true).WithFields(true)
	s.config = compressing
	seen := map[string]bool{}
	for _, target := range []string{"/", "/?pretty", "/?fields=note"} {
		for _, coding := range []string{"", "gzip", "zstd"} {
			accept := "Accept-Encoding: " + coding
			w := s.serve(get(target, accept))
			wantCoded(t, w, coding, respond(get(target), page, c).Body.String())
			wantHeader(t, w, "Content-Length", strconv.Itoa(w.Body.Len()))
			etag := w.Header().Get("ETag")
			wantHeader(t, respond(get(target, accept), page, c.WithETags(true)), "ETag", etag)
			for other := range seen {
				wantCoded(t, s.serve(get(target, accept, "If-None-Match: "+other)), coding, respond(get(target), page, c).Body.String())
			}
			seen[etag] = true

			w = s.serve(get(target, accept, "If-None-Match: "+etag))
			if w.Code != 304 || w.Body.Len() > 0 {
				t.Errorf("%s, %s: got %d, %q", target, coding, w.Code, w.Body)
			}
			wantHeader(t, w, "Vary", "Accept, Accept-Encoding")
			wantHeader(t, w, "Content-Encoding", "")
		}
	}
	if stats := s.store.Stats(); len(seen) != 9 || stats.Entries != 3 || stats.Loads != 3 {
		t.Errorf("got %d tags and %+v", len(seen), stats)
	}
	if s.store.Invalidate(1); s.store.Stats().Bytes != 0 {
		t.Errorf("left: %+v", s.store.Stats())
	}
}

func TestVariantExpiresWithItsSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newResource(page)
		s.config, s.store = compressing, cache.NewEncoded[int](cache.Options{TTL: time.Minute})
		s.serve(get("/"))
		time.Sleep(50 * time.Second)
		s.serve(get("/", "Accept-Encoding: zstd"))
		s.value.Note += "changed"
		time.Sleep(20 * time.Second)
		wantCoded(t, s.serve(get("/", "Accept-Encoding: zstd")), "zstd", respond(get("/"), s.value, quiet).Body.String())
	})
}

func TestVariantsStayWithinTheBound(t *testing.T) {
	const bound = 32 << 10
	store, random := cache.NewEncoded[int](cache.Options{MaxBytes: bound}), rand.NewChaCha8([32]byte{})
	for i := range 60 {
		web.RespondCached(discard{}, get("/", "Accept-Encoding: "+codings[i%2]), store, i/2, func(context.Context) ([]byte, error) {
			data := make([]byte, 3000)
			_, err := random.Read(data)
			return data, err
		}, compressing)
	}
	if stats := store.Stats(); stats.Bytes > bound || stats.Entries > bound/3000 || stats.Evictions == 0 {
		t.Errorf("got %+v", stats)
	}
}

func TestCompressedStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	devices := make([]secretDevice, 200)
	for i := range devices {
		devices[i] = secretDevice{random.Int64(), strings.Repeat(fmt.Sprint(random.Int64()), random.IntN(4000)>>random.IntN(12))}
	}
	for _, contentType := range allStreamTypes {
		for _, rows := range [][]secretDevice{nil, devices} {
			plain := stream(get("/", "Accept: "+contentType), rowsOf(nil, rows...), quiet).Body.String()
			for header, coding := range map[string]string{"zstd, gzip": "gzip", "zstd": "zstd", "br": ""} {
				w := stream(get("/", "Accept: "+contentType, "Accept-Encoding: "+header), rowsOf(nil, rows...), compressing)
				wantCoded(t, w, coding, plain)
				if coding != "" && rows != nil && w.Body.Len() > len(plain)/10 {
					t.Errorf("%s, %s: %d bytes of %d are left", contentType, coding, w.Body.Len(), len(plain))
				}
			}
		}
	}
	w := stream(get("/", "Accept-Encoding: gzip"), rowsOf[int](errSource), compressing)
	wantProblem(t, w, 500)
	wantHeader(t, w, "Content-Encoding", "")
}

// The compressors' tables go from one response to the next, and nothing of one may show in another.
func TestCompressedStreamsFlushAndStayApart(t *testing.T) {
	for _, coding := range codings {
		synctest.Test(t, func(t *testing.T) {
			for client := range 3 {
				go func() {
					w, sent := &flushed{discard: discard{}, seen: make(chan string, 10)}, ""
					web.Stream(w, get("/", "Accept: "+typeLines, "Accept-Encoding: "+coding), func(yield func(string, error) bool) {
						for i := range 20 {
							row := strings.Repeat(fmt.Sprint("row of ", client, i%3), 1+i*i*client)
							yield(row, nil)
							sent += strconv.Quote(row) + "\n"
							if got, err := expand(coding, []byte(<-w.seen)); got != sent || err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
								t.Errorf("%s, row %d: got %d bytes of %d, %v", coding, i, len(got), len(sent), err)
							}
						}
					}, compressing)
				}()
			}
			time.Sleep(time.Hour)
		})
	}
}

func TestCutOffCompressedStreamNeverLooksWhole(t *testing.T) {
	for _, coding := range codings {
		w := httptest.NewRecorder()
		wantAbort(t, func() {
			web.Stream(w, get("/", "Accept: "+typeLines, "Accept-Encoding: "+coding), rowsOf(errSource, lamp), compressing)
		})
		if got, err := expand(coding, w.Body.Bytes()); err == nil || !strings.Contains(got, "lamp") || parses(typeLines, []byte(got)) {
			t.Errorf("%s: got %q, %v", coding, got, err)
		}
	}
}

func wantAbort(t *testing.T, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if p := recover(); p != http.ErrAbortHandler {
			t.Errorf("got the panic %v", p)
		}
	}()
	call()
}
