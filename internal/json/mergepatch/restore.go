package mergepatch

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// versions are the states of one part of a value. Each has an address, or is no valid value if it lacks that part.
type versions struct {
	old     reflect.Value // as the program has it
	reread  reflect.Value // decoded from old's JSON
	again   reflect.Value // likewise, which differs where a method makes something up, such as the time
	patched reflect.Value // decoded from the patched JSON, and the only one that is written to
}

// step goes to a part of each version. One that has another type than old's doesn't count.
func (v versions) step(part func(reflect.Value) reflect.Value) versions {
	next := versions{old: part(v.old)}
	other := func(whole reflect.Value) reflect.Value {
		if whole.IsValid() && next.old.IsValid() {
			if p := part(whole); p.IsValid() && p.Type() == next.old.Type() {
				return p
			}
		}
		return reflect.Value{}
	}
	next.reread, next.again, next.patched = other(v.reread), other(v.again), other(v.patched)
	return next
}

// A restorer gives a patched value all that the patch hasn't changed, as the old value has it.
type restorer struct {
	config          json.Config
	path            []string
	restored, asked visited
}

func newRestorer(config json.Config) *restorer {
	return &restorer{config: config, restored: visited{}, asked: visited{}}
}

func (r *restorer) restore(v versions, c *change) error {
	switch {
	case !v.old.IsValid():
		return nil
	case !v.patched.IsValid():
		return r.checkDropped(v)
	case c == nil && equal(v.reread, v.patched):
		v.patched.Set(v.old)
		return nil
	}
	return r.restoreWithin(v, c)
}

func (r *restorer) restoreAt(name string, v versions, c *change) error {
	r.path = append(r.path, name)
	err := r.restore(v, c)
	r.path = r.path[:len(r.path)-1]
	return err
}

func (r *restorer) restoreWithin(v versions, c *change) error {
	if r.restored.isRepeat(v.patched) {
		return nil
	}
	switch kind := v.old.Kind(); {
	case isHolder(v.old):
		inner := v.step(held)
		err := r.restore(inner, c)
		if kind == reflect.Interface && inner.patched.IsValid() {
			v.patched.Set(inner.patched) // which is a copy
		}
		return err
	case kind == reflect.Struct:
		return r.restoreFields(v, c)
	case kind == reflect.Map:
		return r.restoreEntries(v, c)
	case kind == reflect.Slice || kind == reflect.Array:
		return r.restoreElements(v)
	}
	return nil
}

