package gin_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"github.com/gin-gonic/gin/render"
	"github.com/go-playground/validator/v10"
	ugorji "github.com/ugorji/go/codec"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

type User struct {
	Name  string `json:"name" proto:"1" binding:"required"`
	Photo []byte `json:"photo" proto:"2"`
}

func createUser(c *gin.Context) {
	var user User
	if c.MustBindWith(&user, briskgin.BindingFor(c)) != nil {
		return // Gin has sent 400 or 413
	}
	briskgin.Render(c, http.StatusCreated, protobuf.Config{}, &user)
}

func installAll(t *testing.T) {
	install(t)
	briskgin.InstallBinary()
}

var codecs = map[string]brisk.Codec{
	"application/json":        json.Config{},
	"application/msgpack":     msgpack.Config{},
	"application/x-msgpack":   msgpack.Config{},
	"application/vnd.msgpack": msgpack.Config{},
	"application/x-protobuf":  protobuf.Config{},
	"application/protobuf":    protobuf.Config{},

	"application/vnd.google.protobuf": protobuf.Config{},
	"application/x-google-protobuf":   protobuf.Config{},
}

func encode(t *testing.T, codec brisk.Codec, v any) []byte {
	data, err := codec.Marshal(v)
	if err != nil {
		t.Error(err)
	}
	return data
}

// call returns handler's response to a POST, and the last of its errors.
func call(handler gin.HandlerFunc, contentType string, body io.Reader) (*httptest.ResponseRecorder, error) {
	w := httptest.NewRecorder()
	c, _ := gin.CreateTestContext(w)
	c.Request = httptest.NewRequest("POST", "/", body)
	c.Request.Header.Set("Content-Type", contentType)
	handler(c)
	c.Writer.WriteHeaderNow()
	if last := c.Errors.Last(); last != nil {
		return w, last.Err
	}
	return w, nil
}

func TestEveryFormatBindsAndValidates(t *testing.T) {
	installAll(t)
	for contentType, codec := range codecs {
		good := encode(t, codec, User{"Ada", []byte{0xff}})
		w, err := call(createUser, contentType+"; v=1", bytes.NewReader(good))
		if w.Code != 201 || w.Body.String() != "\n\x03Ada\x12\x01\xff" {
			t.Errorf("%s: got %d %q, %v", contentType, w.Code, w.Body, err)
		}
		w, err = call(createUser, contentType, bytes.NewReader(encode(t, codec, User{Photo: []byte{1}})))
		if _, ok := errors.AsType[validator.ValidationErrors](err); !ok || w.Code != 400 {
			t.Errorf("%s, with no name: got %d, %v", contentType, w.Code, err)
		}
		if w, err = call(createUser, contentType, bytes.NewReader(good[:len(good)-1])); w.Code != 400 {
			t.Errorf("%s, cut short: got %d, %v", contentType, w.Code, err)
		}
		if w, err = call(createUser, contentType, http.MaxBytesReader(nil, io.NopCloser(bytes.NewReader(good)), 5)); w.Code != 413 {
			t.Errorf("%s, past the handler's limit: got %d, %v", contentType, w.Code, err)
		}
		broken := io.MultiReader(bytes.NewReader(good[:5]), iotest.ErrReader(io.ErrClosedPipe))
		if w, err = call(createUser, contentType, broken); w.Code != 400 || err != io.ErrClosedPipe {
			t.Errorf("%s, from a failing reader: got %d, %v", contentType, w.Code, err)
		}
	}

	set(t, &binding.Validator, nil)
	if w, err := call(createUser, "application/protobuf", http.NoBody); w.Code != 201 {
		t.Errorf("with no validator: got %d, %v", w.Code, err)
	}
}

// endless is a body that never ends.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestDefaultBounds(t *testing.T) {
	installAll(t)
	for _, contentType := range []string{"application/msgpack", "application/protobuf"} {
		var body endless
		w, err := call(createUser, contentType, &body)
		if limit, ok := errors.AsType[*http.MaxBytesError](err); !ok || limit.Limit != 16<<20 || w.Code != 413 || body.read != 16<<20+1 {
			t.Errorf("%s: got %d, %v, after %d bytes", contentType, w.Code, err, body.read)
		}
	}
	var flags []bool
	err := binding.MsgPack.BindBody(encode(t, msgpack.Config{}, make([]bool, 2_000_001)), &flags)
	if limit, ok := errors.AsType[*brisk.LimitError](err); !ok || limit.Limit != "MaxElements" {
		t.Errorf("got %v, want the limit on elements", err)
	}
}

func TestOwnBounds(t *testing.T) {
	installAll(t)
	limits := brisk.Limits{MaxBytes: 1 << 20}
	briskgin.InstallJSON(json.Config{}.WithLimits(limits))
	binding.MsgPack = briskgin.Binding(msgpack.Config{}.WithLimits(limits))
	binding.ProtoBuf = briskgin.Binding(protobuf.Config{}.WithLimits(limits))

	for contentType, codec := range codecs {
		overhead := len(encode(t, codec, User{Name: strings.Repeat("a", 1<<19)})) - 1<<19
		for excess, want := range []int{201, 413} {
			body := encode(t, codec, User{Name: strings.Repeat("a", 1<<20-overhead+excess)})
			if w, err := call(createUser, contentType, bytes.NewReader(body)); w.Code != want {
				t.Errorf("%s, %d bytes: got %d, %v", contentType, len(body), w.Code, err)
			}
		}
	}
}

