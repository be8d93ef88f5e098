package jsondec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// This file decodes registered interfaces. The member that names the case may come after the ones
// that depend on it, so it is looked for ahead, without decoding anything on the way.

// A union is the part of a plan for a registered interface.
type union struct {
	*schema.Union
	variants []variant
	named    map[string]*variant
	fallback *variant
}

// A variant is one dynamic type of a union.
type variant struct {
	plan   *plan          // of the type, or of its target if it is a pointer
	word   unsafe.Pointer // the first of an interface that holds the type
	inWord bool           // the second is the decoded value itself, and not its address
}

// compileUnion plans for objects that hold their own name, unless the union is a payload.
func (set *planSet) compileUnion(u *schema.Union, payload bool) *union {
	out := &union{Union: u, variants: make([]variant, len(u.Cases)), named: map[string]*variant{}}
	for i, c := range u.Cases {
		l, value := fieldOverrides{variant: c}, schema.Indirect(c.Type)
		if payload || value.Kind() != reflect.Struct {
			l = fieldOverrides{}
		}
		// The first word of an interface with methods is a table, which only reflection can make here.
		holder := reflect.New(u.Type)
		holder.Elem().Set(reflect.Zero(c.Type))
		out.variants[i] = variant{
			set.compile(value, 0, l), (*mem.Interface)(holder.UnsafePointer()).Type, value == c.Type && mem.PointerShaped(value),
		}
		for _, name := range c.Names {
			out.named[name] = &out.variants[i]
		}
	}
	out.fallback = out.named[""]
	return out
}

// inlineUnion decodes the object at i, which has the name of its case as a member.
func (d *decoder) inlineUnion(i int, p unsafe.Pointer, u *union) int {
	_, first := d.Peek(i + 1)
	isKey := func(key string) bool { return key == u.Key || !d.has(ExactCase) && strings.EqualFold(key, u.Key) }
	v := d.variantNamed(i, u, d.lookAhead(first, d.depth+1, isKey))
	if v != nil && v.plan.op != opTrackedStruct { // which would see a second name by itself
		names := 0
		d.lookAhead(first, d.depth+1, func(key string) bool {
			if isKey(key) {
				names++
			}
			return names > 1
		})
		if names > 1 {
			d.recordRejection(i, func() string { return appearsTwice(u.Key) })
			v = nil
		}
	}
	return d.variant(i, p, v)
}

// payload decodes the field f of the struct at p, whose case another field names.
func (d *decoder) payload(i int, p unsafe.Pointer, t *plan, f *field) int {
	by, name := f.info.namedBy, ""
	// The name has either been decoded already, or comes after the payload.
	if d.seen.has(by) {
		name = *(*string)(unsafe.Add(p, by.info.Offset))
	} else if c, j := d.Peek(d.passAhead(i, d.depth)); c == ',' {
		_, j = d.Peek(j + 1)
		name = d.lookAhead(j, d.depth, func(key string) bool {
			return key == by.info.Name || strings.EqualFold(key, by.info.Name) && d.findSlowly(t.object, key) == by
		})
	}
	return d.variant(i, unsafe.Add(p, f.info.Offset), d.variantNamed(i, f.plan.union, name))
}

// variantNamed returns the case with the given name. If there is none, it rejects the value at i.
func (d *decoder) variantNamed(i int, u *union, name string) *variant {
	v := u.named[name]
	if v == nil && u.fallback == nil {
		d.recordRejection(i, func() string {
			if name == "" {
				return fmt.Sprintf("no string %q says what this is", u.Key)
			}
			return fmt.Sprintf("unknown %s %.100q", u.Key, name)
		})
	}
	return cmp.Or(v, u.fallback)
}

// variant decodes the value at i as the case v, if there is one, into the interface at p.
func (d *decoder) variant(i int, p unsafe.Pointer, v *variant) int {
	if v == nil {
		return d.skip(i)
	}
	data := v.plan.typ.New()
	d.indirections++
	if d.indirections > maxIndirections { // a fallback that points to its own union
		return d.abortForTarget(i, errEndlessTarget)
	}
	end := d.value(i, data, v.plan)
	d.indirections--
	if v.inWord {
		data = *(*unsafe.Pointer)(data)
	}
	*(*mem.Interface)(p) = mem.Interface{Type: v.word, Data: data}
	return end
}

// lookAhead returns the string of the first member from the key at i on that matches, or "".
// It lasts until the next string is read. Whatever is malformed is left for decoding to find.
func (d *decoder) lookAhead(i, depth int, matches func(key string) bool) string {
	for d.At(i) == '"' {
		key, end := d.Borrow(i)
		if end < 0 {
			break
		}
		found := matches(key)
		c, colon := d.Peek(end)
		if c != ':' {
			break
		}
		c, i = d.Peek(colon + 1)
		if found {
			if c != '"' {
				break
			}
			name, _ := d.Borrow(i)
			return name
		}
		c, i = d.Peek(d.passAhead(i, depth))
		if c != ',' {
			break
		}
		_, i = d.Peek(i + 1)
	}
	return ""
}

// A bracketEnds keeps looking ahead linear. Unions within unions, each with its name last, would
// have their text passed once for each level. Once that has cost a few passes over the whole,
// one more lists where every array and object ends.
type bracketEnds struct {
	spent  int
	reach  int   // the furthest offset that has been passed
	starts []int // in order
	ends   []int
}

// passAhead returns the end of the value at i, or of the text if that value is malformed.
func (d *decoder) passAhead(i, depth int) int {
	s := &d.bracketEnds
	if s.starts != nil && isContainer(d.At(i)) {
		k, _ := slices.BinarySearch(s.starts, i)
		return s.ends[k]
	}
	end := d.skipFrom(i, depth)
	s.spent, s.reach = s.spent+end-i, max(s.reach, end)
	if s.spent > 8*(s.reach-d.start) && s.starts == nil && d.validate() {
		s.list(d)
	}
	return end
}

// list finds the end of every array and object in the value, which is valid.
func (s *bracketEnds) list(d *decoder) {
	var open []int
	for i := d.start; i < d.end; i++ {
		switch c := d.At(i); {
		case c == '"':
			i = d.StringEnd(i) - 1
		case isContainer(c):
			open, s.starts, s.ends = append(open, len(s.starts)), append(s.starts, i), append(s.ends, 0)
		case isCloser(c):
			s.ends[open[len(open)-1]], open = i+1, open[:len(open)-1]
		}
	}
}
