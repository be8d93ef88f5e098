package gobcodec

import (
	"bytes"
	"encoding/gob"
	"errors"
	"hash/maphash"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
)

// A decoder is a gob.Decoder that is handed its frames.
type decoder struct {
	*gob.Decoder
	frames bytes.Reader
}

func newDecoder() *decoder {
	d := new(decoder)
	d.Decoder = gob.NewDecoder(&d.frames)
	return d
}

// decode reads frames that have been checked, of which the value's begins at offset.
func (d *decoder) decode(frames []byte, offset int64, v any) error {
	d.frames.Reset(frames)
	err := d.Decode(v)
	if d.frames.Reset(nil); err != nil {
		return &Error{offset, "the message doesn't fit the target", err}
	}
	return nil
}

// A known is a schema that has been read, with decoders that have read it and no other.
type known struct {
	schema   string
	types    map[typeID]definition
	decoders sync.Pool
}

// maxSchema is the size of the largest schema that is remembered.
const maxSchema = 16 << 10

// schemas has a fixed size, since input chooses its keys. A hash picks the row.
var (
	schemas    [64][4]atomic.Pointer[known]
	schemaSeed = maphash.MakeSeed()
)

// find returns what is in a place of row and fits, or nil.
func find[T any](row []atomic.Pointer[T], fits func(*T) bool) *T {
	for i := range row {
		if v := row[i].Load(); v == nil || fits(v) {
			return v
		}
	}
	return nil
}

// remember puts v in the first free place of row, or else in a random one.
func remember[T any](row []atomic.Pointer[T], v *T) {
	for i := range row {
		if row[i].CompareAndSwap(nil, v) {
			return
		}
	}
	row[rand.IntN(len(row))].Store(v)
}

// schemaOf returns the frames of definitions that a message starts with, without reading them.
func schemaOf(data []byte) []byte {
	c := cursor{data: data}
	for ; c.pos < len(data); c.pos = c.end {
		start := c.pos
		if c.nextFrame(); c.typeID() >= 0 {
			return data[:start]
		}
	}
	return data
}

// Unmarshal decodes a self-contained message.
func Unmarshal(data []byte, v any, limits brisk.Limits) error {
	if p := reflect.ValueOf(v); p.Kind() != reflect.Pointer || p.IsNil() {
		return errors.New("gobstream: the target must be a pointer that isn't nil")
	}
	c := checker{cursor: cursor{data: data, limits: limits}}
	if limits.MaxBytes > 0 && len(data) > limits.MaxBytes {
		c.exceed("MaxBytes", limits.MaxBytes)
		return c.err
	}
	schema := schemaOf(data)
	row := schemas[maphash.Bytes(schemaSeed, schema)%uint64(len(schemas))][:]
	k := find(row, func(k *known) bool { return k.schema == string(schema) })
	if k != nil {
		c.pos, c.types, c.shared = len(schema), k.types, true
	}
	id, _ := c.schema()
	c.whole(id)
	if c.pos < len(data) {
		c.fail("there is more after the message", nil)
	}
	if c.err != nil {
		return c.err
	}

	// A decoder keeps its last frame, and any definition that it meets.
	reusable := c.inline == 0 && len(schema) <= maxSchema && len(data)-len(schema) <= mem.SmallBuffer
	var d *decoder
	if k != nil && reusable {
		d, _ = k.decoders.Get().(*decoder)
	}
	if d != nil {
		data = data[len(schema):]
	} else {
		d = newDecoder()
	}
	if err := d.decode(data, int64(len(schema)), v); err != nil || !reusable {
		return err
	}
	if k == nil {
		k = &known{schema: string(schema), types: c.types}
		remember(row, k)
	}
	k.decoders.Put(d)
	return nil
}