func TestBindingNames(t *testing.T) {
	for want, codec := range map[binding.Binding]brisk.Codec{binding.JSON: json.Config{}, binding.MsgPack: msgpack.Config{}, binding.ProtoBuf: protobuf.Config{}} {
		if got := briskgin.Binding(codec).Name(); got != want.Name() {
			t.Errorf("got %q, want %q", got, want.Name())
		}
	}
}

// A selfer decodes itself with Gin's MessagePack library.
type selfer struct{ N int }

func (s *selfer) CodecEncodeSelf(e *ugorji.Encoder) { e.MustEncode(s.N) }
func (s *selfer) CodecDecodeSelf(d *ugorji.Decoder) { d.MustDecode(&s.N) }

func (*selfer) AllowAllFormats() {}

// A keeper is given the members that it has no field for by Gin's MessagePack library.
type keeper struct{ Unknown []string }

func (k *keeper) CodecMissingFields() map[string]any { return nil }
func (k *keeper) CodecMissingField(name []byte, _ any) bool {
	k.Unknown = append(k.Unknown, string(name))
	return true
}

// What worked with Gin's own binary bindings gives the same response.
func TestExistingBinaryHandlers(t *testing.T) {
	type tagged struct {
		Name string `codec:"n" binding:"required"`
	}
	targets := map[string]func() any{
		"keeper":    func() any { return new([]keeper) },
		"selfer":    func() any { return new(selfer) },
		"generated": func() any { return wrapperspb.String("old") },
		"plain":     func() any { return new(User) },
		"tagged":    func() any { return new(map[string][]*tagged) },
	}
	serve := func(t *testing.T) string {
		router := gin.New()
		router.GET("/value/JSON/:name", func(c *gin.Context) { c.JSON(200, webtest.Value(c.Param("name"))) })
		router.POST("/:target", func(c *gin.Context) {
			if v := targets[c.Param("target")](); c.Bind(v) == nil {
				c.JSON(200, v)
			}
		})
		return webtest.Serve(t, router)
	}
	var requests []webtest.Request
	add := func(path, contentType string, bodies ...string) {
		for _, body := range bodies {
			requests = append(requests, webtest.Request{Path: path, ContentType: contentType, Body: body})
		}
	}
	add("/generated", binding.MIMEPROTOBUF, "\n\x03Ada", "", "\n\x03Ad", "\n\x01\xff", "\x10\x01")
	add("/plain", binding.MIMEMSGPACK, "\x82\xa4name\xa3Ada\xa5photo\xa1\xff", "\x82\xa4name\xa1A\xa1x\x01", "\x80", "\x81\xa4name", "", "\xc1")
	add("/keeper", binding.MIMEMSGPACK, "\x91\x81\xa1z\x02")
	add("/selfer", binding.MIMEMSGPACK, "\x07", "\xa1x")
	add("/tagged", binding.MIMEMSGPACK2, "\x81\xa1k\x91\x81\xa1n\xa3Ada", "\x81\xa1k")
	webtest.Compare(t, serve, func(t *testing.T) string { installAll(t); return serve(t) }, requests, 200, 400)
	webtest.Compare(t, serve, func(t *testing.T) string {
		install(t)
		binding.MsgPack = briskgin.Binding(msgpack.Config{}.WithLimits(brisk.Limits{MaxBytes: 1 << 20}))
		return serve(t)
	}, requests, 200, 400)
}