func (r *restorer) restoreFields(v versions, c *change) error {
	fields := r.fieldsApart(v.old)
	// In a private field, a struct with nothing for JSON is a method's own business, and is taken whole.
	if c == nil && !schema.HasCodecMethods(v.old.Type()) && !slices.ContainsFunc(fields, func(f field) bool { return !f.hidden }) {
		return nil
	}
	for _, f := range fields {
		if !f.in(v.old).IsValid() {
			continue
		}
		f.makeRoom(v.patched)
		part := v.step(f.in)
		var err error
		switch {
		case f.hidden && !equal(part.reread, part.again):
			part.patched.Set(part.old)
		case f.hidden:
			err = r.restore(part, nil)
		case f.name == "":
			err = r.restore(part, c)
		default:
			err = r.restoreAt(f.name, part, c.of(f.name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// fieldsApart returns the fields of the struct v that can change one without the other. A struct whose
// JSON is no object, such as a time or a decimal, is one value but for what it says is not JSON's.
func (r *restorer) fieldsApart(v reflect.Value) []field {
	fields := fieldsOf(v.Type())
	if !schema.HasCodecMethods(v.Type()) || strings.HasPrefix(r.encode(v), "{") {
		return fields
	}
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !f.dashed })
}

// encode returns "" for a value that has no JSON by itself.
func (r *restorer) encode(v reflect.Value) string {
	text, _ := r.config.WithSortedKeys(true).Marshal(v.Addr().Interface())
	return string(text)
}

func (r *restorer) restoreEntries(v versions, c *change) error {
	old, reread, again, patched := keysByName(v.old), keysByName(v.reread), keysByName(v.again), keysByName(v.patched)
	for _, name := range slices.Sorted(maps.Keys(old)) {
		part := versions{entry(v.old, old[name]), entry(v.reread, reread[name]), entry(v.again, again[name]), entry(v.patched, patched[name])}
		key := patched[name]
		if c.of(name) == nil && !part.reread.IsValid() && !part.patched.IsValid() { // JSON doesn't carry it
			key, part.patched = old[name], part.old
		} else if err := r.restoreAt(name, part, c.of(name)); err != nil {
			return err
		}
		if !key.IsValid() {
			continue
		}
		if v.patched.IsNil() {
			v.patched.Set(reflect.MakeMap(v.old.Type()))
		}
		v.patched.SetMapIndex(key, part.patched)
	}
	return nil
}

// restoreElements is for a list that has been replaced. Its elements have no names, so each old one is
// known again only if its JSON is the same, wherever it has moved to.
func (r *restorer) restoreElements(v versions) error {
	if t := v.old.Type().Elem(); schema.ClassOf(t) != schema.Other && !schema.HasCodecMethods(t) {
		return nil
	}
	var places map[string][]int // of the patched elements, by their JSON
	for i := range v.old.Len() {
		part := v.step(element(i))
		if equal(part.old, part.reread) { // so it has nothing to lose
			continue
		}
		if places == nil {
			places = r.indexElements(v.patched)
		}
		// A method may have written the list in another order, so each element is read again by itself.
		part = versions{old: part.old, reread: r.roundTrip(part.old), again: r.roundTrip(part.old)}
		if part.reread.IsValid() {
			text := r.encode(part.reread)
			if free := places[text]; len(free) > 0 {
				part.patched, places[text] = v.patched.Index(free[0]), free[1:]
			}
		}
		if err := r.restore(part, nil); err != nil {
			return err
		}
	}
	return nil
}

// roundTrip returns what v's JSON decodes to, or no valid value.
func (r *restorer) roundTrip(v reflect.Value) reflect.Value {
	decoded := reflect.New(v.Type())
	if r.config.WithRejectUnknownFields(false).Unmarshal([]byte(r.encode(v)), decoded.Interface()) != nil {
		return reflect.Value{}
	}
	return decoded.Elem()
}

func (r *restorer) indexElements(list reflect.Value) map[string][]int {
	places := map[string][]int{}
	for i := range list.Len() {
		text := r.encode(list.Index(i))
		places[text] = append(places[text], i)
	}
	return places
}

func element(i int) func(reflect.Value) reflect.Value {
	return func(list reflect.Value) reflect.Value {
		if i >= list.Len() {
			return reflect.Value{}
		}
		return list.Index(i)
	}
}

// checkDropped returns an error if a part that has no place in the patched value hides something.
func (r *restorer) checkDropped(v versions) error {
	if !r.hides(versions{old: v.old, reread: v.reread}) {
		return nil
	}
	var pointer strings.Builder
	for _, name := range r.path {
		pointer.WriteString(jsonpointer.Step(name))
	}
	return &HiddenError{pointer.String()}
}

// hides reports whether v.old has a hidden field that is set, and that decoding its JSON leaves unset.
func (r *restorer) hides(v versions) bool {
	if isZero(v.old) || r.asked.isRepeat(v.old) {
		return false
	}
	switch kind := v.old.Kind(); {
	case isHolder(v.old):
		return r.hides(v.step(held))
	case kind == reflect.Struct:
		return slices.ContainsFunc(r.fieldsApart(v.old), func(f field) bool {
			part := v.step(f.in)
			return f.hidden && !isZero(part.old) && isZero(part.reread) || r.hides(part)
		})
	case kind == reflect.Map:
		reread := keysByName(v.reread)
		for name, key := range keysByName(v.old) {
			if r.hides(versions{old: entry(v.old, key), reread: entry(v.reread, reread[name])}) {
				return true
			}
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.old.Len() {
			if r.hides(v.step(element(i))) {
				return true
			}
		}
	}
	return false
}
