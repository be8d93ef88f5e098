package briskgin

import (
	"bytes"
	"net/http"

	"github.com/gin-gonic/gin"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk"
)

// Render answers with v in codec's format, with its Content-Length, and with codec's Content-Type
// unless the handler has set one. If codec is a protobuf.Config, a message that protoc has generated
// goes to the official runtime.
//
// It encodes v into a pooled buffer before it sends the status. If that fails, it aborts with
// status 500 and adds the error to c.Errors. It then writes nothing, so middleware may add a body.
func Render(c *gin.Context, status int, codec brisk.Codec, v any) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer release(buffer)

	var body []byte
	var err error
	if message, ok := generated(codec, v); ok {
		body, err = proto.MarshalOptions{}.MarshalAppend(buffer.AvailableBuffer(), message)
	} else {
		body, err = codec.Append(buffer.AvailableBuffer(), v)
	}
	if err != nil {
		c.Status(http.StatusInternalServerError)
		c.Error(err).Type = gin.ErrorTypeRender
		c.Abort()
		return
	}
	*buffer = *bytes.NewBuffer(body) // which may have outgrown it
	c.Data(status, codec.ContentType(), body)
}
