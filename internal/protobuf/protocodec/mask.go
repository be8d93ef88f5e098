package protocodec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// These are the keys of this package in Mask.Plans.
type (
	rootKey struct{ *root }
	heldKey struct {
		field *protoschema.Field
		typ   reflect.Type
	}
)

// maskedPlan returns the plan of r's struct with only the fields that mask selects.
func maskedPlan(r *root, mask *schema.Mask) (*message, error) {
	if m, ok := mask.Plans.Load(rootKey{r}); ok {
		return m.(*message), nil
	}
	if err := mask.Check(r.typ); err != nil {
		return nil, err
	}
	m, err := r.message.masked(mask)
	if err == nil {
		mask.Plans.Store(rootKey{r}, m)
	}
	return m, err
}

// masked returns a plan for encoding only. What is wholly selected keeps its ordinary plan.
func (m *message) masked(mask *schema.Mask) (*message, error) {
	selected := func(f *field) bool {
		_, ok := mask.Select(f.source.Index)
		return ok
	}
	part := new(message)
	for _, f := range m.steps {
		switch {
		case f.op == opCheckOneof:
			f.members = slices.DeleteFunc(slices.Clone(f.members), func(f field) bool { return !selected(&f) })
		case f.op == opUnknown || !selected(&f):
			continue
		default:
			inner, _ := mask.Select(f.source.Index)
			if err := f.narrow(inner); err != nil {
				return nil, err
			}
		}
		part.steps = append(part.steps, f)
	}
	return part, nil
}

// narrow applies mask to the struct that f leads to. f must be a copy, and gets copies of what it wraps.
func (f *field) narrow(mask *schema.Mask) (err error) {
	switch {
	case mask == nil:
	case f.inner != nil:
		f.inner = new(*f.inner)
		err = f.inner.narrow(mask)
	case f.op == opMessage && f.typ.Type == mask.Type:
		f.message, err = f.message.masked(mask)
	default:
		err = fmt.Errorf("a field mask for %v can't be applied to %s", mask.Type, f.source.GoName)
	}
	return err
}

var errMaskedTwice = errors.New("a brisk.Masked can't hold another directly")

// maskedRoot writes the fields of the struct that a Masked holds.
func (e *encoder) maskedRoot(dst unsafe.Pointer, v *schema.Masked) unsafe.Pointer {
	if v.Value != nil {
		if r := rootOf(v.Value); r.message == nil && r.err == nil {
			return e.fail(errMaskedTwice)
		}
	}
	return e.root(dst, v.Value, v.Mask)
}

// maskedField writes what a Masked holds as if f had that type. As an element, it must be one message.
func (e *encoder) maskedField(dst unsafe.Pointer, v *schema.Masked, f *field) unsafe.Pointer {
	if f.always {
		mark := e.written(dst)
		if dst = e.maskedRoot(dst, v); dst == nil {
			return nil
		}
		return f.putTag(e.putLength(dst, mark))
	}
	if v.Value == nil {
		return dst
	}
	plan, err := f.holding(reflect.TypeOf(v.Value), v.Mask)
	if err != nil {
		return e.fail(err)
	}
	p := mem.Unbox(v.Value).Data
	if plan.inWord {
		p = e.inCell(p)
	}
	return e.steps(dst, p, plan.alone())
}

// A held is the plan of a Masked field for one type of value and one mask.
type held struct {
	field
	inWord bool
}

func (f *field) holding(t reflect.Type, mask *schema.Mask) (*held, error) {
	cache, key := f.held, heldKey{f.source, t}
	if mask != nil {
		cache = &mask.Plans
	}
	if plan, ok := cache.Load(key); ok {
		return plan.(*held), nil
	}
	if mask != nil {
		if err := mask.Check(t); err != nil {
			return nil, err
		}
	}
	if schema.IsMasked(schema.Indirect(t)) {
		return nil, errMaskedTwice
	}
	source, err := new(protoschema.Resolver).Holding(*f.source, protoschema.Reflected{Type: t})
	if err != nil {
		return nil, err
	}
	plans.Lock()
	plan := &held{*newField(source, 0), mem.PointerShaped(t)}
	plans.Unlock()
	if err := plan.narrow(mask); err != nil {
		return nil, err
	}
	cache.Store(key, plan)
	return plan, nil
}
