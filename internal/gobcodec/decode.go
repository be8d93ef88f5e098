package gobcodec

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"errors"
	"hash/maphash"
	"io"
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
	schema := schemaOf(data)
	row := schemas[maphash.Bytes(schemaSeed, schema)%uint64(len(schemas))][:]
	k := find(row, func(k *known) bool { return k.schema == string(schema) })
	c := checker{cursor: cursor{data: data, limits: limits}}
	if limits.MaxBytes > 0 && len(data) > limits.MaxBytes {
		c.exceed("MaxBytes", limits.MaxBytes)
	} else if k != nil {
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

// A Reader decodes the messages of one stream.
type Reader struct {
	checker
	decoder *decoder
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader, limits brisk.Limits) *Reader {
	return &Reader{checker{cursor: cursor{r: bufio.NewReader(r), limits: limits}}, newDecoder()}
}

// Ended reports whether Read has nothing more to give but its last error.
func (r *Reader) Ended() bool { return r.err != nil }

// Read decodes the next message into what v points to.
func (r *Reader) Read(v any) error {
	if r.err != nil {
		return r.err
	}
	r.base += int64(len(r.data))
	if mem.Oversized(cap(r.data), len(r.data)) {
		r.data = nil
	}
	r.data, r.pos, r.inline, r.items = r.data[:0], 0, 0, 0
	id, schema := r.schema()
	if e, ok := r.err.(*Error); ok && e.Err == io.ErrUnexpectedEOF && schema == len(r.data) {
		r.err = io.EOF // a schema that is sent ahead may be all there is
	}
	r.whole(id)
	if r.endFrame(); r.err != nil {
		return r.err
	}
	err := r.decoder.decode(r.data, r.base+int64(schema), v)
	if err != nil {
		// The decoder may have stopped short of a definition, or kept half a plan that it would panic on.
		r.decoder = newDecoder()
		_ = r.decoder.decode(r.definitions, 0, nil) // it fails for want of a value, having read them
	}
	return err
}