// These are the differences that docs/integrations.md lists.
func TestMsgPackDifferences(t *testing.T) {
	type target struct {
		Any  any             `json:"a"`
		Name string          `json:"j" msgpack:"m"`
		Time time.Time       `json:"t"`
		Byte []byte          `json:"b"`
		IP   net.IP          `json:"i"`
		Addr netip.Addr      `json:"d"`
		Pair [2]int          `json:"p"`
		Bool bool            `json:"o"`
		Raw  json.RawMessage `json:"r"`
	}
	fromGin := httptest.NewRecorder()
	if err := render.WriteMsgPack(fromGin, gin.H{"t": time.Unix(1e9, 0)}); err != nil {
		t.Fatal(err)
	}
	at := time.Unix(1e9, 0).UTC()
	theirs := binding.MsgPack
	installAll(t)
	for body, want := range map[string][2]*target{ // Gin's and brisk's, or nil for an error
		"\x81\xa1a\xa1x":                    {{Any: []byte("x")}, {Any: "x"}},
		"\x81\xa1a\x81\xa1k\xcc\xff":        {{Any: map[any]any{"k": uint64(255)}}, {Any: map[string]any{"k": int64(255)}}},
		"\x82\xa1j\xa1J\xa1m\xa1M":          {{Name: "J"}, {Name: "M"}},
		"\x81\xa1B\xc4\x01x":                {{}, {Byte: []byte("x")}},
		"\x81\xa1i\xa4\x01\x02\x03\x04":     {{IP: net.IP{1, 2, 3, 4}}, nil},
		"\x81\xa1i\xa71.2.3.4":              {{IP: net.IP("1.2.3.4")}, {IP: net.IPv4(1, 2, 3, 4)}},
		"\x81\xa1d\xa4\x01\x02\x03\x04":     {{Addr: netip.MustParseAddr("1.2.3.4")}, nil},
		"\x81\xa1p\x91\x01":                 {{Pair: [2]int{1}}, nil},
		"\x81\xa1o\x01":                     {{Bool: true}, nil},
		"\x81\xa1r\xa1x":                    {{Raw: json.RawMessage("x")}, nil},
		"\x80\x00":                          {{}, nil},
		fromGin.Body.String():               {{Time: at}, nil},
		"\x81\xa1t\xd6\xff\x3b\x9a\xca\x00": {{Time: at}, {Time: at}},
	} {
		for i, b := range []binding.BindingBody{theirs, binding.MsgPack} {
			got := new(target)
			if b.BindBody([]byte(body), got) != nil {
				got = nil
			}
			if !reflect.DeepEqual(got, want[i]) {
				t.Errorf("%q, %T: got %#v, want %#v", body, b, got, want[i])
			}
		}
	}

	if gins, brisks := theirs.BindBody([]byte{0xc0}, new(User)), binding.MsgPack.BindBody([]byte{0xc0}, new(User)); gins != nil || brisks == nil {
		t.Errorf("nil for a struct with a required field: Gin gives %v, and brisk %v", gins, brisks)
	}
}

func TestRender(t *testing.T) {
	for _, test := range []struct {
		codec  brisk.Codec
		status int
		value  any
		want   string
	}{
		{json.Config{}, 200, User{Name: "<"}, `{"name":"\u003c","photo":null}`},
		{msgpack.Config{}, 201, User{"A", []byte{1}}, "\x82\xa4name\xa1A\xa5photo\xc4\x01\x01"},
		{protobuf.Config{}, 200, &User{Name: "A"}, "\n\x01A"},
		{protobuf.Config{}, 200, wrapperspb.String("A"), "\n\x01A"},
		{protobuf.Config{}, 200, User{}, ""},
		{msgpack.Config{}, 204, User{}, ""},
	} {
		w, err := call(func(c *gin.Context) { briskgin.Render(c, test.status, test.codec, test.value) }, "", nil)
		if h := w.Header(); err != nil || w.Code != test.status || w.Body.String() != test.want ||
			h.Get("Content-Type") != test.codec.ContentType() || test.want != "" && h.Get("Content-Length") != strconv.Itoa(len(test.want)) {
			t.Errorf("%+v: got %d %v %q, %v", test, w.Code, h, w.Body, err)
		}
	}

	w, _ := call(func(c *gin.Context) {
		c.Header("Content-Type", binding.MIMEMSGPACK)
		briskgin.Render(c, 200, msgpack.Config{}, 1)
	}, "", nil)
	if got := w.Header().Get("Content-Type"); got != binding.MIMEMSGPACK {
		t.Errorf("the handler's Content-Type has become %s", got)
	}
}

func TestRenderFailsBeforeTheStatus(t *testing.T) {
	type unencodable struct {
		Name string   `proto:"1"`
		Next chan int `proto:"2"`
	}
	check := func(codec brisk.Codec, v any) {
		w, err := call(func(c *gin.Context) {
			briskgin.Render(c, 200, codec, v)
			if !c.IsAborted() || c.Writer.Written() {
				t.Errorf("%T: aborted: %t, written: %t", codec, c.IsAborted(), c.Writer.Written())
			}
		}, "", nil)
		if w.Code != 500 || w.Body.Len() > 0 || len(w.Header()) > 0 || err == nil {
			t.Errorf("%T: got %d %v %q, %v", codec, w.Code, w.Header(), w.Body, err)
		}
	}
	for _, codec := range codecs {
		check(codec, unencodable{Name: "Ada"})
	}
	check(protobuf.Config{}, wrapperspb.String("\xff"))
}

func TestRequestsShareNoBytes(t *testing.T) {
	installAll(t)
	var group sync.WaitGroup
	for contentType, codec := range codecs {
		group.Go(func() {
			for i := range 50 {
				user := User{contentType, bytes.Repeat([]byte(contentType), i*i%47*100)}
				w, err := call(createUser, contentType, iotest.HalfReader(bytes.NewReader(encode(t, codec, user))))
				if !bytes.Equal(w.Body.Bytes(), encode(t, protobuf.Config{}, user)) {
					t.Errorf("%s, request %d: got %d %.80q, %v", contentType, i, w.Code, w.Body, err)
				}
			}
		})
	}
	group.Wait()
}
