package web_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	stdcsv "encoding/csv"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/web"
)

var (
	streamTypes = []string{typeJSON, typeLines, typeCSV}
	errSource   = errors.New("secret source")
)

// rowsOf yields rows, and then err unless it is nil.
func rowsOf[T any](err error, rows ...T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
		if err != nil {
			yield(*new(T), err)
		}
	}
}

func stream[T any](r *http.Request, rows iter.Seq2[T, error], c web.Config) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	web.Stream(w, r, rows, c)
	return w
}

func TestStreamForms(t *testing.T) {
	c := quiet.WithPretty(true).WithFields(true)
	rows := rowsOf(nil, &lamp, &secretDevice{-2, "=1+1"})
	for _, test := range [][4]string{
		{"/", typeJSON, `[{"id":1,"name":"lamp"},{"id":-2,"name":"=1+1"}]` + "\n", "[]\n"},
		{"/?pretty&fields=id", typeJSON, "[\n  {\n    \"id\": 1\n  },\n  {\n    \"id\": -2\n  }\n]\n", "[]\n"},
		{"/?pretty&fields=id", typeLines, "{\"id\":1}\n{\"id\":-2}\n", ""},
		{"/?fields=id", "application/jsonl", "{\"id\":1}\n{\"id\":-2}\n", ""},
		{"/", typeCSV, "id,name\n1,lamp\n-2,'=1+1\n", "id,name\n"},
		{"/?fields=id", typeCSV, "id\n1\n-2\n", "id\n"},
	} {
		r := get(test[0], "Accept: "+test[1])
		w := stream(r, rows, c)
		wantBody(t, w, test[1], test[2])
		wantHeader(t, w, "Vary", "Accept")
		wantBody(t, stream(r, rowsOf[secretDevice](nil), c), test[1], test[3])
	}
	wantProblem(t, stream(get("/?fields=x"), rows, c), 400)
	wantProblem(t, stream(get("/", "Accept: "+typeMsgpack), rows, c.WithCodecs(json.Config{})), 406)

	mask, _ := brisk.NewMask[secretDevice]("id")
	c = c.WithCSV(csv.Config{}.WithMask(mask).WithCRLF(true)).WithCodecs(json.Fastest)
	wantBody(t, stream(get("/?fields=name", "Accept: text/csv;header=present"), rows, c), typeCSV, "id\r\n1\r\n-2\r\n")
	wantBody(t, stream(get("/"), rowsOf(nil, "<"), c), typeJSON, `["<"]`+"\n")
}

func TestLongStreamsMatchTheFormats(t *testing.T) {
	devices := make([]secretDevice, 300)
	for i := range devices {
		devices[i] = secretDevice{int64(i), strings.Repeat(`a,"`, i)}
	}
	rows := rowsOf(nil, devices...)
	var want [3]strings.Builder
	if err := errors.Join(json.WriteArray2(&want[0], rows, json.Config{}), json.WriteLines2(&want[1], rows, json.Config{}), csv.WriteRows2(&want[2], rows, csv.Config{})); err != nil {
		t.Fatal(err)
	}
	for i, contentType := range streamTypes {
		if w := stream(get("/", "Accept: "+contentType), rows, quiet); w.Body.String() != want[i].String() {
			t.Errorf("%s differs", contentType)
		}
	}
}

func TestStreamFailsBeforeItsFirstRow(t *testing.T) {
	for _, contentType := range streamTypes {
		r := get("/", "Accept: "+contentType)
		wantProblem(t, stream(r, rowsOf[secretDevice](errSource), quiet), 500)
		wantProblem(t, stream(r, rowsOf[secretDevice](&web.Problem{Status: 404}), quiet), 404)
	}
	wantProblem(t, stream(get("/"), rowsOf(nil, math.NaN()), quiet), 500)
	wantProblem(t, stream(get("/", "Accept: text/csv"), rowsOf[*secretDevice](nil, nil), quiet), 500)
	wantProblem(t, stream(get("/", "Accept: text/csv"), rowsOf(nil, secretOrder{}), quiet), 406)
	wantBody(t, stream(get("/", "Accept: text/csv, */*;q=0.1"), rowsOf(nil, 1), quiet), typeJSON, "[1]\n")
}

