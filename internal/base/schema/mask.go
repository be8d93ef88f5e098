package schema

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// A Mask selects fields of a struct. It goes by their Go indices, and so serves every format.
// A nil Mask selects all.
type Mask struct {
	Type   reflect.Type
	fields map[int]*Mask
	// Plans holds what engines compile for the mask, under keys of their own types.
	// Masks come from clients, so an engine must keep nothing about one anywhere else.
	Plans sync.Map
}

// Masked is the layout of a brisk.Masked.
type Masked struct {
	Mask  *Mask
	Value any
}

// IsMasked reports whether t is brisk.Masked.
func IsMasked(t reflect.Type) bool { return Wraps(t, reflect.TypeFor[Masked]()) }

// Select reports whether the field with the given index sequence is selected, and returns
// the mask for the struct at its Core.
func (m *Mask) Select(index []int) (inner *Mask, ok bool) {
	for _, i := range index {
		if m == nil {
			break
		}
		if m, ok = m.fields[i]; !ok {
			return nil, false
		}
	}
	return m, true
}

// Check returns an error unless m can be applied to a value of type t.
func (m *Mask) Check(t reflect.Type) error {
	if m.Type == nil {
		return errors.New("brisk: the field mask is nil, or not from NewMask")
	} else if Core(t) != m.Type {
		return fmt.Errorf("brisk: a field mask for %v can't be applied to %v", m.Type, t)
	}
	return nil
}

const (
	maxMaskBytes = 64 << 10
	maxMaskDepth = 100
)

// ParseMask compiles a list of paths of JSON names.
func ParseMask(t reflect.Type, list string) (*Mask, error) {
	p := maskParser{}
	root := newMask(Core(t))
	switch {
	case strings.TrimSpace(list) == "*":
		return nil, nil
	case len(p.fieldsOf(root.Type)) == 0:
		return nil, errors.New("brisk: field mask: the value has no fields to select")
	case len(list) > maxMaskBytes:
		return nil, fmt.Errorf("brisk: field mask: longer than %d bytes", maxMaskBytes)
	}
	for path := range strings.SplitSeq(list, ",") {
		if err := p.add(root, strings.TrimSpace(path)); err != nil {
			return nil, fmt.Errorf("brisk: field mask: %w", err)
		}
	}
	return root, nil
}

func newMask(t reflect.Type) *Mask { return &Mask{Type: t, fields: map[int]*Mask{}} }

// A maskParser resolves each struct once.
type maskParser map[reflect.Type][]Field

// fieldsOf returns the fields of t that can be selected.
func (p maskParser) fieldsOf(t reflect.Type) []Field {
	fields, ok := p[t]
	if !ok && t.Kind() == reflect.Struct && !EncodesItself(t) {
		rules := JSON
		rules.Unions = false // a mask may be made before init has registered them
		fields = Resolve(t, rules).Fields
		p[t] = fields
	}
	return fields
}

func (p maskParser) add(m *Mask, path string) error {
	if path == "" {
		return errors.New("a name is empty")
	}
	t, rest := m.Type, path
	for range maxMaskDepth {
		f := leadingField(p.fieldsOf(t), rest)
		if f == nil {
			return fmt.Errorf("unknown field %.200q", path)
		}
		whole := len(rest) == len(f.Name)
		if m = m.descend(f, whole); whole {
			return nil
		}
		t, rest = Core(f.Type), rest[len(f.Name)+1:]
	}
	return fmt.Errorf("a path has more than %d names", maxMaskDepth)
}

// leadingField returns the field with the longest name that path starts with. A name may have dots.
func leadingField(fields []Field, path string) (best *Field) {
	for i, f := range fields {
		rest, ok := strings.CutPrefix(path, f.Name)
		if ok && (rest == "" || rest[0] == '.') && (best == nil || len(f.Name) > len(best.Name)) {
			best = &fields[i]
		}
	}
	return best
}

// descend selects f, and returns its mask. That is nil if all of f is selected.
func (m *Mask) descend(f *Field, whole bool) *Mask {
	for k, i := range f.Index {
		if m == nil {
			break
		}
		inner, known := m.fields[i]
		switch last := k == len(f.Index)-1; {
		case last && whole:
			inner = nil
		case known:
		case last:
			inner = newMask(Core(f.Type))
		default:
			inner = newMask(Indirect(m.Type.Field(i).Type))
		}
		m.fields[i], m = inner, inner
	}
	return m
}
