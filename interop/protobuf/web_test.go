package protobuf_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/contrib/protobuf"
	"github.com/brisk-go/brisk/interop/internal/webtest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
	"github.com/brisk-go/brisk/web"
)

const typeJSON, typeWire = "application/json", "application/x-protobuf"

var api = web.Config{}.WithCodecs(briskproto.JSON{}, briskproto.Binary{})

var official = map[string]struct {
	marshal   func(proto.Message) ([]byte, error)
	unmarshal func([]byte, proto.Message) error
}{typeJSON: {protojson.Marshal, protojson.Unmarshal}, typeWire: {proto.Marshal, proto.Unmarshal}}

func exchange(h http.HandlerFunc, contentType, accept, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodPost, "/?fields=name", strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Content-Type", contentType)
	r.Header.Set("Accept", accept)
	h(w, r)
	return w
}

func echo[T any](c web.Config) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if v, ok := web.Bind[T](w, r, c); ok {
			web.Respond(w, r, http.StatusOK, v, c)
		}
	}
}

func TestWebServesBothForms(t *testing.T) {
	for i, want := range webtest.Messages(t, 20) {
		for in, sender := range official {
			for out, receiver := range official {
				body, _ := sender.marshal(want)
				w, got := exchange(echo[*pb.All](api.WithFields(true)), in, out, string(body)), new(pb.All)
				if err := receiver.unmarshal(w.Body.Bytes(), got); err != nil || !proto.Equal(got, want) || w.Header().Get("Content-Type") != out {
					t.Errorf("message %d from %s to %s: status %d, %v", i, in, out, w.Code, err)
				}
			}
		}
	}
}

// A redacted has a method that no codec of messages would call.
type redacted struct{ pb.Tree }

func (r *redacted) ProtoReflect() protoreflect.Message { return r.Tree.ProtoReflect() }
func (*redacted) MarshalJSON() ([]byte, error)         { return []byte(`"hidden"`), nil }

func TestWebAnswers(t *testing.T) {
	quiet := api.WithReport(func(*http.Request, *web.Problem) {})
	respond := func(v any) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { web.Respond(w, r, http.StatusOK, v, quiet) }
	}
	tree, small := echo[*pb.Tree](api), echo[*pb.Tree](api.WithLimits(brisk.Limits{MaxElements: 2}))
	for name, test := range map[string]struct {
		handler           http.HandlerFunc
		contentType, body string
		status            int
		says              string
	}{
		"an unknown field":     {tree, typeJSON, `{"nam":1}`, 400, `unknown field \"nam\"`},
		"cut short":            {tree, typeWire, "\n\x04oak", 400, "invalid wire-format"},
		"bad UTF-8":            {tree, typeWire, "\n\x01\xff", 400, "UTF-8"},
		"another format":       {tree, "application/msgpack", "\x80", 415, typeWire},
		"a limit in JSON":      {small, typeJSON, `{"children":[{},{},{}]}`, 413, "MaxElements"},
		"a limit on the wire":  {small, typeWire, "\x1a\x00\x1a\x00\x1a\x00", 413, "MaxElements"},
		"the default limit":    {tree, typeWire, strings.Repeat("\x1a\x00", 8_000_000), 413, "MaxElements"},
		"a message by value":   {echo[pb.Tree](api), typeJSON, `{"name":"oak"}`, 200, `{"name":"oak"}`},
		"a well-known type":    {echo[*structpb.Struct](api), typeWire, "", 200, ""},
		"in an interface":      {respond(&pb.All{WrittenBy: "ada"}), typeJSON, "", 200, `{"writtenBy":"ada"}`},
		"into an interface":    {echo[proto.Message](quiet), typeJSON, "{}", 500, ""},
		"a plain value":        {echo[map[string]int](api), "application/msgpack", "\x81\xa1a\x01", 200, "\x81\xa1a\x01"},
		"inside a plain value": {respond([]*pb.Tree{{}}), typeJSON, "", 500, ""},
		"a method that hides":  {respond(new(redacted)), typeJSON, "", 200, `"hidden"`},
		"around that method":   {respond(new(redacted)), typeWire, "", 406, ""},
	} {
		w := exchange(test.handler, test.contentType, test.contentType, test.body)
		if w.Code != test.status || !strings.Contains(w.Body.String(), test.says) {
			t.Errorf("%s: got %d %.300q", name, w.Code, w.Body)
		}
	}
}

func TestCachedMessagesHaveSteadyTags(t *testing.T) {
	store, tree := cache.NewEncoded[int](cache.Options{}), &pb.Tree{Named: map[string]*pb.Tree{}}
	for _, name := range "abcdefghijklmnop" {
		tree.Named[string(name)] = new(pb.Tree)
	}
	for accept, receiver := range official {
		tags := map[string]bool{}
		for key := range 5 {
			w, got := exchange(func(w http.ResponseWriter, r *http.Request) {
				web.RespondCached(w, r, store, key, func(context.Context) (*pb.Tree, error) { return tree, nil }, api)
			}, accept, accept, ""), new(pb.Tree)
			if err := receiver.unmarshal(w.Body.Bytes(), got); err != nil || !proto.Equal(got, tree) {
				t.Errorf("%s: status %d, %v", accept, w.Code, err)
			}
			tags[w.Header().Get("ETag")] = true
		}
		if len(tags) != 1 || tags[""] {
			t.Errorf("%s: the tags are %v", accept, tags)
		}
	}
}

func TestParsedMessages(t *testing.T) {
	trees := cache.NewParsed[*pb.Tree](briskproto.Binary{}, cache.Options{})
	for range 3 {
		tree, err := trees.Get([]byte("\x12\x05\n\x03oak"))
		if err != nil || tree.GetNext().GetName() != "oak" {
			t.Fatalf("got %v, %v", tree, err)
		}
		tree.Next.Name = "changed by a caller"
	}
	if stats := trees.Stats(); stats.Bytes > 1<<10 {
		t.Errorf("one small message is charged %d bytes", stats.Bytes)
	}
}

func TestWebStreamsMessages(t *testing.T) {
	rows := func(yield func(proto.Message, error) bool) {
		_ = yield(&pb.All{WrittenBy: "a"}, nil) && yield(new(pb.All), nil)
	}
	for accept, want := range map[string]string{
		typeJSON:               `[{"writtenBy":"a"},{}]` + "\n",
		"application/x-ndjson": `{"writtenBy":"a"}` + "\n{}\n",
		typeWire:               "\x04\x82\x01\x01a\x00",
	} {
		w := exchange(func(w http.ResponseWriter, r *http.Request) { web.Stream(w, r, rows, api) }, "", accept, "")
		if w.Body.String() != want {
			t.Errorf("%s: got %d %q", accept, w.Code, w.Body)
		}
	}
}

func TestWebChecksTheTagsOfMessages(t *testing.T) {
	tree, tagging := &pb.Tree{Name: "oak"}, api.WithETags(true)
	for accept := range official {
		w := exchange(func(w http.ResponseWriter, r *http.Request) { web.Respond(w, r, http.StatusOK, tree, tagging) }, "", accept, "")
		put := &http.Request{URL: new(url.URL), Header: http.Header{"If-Match": {w.Header().Get("ETag")}}}
		if err := web.CheckIfMatch(put, tree, api); err != nil || web.CheckIfMatch(put, new(pb.Tree), api) == nil {
			t.Errorf("%s: the current message gives %v, or another passes", accept, err)
		}
	}
}
