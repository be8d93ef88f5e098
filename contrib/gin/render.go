package briskgin

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/http/bypass"
)

var responses = sync.Pool{New: func() any { return new([]byte) }}

// Render answers with v in codec's format, with its Content-Length, and with codec's Content-Type
// unless the handler has set one. If codec is a protobuf.Config, a message that protoc has generated
// goes to the official runtime.
//
// It encodes v into a pooled buffer before it sends the status. If that fails, it aborts with
// status 500 and adds the error to c.Errors. It then writes nothing, so middleware may add a body.
// It fails too if the format would get around v's JSON form, as [Binding] describes.
func Render(c *gin.Context, status int, codec brisk.Codec, v any) {
	buffer := responses.Get().(*[]byte)
	defer responses.Put(buffer)

	body, err := appendBody(*buffer, codec, v)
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

func appendBody(dst []byte, codec brisk.Codec, v any) ([]byte, error) {
	message, err := generated(codec, v)
	if err != nil {
		return nil, err
	} else if message != nil {
		return proto.MarshalOptions{}.MarshalAppend(dst, message)
	}
	if err := bypass.For(codec).CheckValue(v); err != nil {
		return nil, err
	}
	return codec.Append(dst, v)
}