func TestStreamHead(t *testing.T) {
	for _, contentType := range streamTypes {
		r := request("HEAD", "/", nil, "Accept: "+contentType)
		wantBody(t, stream(r, rowsOf(errSource, lamp), quiet), contentType, "")
		if w := stream(r, rowsOf[secretDevice](errSource), quiet); w.Code != 500 {
			t.Errorf("got %d", w.Code)
		}
	}
}

// flushed is a writer whose client sees only what has been flushed.
type flushed struct {
	discard
	held []byte
	seen chan string
}

func (f *flushed) Write(p []byte) (int, error) { f.held = append(f.held, p...); return len(p), nil }
func (f *flushed) Flush()                      { f.seen <- string(f.held) }

func TestSlowRowsDoNotWait(t *testing.T) {
	for _, contentType := range streamTypes {
		synctest.Test(t, func(t *testing.T) {
			w := &flushed{discard: discard{}, seen: make(chan string, 10)}
			web.Stream(w, get("/", "Accept: "+contentType), func(yield func(secretDevice, error) bool) {
				for i := 1; i <= 3 && yield(lamp, nil) && yield(lamp, nil); i++ {
					start := time.Now()
					if seen := <-w.seen; strings.Count(seen, "lamp") != 2*i || time.Since(start) > 10*time.Millisecond {
						t.Errorf("%s: after %v the client has %q", contentType, time.Since(start), seen)
					}
				}
				yield(lamp, nil)
			}, quiet)
			if time.Sleep(time.Hour); len(w.seen) > 0 {
				t.Errorf("%s: the writer was used after the handler", contentType)
			}
		})
	}
}

// serve starts a server, and returns a function that gets its response in one version of HTTP.
func serve(t *testing.T, version string, handler http.HandlerFunc) func(accept string) *http.Response {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(version != "2")
	server.Config.Protocols.SetUnencryptedHTTP2(version == "2")
	server.Start()
	t.Cleanup(server.Close)
	transport := &http.Transport{Protocols: server.Config.Protocols}
	t.Cleanup(transport.CloseIdleConnections)
	return func(accept string) (response *http.Response) {
		r, err := http.NewRequest("GET", server.URL, nil)
		if err != nil {
			t.Fatal(err)
		}
		if r.Header.Set("Accept", accept); version == "1.0" {
			conn := dial(t, server)
			fmt.Fprintf(conn, "GET / HTTP/1.0\r\nAccept: %s\r\n\r\n", accept)
			response, err = http.ReadResponse(bufio.NewReader(conn), r)
		} else {
			response, err = transport.RoundTrip(r)
		}
		if err != nil || response.StatusCode != 200 || !strings.HasPrefix(response.Proto, "HTTP/"+version) {
			t.Fatalf("got %v, %v", response, err)
		}
		return response
	}
}

// opaque hides all that the server's writer can do, and framework gives it up through Unwrap, as Gin's does.
type (
	opaque    struct{ http.ResponseWriter }
	framework struct{ http.ResponseWriter }
)

func (f framework) Unwrap() http.ResponseWriter { return f.ResponseWriter }

func parses(contentType string, body []byte) bool {
	switch contentType {
	case typeCSV:
		reader := stdcsv.NewReader(bytes.NewReader(body))
		reader.FieldsPerRecord = -1
		_, err := reader.ReadAll()
		return err == nil
	case typeLines:
		body = fmt.Appendf(nil, "[%s]", bytes.ReplaceAll(bytes.TrimSpace(body), []byte("\n"), []byte(",")))
	}
	return stdjson.Valid(body)
}

