package web_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/web"
)

func quoted(size int) string { return `"` + strings.Repeat("x", size-2) + `"` }

// unsized hides the length of r's body, as chunks do.
func unsized(r *http.Request) *http.Request {
	r.ContentLength, r.Body = -1, io.NopCloser(iotest.DataErrReader(r.Body))
	return r
}

func stored(text string) string {
	var out bytes.Buffer
	z, _ := gzip.NewWriterLevel(&out, gzip.NoCompression)
	_, _ = io.WriteString(z, text)
	_ = z.Close()
	return out.String()
}

func TestLimitIsExact(t *testing.T) {
	for _, limit := range []int{2, 4096, 4097, 70_000} {
		c := quiet.WithLimits(brisk.Limits{MaxBytes: limit})
		for size, status := range map[int]int{limit: 200, limit + 1: 413} {
			body := quoted(size)
			for i, r := range []*http.Request{
				post(typeJSON, body), unsized(post(typeJSON, body)),
				post(typeJSON, zipped(body), "Content-Encoding: gzip"), post(typeJSON, stored(body), "Content-Encoding: gzip"),
				post(typeJSON, framed(body), "Content-Encoding: zstd"),
			} {
				if got, w := bind[string](r, c); w.Code != status || status == 200 && got != body[1:size-1] {
					t.Errorf("%d bytes within %d, form %d: got %d, %s", size, limit, i, w.Code, w.Body)
				}
			}
		}
	}
	if _, err := web.Decode[int](post(typeJSON, zipped("1"), "Content-Encoding: gzip"), quiet.WithLimits(brisk.Limits{MaxBytes: math.MaxInt})); err != nil {
		t.Error(err)
	}
}

func TestDefaultLimit(t *testing.T) {
	r := post(typeJSON, "1")
	r.ContentLength, r.Body = 16<<20+1, io.NopCloser(iotest.ErrReader(errors.New("it was read")))
	if _, w := bind[int](r, quiet); wantProblem(t, w, 413).Detail != "the body has more than 16777216 bytes" {
		t.Errorf("got %s", w.Body)
	}
	if testing.Short() {
		return
	}
	mebibyte := zipped(strings.Repeat(" ", 1<<20))
	_, w := bind[int](post(typeJSON, strings.Repeat(mebibyte, 1000), "Content-Encoding: gzip"), quiet)
	wantProblem(t, w, 413)
	_, w = bind[int](post(typeJSON, strings.Repeat(framed(strings.Repeat(" ", 1<<20)), 10_000), "Content-Encoding: zstd"), quiet)
	wantProblem(t, w, 413)
}

func TestCodings(t *testing.T) {
	whole := zipped("[1,2]")
	for _, c := range []struct {
		coding, body string
		status       int
	}{
		{"identity", "[1,2]", 200}, {"GZip", whole, 200}, {"x-gzip", whole, 200}, {"identity, gzip,", whole, 200},
		{"gzip", zipped("[1,") + zipped("") + zipped("2]"), 200},
		{"gzip", whole + zipped("[3]"), 400}, {"gzip", whole + "junk", 400}, {"gzip", whole + strings.Repeat("\x00", 20), 400},
		{"gzip", "[1,2]", 400}, {"gzip", whole[:len(whole)-5] + "x" + whole[len(whole)-4:], 400}, {"", whole, 400},
		{"gzip", whole + strings.Repeat(zipped(""), 200), 413},
		{"ZSTD", framed("[1,2]"), 200}, {"zstd", framed("[1,") + framed("2]"), 200}, {"zstd", rawFrame(23, "[1,2]"), 200},
		{"zstd", framed("[1,2]") + "junk", 400}, {"zstd", whole, 400}, {"gzip, zstd", framed(whole), 415},
		{"zstd", framed("[1,2]") + strings.Repeat(rawFrame(10, ""), 200), 413},
		{"br", whole, 415}, {"deflate", whole, 415}, {"gzip, gzip", zipped(whole), 415},
	} {
		got, w := bind[[2]int](unsized(post(typeJSON, c.body, "Content-Encoding: "+c.coding)), quiet.WithLimits(brisk.Limits{MaxBytes: 100}))
		if c.status != 200 {
			wantProblem(t, w, c.status)
		} else if got != [2]int{1, 2} {
			t.Errorf("%s: got %v, %s", c.coding, got, w.Body)
		}
		if c.status == 415 {
			wantHeader(t, w, "Accept-Encoding", "gzip, zstd")
		}
	}
}

