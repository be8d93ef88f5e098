package briskproto

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/protobuf/protojson"
	"github.com/brisk-go/brisk/internal/base/format"
)

// JSON is the [brisk.Codec] of generated messages in Protobuf's JSON mapping.
// Its zero value has the defaults of package protojson, and so rejects unknown fields.
type JSON struct {
	MarshalOptions   protojson.MarshalOptions
	UnmarshalOptions protojson.UnmarshalOptions

	limits brisk.Limits
}

// ContentType returns "application/json".
func (JSON) ContentType() string { return format.JSON.ContentType() }

// Serves reports whether t is a message, or a pointer to one. A struct that only embeds one is not.
func (JSON) Serves(t reflect.Type) bool { return isMessage(t) }

// WithLimits returns c with bounds on what it decodes, which count as they do for any JSON.
func (c JSON) WithLimits(limits brisk.Limits) JSON {
	c.limits = limits
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c JSON) Limits() brisk.Limits { return c.limits }

// Marshal returns the JSON of the message v.
func (c JSON) Marshal(v any) ([]byte, error) { return c.Append(nil, v) }

// Append appends the JSON of the message v to dst. On an error it returns dst unchanged.
func (c JSON) Append(dst []byte, v any) ([]byte, error) {
	return appendMessage(dst, v, c.MarshalOptions.MarshalAppend)
}

// Unmarshal decodes data into the message v. If v points to a nil pointer to a message, it makes one.
func (c JSON) Unmarshal(data []byte, v any) error {
	m, err := targetOf(v)
	if err != nil {
		return err
	}
	if err := checkText(data, c.limits); err != nil {
		return blameInput(err)
	}
	return blameInput(c.UnmarshalOptions.Unmarshal(data, m))
}
