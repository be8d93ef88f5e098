package mem

import (
	"reflect"
	"sync"
)

// A Memo remembers a V for each type. Unlike a TypeCache it is small, and goes by a reflect.Type
// where no value is at hand, but a look-up costs more. The zero value is ready to use.
type Memo[V any] struct{ values sync.Map }

// Load returns the V of t, which build makes if there is none yet. build may call Load for other types.
// Of several that are built at once, every caller gets the same one.
func (m *Memo[V]) Load(t reflect.Type, build func(reflect.Type) V) V {
	v, ok := m.values.Load(t)
	if !ok {
		v, _ = m.values.LoadOrStore(t, build(t))
	}
	return v.(V)
}
