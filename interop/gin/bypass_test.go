package gin_test

import (
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type account struct {
	Name  string `json:"name" proto:"1"`
	Admin bool   `json:"-" proto:"2" msgpack:"admin"`
}

type openAccount account

func (openAccount) AllowAllFormats() {}

type tracedMessage struct {
	*wrapperspb.StringValue
	Trace string `proto:"2"`
}

func TestClientsCantSetHiddenFields(t *testing.T) {
	installAll(t)
	for b, body := range map[binding.BindingBody]string{binding.ProtoBuf: "\x10\x01", binding.MsgPack: "\x81\xa5admin\xc3"} {
		var hidden account
		if err := b.BindBody([]byte(body), &hidden); err == nil || hidden.Admin || !strings.Contains(err.Error(), "Admin") {
			t.Errorf("%s: got %+v, %v", b.Name(), hidden, err)
		}
		var open openAccount
		if err := b.BindBody([]byte(body), &open); err != nil || !open.Admin {
			t.Errorf("%s, once the type allows it: got %+v, %v", b.Name(), open, err)
		}
	}
	var forGin struct {
		Admin bool `json:"-" codec:"admin"`
	}
	if err := binding.MsgPack.BindBody([]byte("\x81\xa5admin\xc3"), &forGin); err == nil || forGin.Admin {
		t.Errorf("with Gin's library: got %+v, %v", forGin, err)
	}
	if err := binding.ProtoBuf.BindBody([]byte("\x12\x01a"), &tracedMessage{StringValue: wrapperspb.String("")}); err == nil {
		t.Error("a field beside a generated message is dropped")
	}
}

func TestRenderShowsNoMoreThanJSON(t *testing.T) {
	type place struct {
		Latitude float64 `json:"lat" proto:"1" brisk:"precision=1"`
	}
	for _, codec := range []brisk.Codec{msgpack.Config{}, protobuf.Config{}} {
		for v, want := range map[any]int{
			account{}: 500, place{}: 500, &tracedMessage{wrapperspb.String("a"), "b"}: 500, openAccount{}: 200,
		} {
			if w, err := call(func(c *gin.Context) { briskgin.Render(c, 200, codec, v) }, "", nil); w.Code != want {
				t.Errorf("%T as %s: got %d, %v", v, codec.ContentType(), w.Code, err)
			}
		}
	}
}

func TestProtobufKeepsFieldsWithNoNumber(t *testing.T) {
	type owner struct {
		Name string `json:"name" proto:"1"`
		Role string `json:"-" proto:"-"`
	}
	type request struct {
		owner
		Active bool   `json:"active" proto:"2"`
		Deputy *owner `json:"deputy" proto:"3"`
		Tenant string `json:"-" proto:"-" uri:"tenant"`
		user   int
	}
	got := request{owner{"old", "guest"}, true, &owner{"old", "clerk"}, "acme", 7}
	want := request{owner{"a", "guest"}, false, got.Deputy, "acme", 7}
	err := briskgin.Binding(protobuf.Config{}).BindBody([]byte("\n\x01a\x1a\x03\n\x01b"), &got)
	if err != nil || got != want || *got.Deputy != (owner{"b", "clerk"}) {
		t.Errorf("got %+v, %+v, %v", got, got.Deputy, err)
	}
}
