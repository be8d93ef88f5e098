package brisk

import (
	"errors"
	"hash/maphash"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Mask selects some fields of a struct type for encoding. It is safe for concurrent use.
type Mask struct {
	typ    reflect.Type
	fields string
	root   *schema.Mask
}

// NewMask compiles a list of fields such as "id,name,owner.email" against the struct type T.
//
// The names are those that the fields have in JSON, whichever format the mask is used with. A dot
// goes into a field's struct, through any pointers, slices, arrays, map values and Optionals
// around it. The list "*" selects everything. A name that T lacks is an error, whose text is
// safe to show to a client. The list may have 64 KiB, and a path 100 names.
//
// The masks of up to 256 recent lists of at most 1 KiB are kept, so it is cheap to call
// NewMask for each request, and no client can make it hold more.
func NewMask[T any](fields string) (*Mask, error) { return newMask(reflect.TypeFor[T](), fields) }

const maxCachedFields = 1 << 10

// recentMasks is direct-mapped, with a seed that clients don't know.
var (
	recentMasks [256]atomic.Pointer[Mask]
	maskSeed    = maphash.MakeSeed()
)

func newMask(t reflect.Type, fields string) (*Mask, error) {
	hash := maphash.String(maskSeed, fields) ^ maphash.Comparable(maskSeed, t)
	slot := &recentMasks[hash%uint64(len(recentMasks))]
	if m := slot.Load(); m != nil && m.typ == t && m.fields == fields {
		return m, nil
	}
	root, err := schema.ParseMask(t, fields)
	if err != nil {
		return nil, err
	}
	m := &Mask{t, strings.Clone(fields), root} // fields may be part of a large request
	if len(fields) <= maxCachedFields {
		slot.Store(m)
	}
	return m, nil
}

// Apply returns a value that brisk's formats encode as v with only the selected fields.
// v is the mask's struct, or pointers, slices, arrays or maps of it; anything else fails to
// encode. So does any value but nil with a nil Mask, which a failed NewMask returns.
func (m *Mask) Apply(v any) Masked {
	if m == nil || m.typ == nil {
		return Masked{schema.Masked{Mask: new(schema.Mask), Value: v}}
	}
	return Masked{schema.Masked{Mask: m.root, Value: v}}
}

// A Masked is a value with a [Mask], to encode by itself or as part of a larger one.
// The zero Masked is encoded as nil is.
type Masked struct{ masked schema.Masked }

// MarshalJSON fails, so that another library can't pass over the mask unnoticed.
// brisk doesn't call it.
func (Masked) MarshalJSON() ([]byte, error) {
	return nil, errors.New("brisk: only brisk's encoders can apply a field mask")
}
