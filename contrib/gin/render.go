package briskgin

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk"
)

var responses = sync.Pool{New: func() any { return new([]byte) }}

// Render answers with v in codec's format, with its Content-Length, and with codec's Content-Type
// unless the handler has set one. If codec is a protobuf.Config, a message that protoc has generated
// goes to the official runtime.
//
// It encodes v into a pooled buffer before it sends the status. If that fails, it aborts with
// status 500 and adds the error to c.Errors. It then writes nothing, so middleware may add a body.
func Render(c *gin.Context, status int, codec brisk.Codec, v any) {
	buffer := responses.Get().(*[]byte)
	defer responses.Put(buffer)

	var body []byte
	var err error
	if message, ok := generated(codec, v); ok {
		body, err = proto.MarshalOptions{}.MarshalAppend(*buffer, message)
	} else {
		body, err = codec.Append(*buffer, v)
	}
	if err != nil {
		c.Status(http.StatusInternalServerError)
		c.Error(err).Type = gin.ErrorTypeRender
		c.Abort()
		return
	}
	// A slow client must not hold a giant's buffer, nor small bodies keep it in the pool for ever.
	if cap(body) > max(64<<10, 8*len(body)) {
		body = bytes.Clone(body)
	}
	*buffer = body[:0]
	c.Data(status, codec.ContentType(), body)
}
