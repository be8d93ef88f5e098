package schema

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// A Union is an interface type whose dynamic type is named by a member of an object.
type Union struct {
	Type  reflect.Type
	Key   string // of that member
	Cases []*Case
	named map[string]*Case // the empty name has the fallback
}

// A Case is one dynamic type of a union.
type Case struct {
	Union *Union
	Type  reflect.Type
	Names []string
}

// unions also has a nil entry for each interface that has been taken for an ordinary one.
var unions sync.Map // reflect.Type to *Union

// UnionOf returns the union that is registered for t, or nil. The answer never changes.
func UnionOf(t reflect.Type) *Union {
	if compat.BuiltIn || t.Kind() != reflect.Interface || t.PkgPath() == "" {
		return nil
	}
	u, _ := unions.LoadOrStore(t, (*Union)(nil))
	return u.(*Union)
}

// RegisterUnion makes t a union of the given types.
func RegisterUnion(t reflect.Type, key string, cases map[string]reflect.Type) error {
	switch {
	case t.Kind() != reflect.Interface || t.PkgPath() == "":
		return errors.New("it is no named interface")
	case key == "" || len(cases) == 0:
		return errors.New("it needs a key and at least one case")
	}
	u := &Union{Type: t, Key: key, named: map[string]*Case{}}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		if cases[name] == nil {
			return fmt.Errorf("the case %q is nil", name)
		}
		c := u.CaseOf(cases[name])
		if c == nil {
			c = &Case{Union: u, Type: cases[name]}
			u.Cases = append(u.Cases, c)
		} else if c.Type != cases[name] {
			return fmt.Errorf("it has both %v and %v", c.Type, cases[name])
		}
		u.named[name], c.Names = c, append(c.Names, name)
	}
	if _, known := unions.LoadOrStore(t, u); known {
		return errors.New("it has been registered, encoded or decoded before")
	}
	u.listStructs()
	return nil
}

// structCases has the cases that each struct type is, among those that can hold their own name.
// It is nil until there is one, and is replaced whole.
var (
	structCases atomic.Pointer[map[reflect.Type][]*Case]
	listing     sync.Mutex
)

func (u *Union) listStructs() {
	listing.Lock()
	defer listing.Unlock()
	all := map[reflect.Type][]*Case{}
	if before := structCases.Load(); before != nil {
		maps.Copy(all, *before)
	}
	for _, c := range u.Cases {
		if t := Indirect(c.Type); c.holdsName() {
			all[t] = append(slices.Clip(all[t]), c)
		}
	}
	structCases.Store(&all)
}

// holdsName reports whether c is a plain struct that tells its name, by its type or by a field.
// Any other case can only be a payload, or the fallback.
func (c *Case) holdsName() bool {
	t := Indirect(c.Type)
	if c.IsFallback() || t.Kind() != reflect.Struct || EncodesItself(t) {
		return false
	}
	// Resolving with unions would take those that are still to be registered for ordinary interfaces.
	s := Resolve(t, Rules{Key: JSON.Key, V2: JSON.V2})
	i, err := s.NameField(c.Union)
	return err == nil && !s.Foreign() && (i >= 0 || len(c.Names) == 1)
}

// CasesOf returns the cases whose name a value of type t, or the target of the pointer type t, can hold.
func CasesOf(t reflect.Type) []*Case {
	all := structCases.Load()
	if all == nil {
		return nil
	}
	return (*all)[Indirect(t)]
}

// BoxedCase returns the case whose name is written for a t that an ordinary interface holds, or nil.
// Go has by then dropped the interface type that the value had, so only t can tell.
func BoxedCase(t reflect.Type) (*Case, error) {
	cases := CasesOf(t)
	if cases == nil {
		return nil, nil
	}
	first := cases[0]
	for _, c := range cases[1:] {
		if c.Union.Key != first.Union.Key || !slices.Equal(c.Names, first.Names) {
			return nil, fmt.Errorf("json: the unions %v and %v name %v differently, so pass a pointer to a variable of one of them", first.Union.Type, c.Union.Type, t)
		}
	}
	return first, nil
}

// CaseOf returns the case of the type t, or of a pointer to it or its target, or nil.
func (u *Union) CaseOf(t reflect.Type) *Case {
	for _, c := range u.Cases {
		if Indirect(c.Type) == Indirect(t) {
			return c
		}
	}
	return nil
}

// Named returns the case that name picks, or nil.
func (u *Union) Named(name string) *Case {
	if c := u.named[name]; c != nil {
		return c
	}
	return u.named[""]
}

// IsFallback reports whether c takes the names that are not registered.
func (c *Case) IsFallback() bool { return c.Names[0] == "" }

// NameFor returns the name to write for a value of c, given the one that its struct declares, if any.
func (c *Case) NameFor(declared string) (string, error) {
	switch {
	case c.Union.Named(declared) == c:
		return declared, nil
	case declared != "":
		return "", fmt.Errorf("json: the %s %q doesn't name %v in the union %v", c.Union.Key, declared, c.Type, c.Union.Type)
	case len(c.Names) > 1:
		return "", fmt.Errorf("json: %v has several names in the union %v, so a field %q must hold one", c.Type, c.Union.Type, c.Union.Key)
	}
	return c.Names[0], nil
}

// NameField returns the index of the field that holds the name of u's case, or -1 if s has none.
func (s *Struct) NameField(u *Union) (int, error) {
	i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.Name == u.Key })
	if i >= 0 {
		if f := &s.Fields[i]; f.Type.Kind() != reflect.String || HasOwnForm(f.Type) || f.String || len(f.Via) > 0 {
			return i, fmt.Errorf("the field %q names a case of %v, so it must be a plain string, behind no pointer", u.Key, u.Type)
		}
	}
	return i, nil
}

// checkPayloads returns an error unless each payload of s, the fields of t, has its union and its name.
func (s *Struct) checkPayloads(t reflect.Type) error {
	for _, f := range s.Fields {
		if !f.Options.Payload {
			continue
		}
		var err error
		if u := UnionOf(f.Type); u == nil {
			err = fmt.Errorf("%v is not registered as a union", f.Type)
		} else if len(f.Via) > 0 {
			err = errors.New("it lies behind an embedded pointer")
		} else if i, bad := s.NameField(u); i < 0 {
			err = fmt.Errorf("the struct has no field %q to name the case", u.Key)
		} else {
			err = bad
		}
		if err != nil {
			return fmt.Errorf(`bad brisk tag "payload" on the field %s of %v: %w`, t.FieldByIndex(f.Index).Name, t, err)
		}
	}
	return nil
}
