package briskproto

import (
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/contrib/protobuf/proto"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/limit"
)

// Binary is the [brisk.Codec] of generated messages in the wire format.
// Its zero value has the defaults of package proto.
type Binary struct {
	MarshalOptions   proto.MarshalOptions
	UnmarshalOptions proto.UnmarshalOptions

	limits brisk.Limits
}

// ContentType returns "application/x-protobuf".
func (Binary) ContentType() string { return format.Protobuf.ContentType() }

// Serves reports whether t is a message, or a pointer to one. A struct that only embeds one is not.
func (Binary) Serves(t reflect.Type) bool { return isMessage(t) }

// WithLimits returns c with bounds on what it decodes. MaxDepth counts messages, and takes the
// place of RecursionLimit. MaxElements counts the elements of lists and the entries of maps.
func (c Binary) WithLimits(limits brisk.Limits) Binary {
	c.limits = limits
	return c
}

// Limits returns what WithLimits has set, to change some and keep the others.
func (c Binary) Limits() brisk.Limits { return c.limits }

// WithSortedKeys sets the option Deterministic. The caches call it, so that equal messages get one ETag.
func (c Binary) WithSortedKeys(on bool) Binary {
	c.MarshalOptions.Deterministic = on
	return c
}

// WithSeparateStrings sets the option SharedBlocks to the opposite of on. cache.Parsed calls it, so that
// an entry keeps alive only what it is charged for.
func (c Binary) WithSeparateStrings(on bool) Binary {
	c.UnmarshalOptions.SharedBlocks = !on
	return c
}

// Marshal returns the wire format of the message v.
func (c Binary) Marshal(v any) ([]byte, error) { return c.Append(nil, v) }

// Append appends the wire format of the message v to dst. On an error it returns dst unchanged.
func (c Binary) Append(dst []byte, v any) ([]byte, error) {
	return appendMessage(dst, v, c.MarshalOptions.MarshalAppend)
}

// Unmarshal decodes data into the message v. If v points to a nil pointer to a message, it makes one.
func (c Binary) Unmarshal(data []byte, v any) error {
	m, err := targetOf(v)
	if err != nil {
		return err
	}
	options := c.UnmarshalOptions
	options.RecursionLimit = limit.Or(min(c.limits.MaxDepth, maxDepth), options.RecursionLimit)
	if err := checkWire(data, m, options, c.limits); err != nil {
		return blameInput(err)
	}
	return blameInput(options.Unmarshal(data, m))
}
