package msgpackenc

import (
	"math"
	"math/bits"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// overrun is how far past its limit putScalars may write: a key, then a token or a short string.
const overrun = keyBytes + wire.Room

func (o op) isScalar() bool { return o >= opBool && o <= opTime }

// putScalars writes the fields of the struct at p whose bits are set in present, counting from f.
// It stops at one that is no scalar, is long or goes past limit, and returns that with the bits that
// are left. It needs no encoder and makes almost no calls, so all its state stays in registers.
func putScalars(dst, limit, p unsafe.Pointer, f *field, present uint64) (unsafe.Pointer, *field, uint64) {
	for ; present != 0; f, present = f.after(1), present>>1 {
		if present&1 == 0 {
			absent := bits.TrailingZeros64(present) & 63
			f, present = f.after(absent), present>>absent
		}
		if uintptr(dst) >= uintptr(limit) {
			break
		}
		at, q := f.putKey(dst), unsafe.Add(p, f.offset)
		if f.op == opString {
			src, n := mem.StringData(*(*string)(q)), len(*(*string)(q))
			switch at = mem.Put(at, wire.FixStr|byte(n)); {
			case uint(n-4) <= 16-4:
				wire.CopyShort(at, src, n)
			case n > 16:
				if n > wire.MaxFixStr {
					if n > math.MaxUint8 || n >= mem.Distance(dst, limit) {
						return dst, f, present
					}
					mem.Store8(at, -1, wire.Str8)
					at = mem.Put(at, byte(n))
				}
				wire.CopyLong(at, src, n)
			case n > 0:
				wire.CopyTiny(at, src, n)
			}
			dst = unsafe.Add(at, n)
			continue
		}
		if f.op == opFloat64 { // these two are too common for the indirect jump of a switch
			dst = wire.PutFloat64(at, *(*uint64)(q))
			continue
		}
		if f.op == opInt64 {
			dst = wire.PutInt(at, *(*int64)(q))
			continue
		}
		switch f.op {
		case opBool:
			dst = wire.PutBool(at, *(*bool)(q))
		case opInt8:
			dst = wire.PutInt(at, int64(*(*int8)(q)))
		case opInt16:
			dst = wire.PutInt(at, int64(*(*int16)(q)))
		case opInt32:
			dst = wire.PutInt(at, int64(*(*int32)(q)))
		case opUint8:
			dst = wire.PutUint(at, uint64(*(*uint8)(q)))
		case opUint16:
			dst = wire.PutUint(at, uint64(*(*uint16)(q)))
		case opUint32:
			dst = wire.PutUint(at, uint64(*(*uint32)(q)))
		case opUint64:
			dst = wire.PutUint(at, *(*uint64)(q))
		case opFloat32:
			dst = wire.PutFloat32(at, *(*uint32)(q))
		case opTime:
			dst = wire.PutTime(at, (*time.Time)(q))
		default:
			return dst, f, present
		}
	}
	return dst, f, present
}
