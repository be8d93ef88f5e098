package gin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/contrib/protobuf"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

func TestGeneratedMessagesInBothForms(t *testing.T) {
	plant := func(c *gin.Context) {
		var codec brisk.Codec = briskproto.JSON{}
		if c.ContentType() == binding.MIMEPROTOBUF {
			codec = briskproto.Binary{}
		}
		tree := new(pb.Tree)
		if c.MustBindWith(tree, briskgin.Binding(codec)) == nil {
			briskgin.Render(c, http.StatusCreated, codec, tree)
		}
	}
	for _, test := range []struct {
		contentType, body string
		status            int
	}{
		{binding.MIMEJSON, `{"name":"oak","children":[{}]}`, 201},
		{binding.MIMEJSON, `{"name":1}`, 400},
		{binding.MIMEJSON, `{"children":[` + strings.Repeat("{},", 2_000_000) + `{}]}`, 400},
		{binding.MIMEPROTOBUF, "\n\x03oak\x1a\x00", 201},
		{binding.MIMEPROTOBUF, "\n\x04oak", 400},
		{binding.MIMEPROTOBUF, strings.Repeat("\x1a\x00", 2_000_001), 400},
	} {
		w, err := call(plant, test.contentType, strings.NewReader(test.body))
		if w.Code != test.status || err == nil && (w.Body.String() != test.body || w.Header().Get("Content-Type") != test.contentType) {
			t.Errorf("%.40q: got %d %.40q, %v", test.body, w.Code, w.Body, err)
		}
	}
}
