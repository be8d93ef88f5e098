package web_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/web"
)

const (
	typeEvents    = "text/event-stream"
	typeDelimited = typeProtobuf + "; delimited=true"
	heartbeat     = ":\n\n"
)

var allStreamTypes = []string{typeJSON, typeLines, typeCSV, typeEvents, typeMsgpack, typeDelimited}

type secretNotice struct {
	Text     string `json:"text"`
	id, name string
}

func (e secretNotice) EventID() string    { return e.id }
func (e *secretNotice) EventName() string { return e.name }

// A secretRaw writes its text unchecked.
type secretRaw struct{ text string }

func (r secretRaw) AppendBriskJSON(dst []byte) ([]byte, error) { return append(dst, r.text...), nil }

func TestEvents(t *testing.T) {
	r := get("/?pretty", "Accept: "+typeEvents)
	events := []*secretNotice{{"a\n\nevent: b\rdata: c", "1", "made"}, {"", "", " x"}, {}}
	const want = heartbeat + "id: 1\nevent: made\n" + `data: {"text":"a\n\nevent: b\rdata: c"}` + "\n\n" +
		"event:  x\n" + `data: {"text":""}` + "\n\n" + `data: {"text":""}` + "\n\n"
	w := stream(r, rowsOf(nil, events...), quiet.WithPretty(true))
	wantBody(t, w, typeEvents, want)
	wantHeader(t, w, "Cache-Control", "no-cache")
	wantBody(t, stream(r, rowsOf(nil, *events[0], *events[1], *events[2]), quiet), typeEvents, want)
	wantBody(t, stream(r, rowsOf[any](nil, events[0], events[1], events[2]), quiet), typeEvents, want)
	wantBody(t, stream(r, rowsOf[*secretNotice](nil, nil), quiet), typeEvents, heartbeat+"data: null\n\n")
	wantBody(t, stream(r, rowsOf[secretShape](nil, secretSquare{1}), quiet), typeEvents, heartbeat+`data: {"kind":"square","Side":1}`+"\n\n")
	wantBody(t, stream(get("/?fields=id", "Accept: "+typeEvents), rowsOf(nil, lamp), quiet.WithFields(true)), typeEvents, heartbeat+"data: {\"id\":1}\n\n")
	wantBody(t, stream(request("HEAD", "/", nil, "Accept: "+typeEvents), rowsOf[int](errSource), quiet), typeEvents, "")
}

func TestTextCannotStartAnEvent(t *testing.T) {
	r := get("/", "Accept: "+typeEvents)
	for _, bad := range []string{"1\n\ndata: forged", "1\rdata: forged", "1\x00", "\xff"} {
		for _, event := range []secretNotice{{id: bad}, {name: bad}} {
			w := httptest.NewRecorder()
			wantAbort(t, func() { web.Stream(w, r, rowsOf(nil, event), quiet) })
			wantBody(t, w, typeEvents, heartbeat+": the response is incomplete")
		}
	}
	const spread = "[\n\n1,\r\r2]"
	for _, w := range []*httptest.ResponseRecorder{
		stream(r, rowsOf(nil, secretRaw{spread}), quiet), stream(r, rowsOf(nil, json.RawMessage(spread)), quiet),
	} {
		if got := strings.ReplaceAll(w.Body.String(), " ", ""); got != heartbeat+"data:[1,2]\n\n" {
			t.Errorf("got %q", w.Body)
		}
	}
}

func TestBinaryStreams(t *testing.T) {
	devices := []secretDevice{lamp, {}, {3, strings.Repeat("x", 70_000)}}
	var packed, delimited strings.Builder
	if err := msgpack.WriteValues(&packed, slices.Values(devices), msgpack.Config{}); err != nil {
		t.Fatal(err)
	}
	if err := protobuf.WriteValues(&delimited, slices.Values(devices), protobuf.Config{}); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{typeMsgpack, typeMsgpack, packed.String()}, {"application/x-msgpack", "application/x-msgpack", packed.String()},
		{typeProtobuf, typeDelimited, delimited.String()}, {"application/protobuf;delimited=true", "application/protobuf; delimited=true", delimited.String()},
	} {
		r := get("/", "Accept: "+c[0])
		wantBody(t, stream(r, rowsOf(nil, devices...), quiet), c[1], c[2])
		wantBody(t, stream(r, rowsOf(nil, &devices[0], &devices[1], &devices[2]), quiet), c[1], c[2])
		wantProblem(t, stream(r, rowsOf[secretDevice](errSource), quiet), 500)
	}
	wantBody(t, stream(get("/?fields=id", "Accept: "+typeProtobuf), rowsOf(nil, lamp), quiet.WithFields(true)), typeDelimited, "\x02\x08\x01")
}

func TestCutOffBinaryStreamsDoNotParse(t *testing.T) {
	for contentType, decoderOf := range map[string]func(io.Reader) func(any) error{
		typeMsgpack:  func(r io.Reader) func(any) error { return msgpack.NewDecoder(r).Decode },
		typeProtobuf: func(r io.Reader) func(any) error { return protobuf.NewDecoder(r).Decode },
	} {
		w := httptest.NewRecorder()
		wantAbort(t, func() { web.Stream(w, get("/", "Accept: "+contentType), rowsOf(errSource, lamp), quiet) })
		decode := decoderOf(w.Body)
		if first, second := decode(new(secretDevice)), decode(new(secretDevice)); first != nil || second == nil || second == io.EOF {
			t.Errorf("%s: got %v, then %v", contentType, first, second)
		}
	}
}