func TestCutOffBodyNeverLooksWhole(t *testing.T) {
	failures := map[string]func(yield func(secretDevice, error) bool, expire func()){
		"error":   func(yield func(secretDevice, error) bool, _ func()) { yield(lamp, errSource) },
		"panic":   func(func(secretDevice, error) bool, func()) { panic("secret") },
		"timeout": func(_ func(secretDevice, error) bool, expire func()) { expire() },
	}
	for _, version := range []string{"1.0", "1.1", "2"} {
		for _, middleware := range []string{"none", "framework", "opaque"} {
			next := make(chan string, 1)
			fetch := serve(t, version, func(w http.ResponseWriter, r *http.Request) {
				switch middleware {
				case "framework":
					defer func() { _ = recover() }()
					w = framework{w}
				case "opaque":
					defer func() { _ = recover() }()
					w = opaque{w}
				}
				ctx, cancel := context.WithCancel(r.Context())
				defer cancel()
				web.Stream(w, r.WithContext(ctx), func(yield func(secretDevice, error) bool) {
					if yield(lamp, nil) && yield(secretDevice{2, "lamp"}, nil) {
						failures[<-next](yield, cancel)
					}
				}, quiet)
			})
			for failure := range failures {
				for _, contentType := range streamTypes {
					next <- failure
					response := fetch(contentType)
					body, err := io.ReadAll(response.Body)
					response.Body.Close()
					// With the panic swallowed and the connection hidden, only the body can tell.
					if err == nil && middleware != "opaque" || parses(contentType, body) || bytes.Count(body, []byte("lamp")) != 2 || leak.Match(body) {
						t.Errorf("HTTP/%s, middleware %s, %s, %s: got %q, %v", version, middleware, failure, contentType, body, err)
					}
				}
			}
		}
	}
}

func TestCutOffOverTLS(t *testing.T) {
	if testing.Short() {
		t.Skip("a handshake is slow under emulation")
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, rowsOf(errSource, lamp), quiet)
	}))
	defer server.Close()
	config := server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	config.ServerName = "127.0.0.1"
	conn := tls.Client(dial(t, server), config)
	fmt.Fprint(conn, "GET / HTTP/1.0\r\n\r\n")
	if all, err := io.ReadAll(conn); err == nil || !bytes.Contains(all, []byte("lamp")) {
		t.Errorf("got %q, %v", all, err)
	}
}

func TestAbortIsReported(t *testing.T) {
	c, reports := recording(quiet)
	defer func() {
		if p := recover(); p != http.ErrAbortHandler || len(*reports) != 1 || (*reports)[0].Status != 500 || !strings.Contains((*reports)[0].Error(), "NaN") {
			t.Errorf("got the panic %v, and reports %v", p, *reports)
		}
	}()
	stream(get("/"), rowsOf(nil, 1, math.NaN()), c)
}

func TestStreamStopsWhenTheClientLeaves(t *testing.T) {
	for _, version := range []string{"1.1", "2"} {
		for _, pause := range []time.Duration{0, time.Millisecond} {
			c, reports := recording(quiet)
			ended := make(chan any)
			fetch := serve(t, version, func(w http.ResponseWriter, r *http.Request) {
				defer func() { ended <- recover() }()
				web.Stream(w, r, func(yield func(secretDevice, error) bool) {
					for yield(lamp, nil) {
						time.Sleep(pause)
					}
				}, c)
			})
			fetch(typeLines).Body.Close()
			if p := <-ended; p != nil || len(*reports) != 1 || (*reports)[0].Status != 499 {
				t.Errorf("HTTP/%s: got the panic %v, and reports %v", version, p, *reports)
			}
		}
	}
}

type panicking struct{ discard }

func (panicking) Flush() { panic("secret") }

func TestWritersPanicDoesNotEndTheProgram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, reports := recording(quiet)
		defer func() {
			if p := recover(); p != http.ErrAbortHandler || (*reports)[0].Status != 500 {
				t.Errorf("got the panic %v, and reports %v", p, *reports)
			}
		}()
		web.Stream(panicking{discard{}}, get("/"), func(yield func(int, error) bool) {
			for yield(1, nil) {
				time.Sleep(time.Second)
			}
		}, c)
	})
}
