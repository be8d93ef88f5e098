package briskgin

import (
	"errors"
	"net/http"
	"path"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/http/bypass"
	"github.com/brisk-go/brisk/internal/http/httpbody"
	"github.com/brisk-go/brisk/internal/setting"
)

// Binding returns a binding that reads the whole body, decodes it with codec, and validates the
// result with [binding.Validator]. Pass it to a method such as [gin.Context.ShouldBindWith], or
// assign it to [binding.MsgPack] or [binding.ProtoBuf].
//
// Unless codec sets limits of its own, a body may have 16 MiB, and one for a codec of brisk's may have
// 2,000,000 elements. A longer body is an [*http.MaxBytesError], which Gin answers with 413.
//
// A format other than JSON is an error for a type whose JSON form it would get around, as with a field
// tagged json:"-" that it would set, unless that type has the method AllowAllFormats().
//
// If codec is a [protobuf.Config], a message that protoc has generated goes to the official
// runtime and is not validated, as with Gin's own binding. Only the bound on bytes applies to it.
// The codecs of contrib/protobuf are faster for such messages, and read their JSON too.
// If codec is a [msgpack.Config], a type that is written for Gin's own MessagePack library, with
// codec tags or a method CodecDecodeSelf or CodecMissingField at any depth, goes to Gin's binding.
// Again, of codec's settings only the bound on bytes applies.
func Binding(codec brisk.Codec) binding.BindingBody {
	limits := setting.LimitsOf(codec)
	if limits.MaxBytes <= 0 {
		limits.MaxBytes = 16 << 20
	}
	if limits.MaxElements <= 0 {
		limits.MaxElements = 2_000_000
	}
	return &bodyBinding{setting.Limits(codec, limits), limits.MaxBytes}
}

// BindingFor returns the binding that [gin.Context.ShouldBind] would use, but it also knows the other
// names of two formats, such as application/vnd.msgpack and application/protobuf.
// Gin takes those for forms, and binds nothing.
func BindingFor(c *gin.Context) binding.Binding {
	contentType := c.ContentType()
	switch contentType {
	case "application/vnd.msgpack":
		contentType = "application/msgpack"
	case "application/protobuf", "application/vnd.google.protobuf", "application/x-google-protobuf":
		contentType = binding.MIMEPROTOBUF
	}
	return binding.Default(c.Request.Method, contentType)
}

type bodyBinding struct {
	codec    brisk.Codec
	maxBytes int
}

// Name returns the bare subtype, as Gin's own do: "json", "msgpack" or "protobuf".
func (b *bodyBinding) Name() string {
	return strings.TrimPrefix(strings.TrimPrefix(path.Base(b.codec.ContentType()), "vnd."), "x-")
}

func (b *bodyBinding) Bind(r *http.Request, v any) error {
	if r == nil || r.Body == nil {
		return errors.New("invalid request")
	}
	// Content-Length is no guide: middleware may have put a decompressor in the body's place.
	body, err := httpbody.Read(r.Body, b.maxBytes)
	if err != nil {
		return markTooLarge(err)
	}
	defer httpbody.Free(body)
	return b.BindBody(body, v)
}

// BindBody keeps no part of body.
func (b *bodyBinding) BindBody(body []byte, v any) error {
	if len(body) > b.maxBytes {
		return markTooLarge(httpbody.TooLong(b.maxBytes))
	}
	message, err := generated(b.codec, v)
	if err != nil {
		return err
	} else if message != nil {
		return proto.Unmarshal(body, message)
	}
	if _, ok := b.codec.(msgpack.Config); ok {
		if gins := ginMsgPackFor(v); gins != nil {
			if err := bypass.GinMessagePack.CheckTarget(v); err != nil {
				return err
			}
			return gins.BindBody(body, v)
		}
	}
	if err := bypass.For(b.codec).CheckTarget(v); err != nil {
		return err
	}
	if config, ok := b.codec.(protobuf.Config); ok {
		err = unmarshalNumbered(config, body, v)
	} else {
		err = b.codec.Unmarshal(body, v)
	}
	if err == nil {
		err = bypass.For(b.codec).CheckDecoded(v)
	}
	if err != nil || binding.Validator == nil {
		return err
	}
	return binding.Validator.ValidateStruct(v)
}

// markTooLarge adds the error that Gin answers with 413, if err is about the size of a body.
func markTooLarge(err error) error {
	if limit, ok := errors.AsType[*brisk.LimitError](err); ok && limit.Limit == "MaxBytes" {
		return &tooLargeError{err, int64(limit.Max)}
	}
	return err
}

type tooLargeError struct {
	error
	limit int64
}

func (e *tooLargeError) Unwrap() []error {
	return []error{e.error, &http.MaxBytesError{Limit: e.limit}}
}
