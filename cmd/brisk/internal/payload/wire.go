package payload

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// Sizes are the bytes that brisk's encoders write from the inferred types.
type Sizes struct {
	JSON     int64 `json:"json"`
	Msgpack  int64 `json:"msgpack"`
	Protobuf int64 `json:"protobuf"`
}

func (s Sizes) plus(o Sizes) Sizes {
	return Sizes{s.JSON + o.JSON, s.Msgpack + o.Msgpack, s.Protobuf + o.Protobuf}
}

func (s Sizes) minus(o Sizes) Sizes { return s.plus(Sizes{-o.JSON, -o.Msgpack, -o.Protobuf}) }

// A slot is where Protobuf puts a value.
type slot struct {
	tag    int64 // its bytes; 0 in a packed list
	always bool  // even a zero is written
}

func (at slot) scalar(size int64, zero bool) int64 {
	if zero && !at.always {
		return 0
	}
	return at.tag + size
}

func (at slot) delimited(size int64) int64 { return at.scalar(varintSize(size)+size, size == 0) }

func varintSize[T int | int64 | uint64](v T) int64 { return int64(bits.Len64(uint64(v)|1)+6) / 7 }

// A sizer measures scalars.
type sizer struct {
	scratch []byte
	room    [msgpackwire.Room]byte // for one Put, which writes no more
}

func (z *sizer) start() unsafe.Pointer { return unsafe.Pointer(&z.room) }

// wrote returns the size of what a Put at z.start() wrote.
func (z *sizer) wrote(end unsafe.Pointer) int64 { return int64(mem.Distance(z.start(), end)) }

// withHeader returns the size of n bytes in MessagePack. first is as for PutLength.
func (z *sizer) withHeader(first byte, n int64) int64 {
	return z.wrote(msgpackwire.PutLength(z.start(), first, int(n))) + n
}

// text measures a string or a key.
func (z *sizer) text(c *cursor, at slot) Sizes {
	n := int64(len(c.Text))
	s := Sizes{JSON: n + 2, Msgpack: z.withHeader(msgpackwire.Str8, n), Protobuf: at.delimited(n)}
	if raw := c.reader.Raw(); len(raw) != len(c.Text)+2 || htmlGrowth(raw) > 0 {
		z.scratch = json.AppendString(z.scratch[:0], c.Text)
		s.JSON = int64(len(z.scratch))
	}
	return s
}

// htmlGrowth returns what Marshal's escapes for HTML add to JSON text.
func htmlGrowth(raw string) (n int64) {
	for i := range len(raw) {
		switch c := raw[i]; {
		case c == '<' || c == '>' || c == '&':
			n += int64(len(`\u003c`) - 1)
		case c == 0xe2 && (strings.HasPrefix(raw[i:], "\u2028") || strings.HasPrefix(raw[i:], "\u2029")):
			n += int64(len(`\u2028`) - len("\u2028"))
		}
	}
	return n
}

// scalar measures a value that is not null. It reports false if the type doesn't hold it.
func (z *sizer) scalar(c *cursor, kind typeKind, at slot) (_ Sizes, ok bool) {
	n := int64(len(c.Text))
	switch {
	case c.Kind == tokens.Bool:
		return Sizes{n, 1, at.scalar(1, c.Text == "false")}, kind == boolType
	case c.Kind == tokens.String && kind == stringType:
		return z.text(c, at), true
	case c.Kind == tokens.String && kind == timeType:
		t, err := time.Parse(time.RFC3339, c.Text)
		in := slot{tag: 1}
		body := in.scalar(varintSize(t.Unix()), t.Unix() == 0) + in.scalar(varintSize(t.Nanosecond()), t.Nanosecond() == 0)
		return Sizes{n + 2, z.msgpack(t), at.scalar(1+body, t.IsZero())}, err == nil
	case c.Kind != tokens.Number:
	case kind == intType, kind == uintType:
		digits, negative := strings.CutPrefix(c.Text, "-")
		magnitude, err := strconv.ParseUint(digits, 10, 64)
		size, end := varintSize(magnitude), msgpackwire.PutUint(z.start(), magnitude)
		if negative {
			size, end = varintSize(-1), msgpackwire.PutInt(z.start(), -int64(magnitude))
		}
		return Sizes{n, z.wrote(end), at.scalar(size, magnitude == 0)}, err == nil
	case kind == floatType:
		f, err := strconv.ParseFloat(c.Text, 64)
		return Sizes{z.float(f, -1), 9, at.scalar(8, math.Float64bits(f) == 0)}, err == nil
	case kind == numberType:
		return Sizes{n, z.msgpack(json.Number(c.Text)), at.delimited(n)}, true
	}
	return Sizes{}, false
}

// float returns the length of a finite f in JSON.
func (z *sizer) float(f float64, precision int) int64 {
	z.scratch, _ = json.AppendFloat(z.scratch[:0], f, precision, 64)
	return int64(len(z.scratch))
}

// msgpack returns the size of a time or a valid json.Number, for which encoding can't fail.
func (z *sizer) msgpack(v any) int64 {
	z.scratch, _ = msgpack.Append(z.scratch[:0], v)
	return int64(len(z.scratch))
}
