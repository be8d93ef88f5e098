package protocodec

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// An integer converts between a Go integer and a Protobuf one of another size.
type integer struct {
	wire     op // what the field would be if the sizes agreed
	size     int
	signed   bool  // in Go
	signed32 bool  // in Protobuf, and of 32 bits
	min, max int64 // that both can hold
}

func integerOf(kind protoschema.Kind, t reflect.Type) integer {
	n := integer{wire: ops[kind], size: int(t.Size()), signed: schema.ClassOf(t) == schema.Int}
	n.signed32 = widthOf(kind) == 4 && (n.signed || kind == protoschema.Enum)
	bits := 8 * min(n.size, 4)
	if n.max = 1<<bits - 1; n.signed {
		n.min, n.max = -1<<(bits-1), n.max>>1
	}
	if kind == protoschema.Enum {
		n.max = min(n.max, math.MaxInt32)
	}
	return n
}

func (n *integer) load(p unsafe.Pointer) int64 {
	if n.signed {
		return mem.LoadSigned(p, n.size)
	}
	return int64(mem.LoadUnsigned(p, n.size))
}

// put writes v, or returns nil if it is out of range.
func (n *integer) put(dst unsafe.Pointer, v int64) unsafe.Pointer {
	if v < n.min || v > n.max {
		return nil
	}
	switch n.wire {
	case opFixed32:
		return put32(dst, uint32(v))
	case opFixed64:
		return put64(dst, uint64(v))
	case opSint32, opSint64:
		return putVarint(dst, zigzag(v))
	}
	return putVarint(dst, uint64(v))
}

// store converts the value of a record, and reports whether it fits.
func (n *integer) store(p unsafe.Pointer, value uint64) bool {
	v := int64(value)
	switch {
	case n.wire == opSint32:
		v = unzigzag(uint64(uint32(value)))
	case n.wire == opSint64:
		v = unzigzag(value)
	case n.signed32:
		v = int64(int32(value))
	case n.wire == opUint32:
		v = int64(uint32(value))
	}
	if v < n.min || v > n.max {
		return false
	}
	mem.StoreInteger(p, n.size, uint64(v))
	return true
}