// In Protobuf no bytes are a message too, so only the coding can tell that some are missing.
func TestCutOffCodings(t *testing.T) {
	message := encoded(t, protobuf.Config{}, lamp)
	for coding, whole := range map[string]string{"gzip": zipped(message), "zstd": framed(message)} {
		for n := range len(whole) {
			_, w := bind[secretDevice](post(typeProtobuf, whole[:n], "Content-Encoding: "+coding), quiet)
			wantProblem(t, w, 400)
		}
	}
}

var framer, _ = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))

func framed(text string) string { return string(framer.EncodeAll([]byte(text), nil)) }

// rawFrame returns zstd with a window of 2**windowLog bytes, and text of under 32 bytes as its one block.
func rawFrame(windowLog byte, text string) string {
	return "\x28\xb5\x2f\xfd\x00" + string([]byte{(windowLog - 10) << 3, byte(len(text))<<3 | 1, 0, 0}) + text
}

func TestLargeWindowIsRefused(t *testing.T) {
	for _, windowLog := range []byte{24, 27, 41} {
		_, w := bind[int](post(typeJSON, rawFrame(windowLog, "1"), "Content-Encoding: zstd"), quiet)
		if wantProblem(t, w, 400).Detail != "the body's zstd window is larger than 8 MiB" {
			t.Errorf("2**%d: got %s", windowLog, w.Body)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for coding, body := range map[string]string{"": quoted(50), "gzip": zipped(quoted(50))} {
		r := post(typeJSON, body, "Content-Encoding: "+coding)
		r.Body = http.MaxBytesReader(nil, r.Body, 12)
		if _, w := bind[string](r, quiet); wantProblem(t, w, 413).Detail != "the body has more than 12 bytes" {
			t.Errorf("got %s", w.Body)
		}
		// Even a whole value doesn't count if the body fails after it.
		for err, status := range map[error]int{io.ErrUnexpectedEOF: 400, errors.New("secret"): 400, http.ErrBodyReadAfterClose: 500} {
			r.Body = io.NopCloser(io.MultiReader(strings.NewReader(body), iotest.ErrReader(err)))
			_, w := bind[string](r, quiet)
			wantProblem(t, w, status)
		}
	}
}

func TestSlowAndVanishedClients(t *testing.T) {
	for status, then := range map[int]func(*net.TCPConn) error{408: func(*net.TCPConn) error { return nil }, 400: (*net.TCPConn).CloseWrite} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if status == 408 {
				_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Millisecond))
			}
			web.Bind[int](w, r, quiet)
		}))
		conn := dial(t, server)
		fmt.Fprint(conn, "POST / HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n12")
		_ = then(conn)
		if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err != nil || response.StatusCode != status {
			t.Errorf("got %v, %v; want %d", response, err, status)
		}
		conn.Close()
		server.Close()
	}
}

func dial(t *testing.T, server *httptest.Server) *net.TCPConn {
	t.Helper()
	conn, err := net.DialTCP("tcp", nil, server.Listener.Addr().(*net.TCPAddr))
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestClaimedLengthTakesNoMemory(t *testing.T) {
	r := post(typeJSON, "1")
	r.ContentLength = 16 << 20
	runtime.GC()
	runtime.GC() // which empties the pools
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	bind[int](r, quiet)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("one byte took %d", used)
	}
}

func TestRequestsStayApart(t *testing.T) {
	var group sync.WaitGroup
	for letter := range 4 {
		body := `"` + strings.Repeat(string(rune('a'+letter)), 10+letter*3000) + `"`
		packed := zipped(body)
		group.Go(func() {
			var kept []string
			for range 10 {
				bind[string](post(typeJSON, packed[:len(packed)-1], "Content-Encoding: gzip"), quiet)
				for _, r := range []*http.Request{post(typeJSON, body), post(typeJSON, packed, "Content-Encoding: gzip")} {
					got, _ := bind[string](r, quiet)
					kept = append(kept, got)
				}
			}
			for _, text := range kept {
				wantBody(t, respond(get("/"), text, quiet), typeJSON, body)
			}
		})
	}
	group.Wait()
}

func TestPartialPutIsRefused(t *testing.T) {
	part := encoded(t, protobuf.Config{}, secretDevice{ID: 1}) // the start of lamp, and valid by itself
	for method, status := range map[string]int{"PUT": 400, "POST": 200} {
		r := request(method, "/", strings.NewReader(part), "Content-Type: "+typeProtobuf, "Content-Range: bytes 0-1/8")
		if _, w := bind[secretDevice](r, quiet); w.Code != status {
			t.Errorf("%s: got %d; want %d", method, w.Code, status)
		}
	}
}