func TestBinaryStreamsDoNotGetAroundJSON(t *testing.T) {
	r := get("/", "Accept: "+typeMsgpack)
	wantProblem(t, stream(r, rowsOf(nil, secretAccount{}), quiet), 406)
	w := httptest.NewRecorder()
	wantAbort(t, func() { web.Stream(w, r, rowsOf[any](nil, 1, secretAccount{Password: "secret"}), quiet) })
	if leak.Match(w.Body.Bytes()) {
		t.Errorf("got %q", w.Body)
	}
}

func TestNotAcceptableRecommendsWhatWorks(t *testing.T) {
	untagged := []secretUntagged{{1}}
	for want, answer := range map[string]func(*http.Request) *httptest.ResponseRecorder{
		"json vnd.msgpack x-protobuf": func(r *http.Request) *httptest.ResponseRecorder { return respond(r, lamp, quiet) },
		"json vnd.msgpack":            newResource(untagged).serve,
		"json":                        func(r *http.Request) *httptest.ResponseRecorder { return respond[any](r, secretAccount{}, quiet) },
		"json x-ndjson csv event-stream vnd.msgpack": func(r *http.Request) *httptest.ResponseRecorder {
			return stream(r, rowsOf(nil, untagged...), quiet)
		},
		"json x-ndjson event-stream vnd.msgpack": func(r *http.Request) *httptest.ResponseRecorder {
			return stream(r, rowsOf[any](nil, 1), quiet)
		},
		"json x-ndjson event-stream": func(r *http.Request) *httptest.ResponseRecorder {
			return stream(r, rowsOf(nil, page), quiet.WithCodecs(json.Config{}))
		},
	} {
		_, list, _ := strings.Cut(wantProblem(t, answer(get("/", "Accept: text/html")), 406).Detail, "try ")
		if got := strings.NewReplacer("application/", "", "text/", "", ",", "").Replace(list); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
		for name := range strings.SplitSeq(list, ", ") {
			if w := answer(get("/", "Accept: "+name)); w.Code != 200 {
				t.Errorf("%s is recommended, and gets %d", name, w.Code)
			}
		}
	}
}

func TestHeartbeat(t *testing.T) {
	for _, c := range []struct {
		config      web.Config
		contentType string
		atOnce      string
		inAMinute   string
	}{
		{quiet, typeEvents, heartbeat, strings.Repeat(heartbeat, 5)},
		{quiet.WithHeartbeat(time.Minute), typeEvents, heartbeat, heartbeat + heartbeat},
		{quiet.WithHeartbeat(0), typeEvents, heartbeat, heartbeat},
		{quiet.WithHeartbeat(time.Minute), typeJSON, "\n", "\n\n"},
		{quiet.WithHeartbeat(time.Minute), typeLines, "", ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := &flushed{discard: discard{}, seen: make(chan string, 10)}
			web.Stream(w, get("/", "Accept: "+c.contentType), func(func(int, error) bool) {
				if len(w.seen) != 1 {
					t.Fatalf("%s: the headers have not been flushed", c.contentType)
				}
				first := <-w.seen
				last := first
				for time.Sleep(time.Minute + time.Second); len(w.seen) > 0; {
					last = <-w.seen
				}
				if first != c.atOnce || last != c.inAMinute {
					t.Errorf("%s: got %q, and then %q", c.contentType, first, last)
				}
			}, c.config)
			if time.Sleep(time.Hour); len(w.seen) > 0 {
				t.Errorf("%s: the writer was used after the handler", c.contentType)
			}
		})
	}
}

func TestFeedOutlivesTheWriteTimeout(t *testing.T) {
	for _, version := range []string{"1.1", "2"} {
		synctest.Test(t, func(t *testing.T) {
			ended := make(chan bool)
			client := serveInMemory(t, version, &http.Server{WriteTimeout: time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				defer close(ended)
				web.Stream(w, r, func(yield func(string, error) bool) {
					time.Sleep(50 * time.Second)
					yield("first", nil)
					<-r.Context().Done()
				}, quiet)
			})})
			r, _ := http.NewRequest("GET", "http://test/", nil)
			r.Header.Set("Accept", typeEvents)
			response, err := client.RoundTrip(r)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			if got, err := bufio.NewReader(response.Body).ReadString('t'); got != strings.Repeat(heartbeat, 4)+"dat" {
				t.Errorf("HTTP/%s: got %q, %v", version, got, err)
			}
			if version != "2" { // whose client reads on by itself
				<-ended // since the client takes no more heartbeats
			}
		})
	}
}

// serveInMemory returns a client of server that needs no socket, and so works under synctest.
func serveInMemory(t *testing.T, version string, server *http.Server) *http.Transport {
	server.Protocols = new(http.Protocols)
	server.Protocols.SetHTTP1(version != "2")
	server.Protocols.SetUnencryptedHTTP2(version == "2")
	listener := make(pipeListener)
	go func() { _ = server.Serve(listener) }()
	client := &http.Transport{Protocols: server.Protocols, DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		listener <- far
		return near, nil
	}}
	t.Cleanup(func() { server.Close(); time.Sleep(time.Minute) })
	return client
}

type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l pipeListener) Close() error   { close(l); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
