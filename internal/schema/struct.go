package schema

import (
	"reflect"
	"slices"
)

// Rules say how to read a struct.
type Rules struct {
	Key string // of the tag
	V2  bool   // the dialect of Go 1.27's encoding/json
}

// A Struct lists the fields that a format reads and writes.
type Struct struct {
	Fields   []Field // in the order of declaration
	CatchAll bool    // an `embed` field collects unknown members
	Format   bool    // some field has a `format` option
}

// Foreign reports whether the struct uses what only Go 1.27's own engine implements.
func (s *Struct) Foreign() bool { return s.CatchAll || s.Format }

// A Field is a field of a struct, or of one that it embeds.
type Field struct {
	Tag
	Type reflect.Type
	// Via lists the embedded pointers on the way to the field, outermost first.
	Via []Embedded
	// Offset counts from the target of the last of Via, or else from the struct.
	Offset uintptr
	// Parents holds the Go names of the embedded structs around the field.
	Parents []string
	// Sealed marks an unexported embedded struct, or a pointer to one, that a tag names.
	Sealed bool

	index []int
}

// Embedded is an embedded pointer to a struct.
type Embedded struct {
	Offset uintptr // of the pointer, counted like a Field's
	Struct reflect.Type
	Sealed bool // it is unexported, so a decoder may not set it
}

// A scope is a struct whose fields are promoted into the outermost one.
type scope struct {
	Field        // where the struct lies
	descend bool // false for a repeat, whose fields serve only to cancel their twins
}

// Resolve returns the fields of the struct type t by Go's rules of promotion,
// amended so that a tagged field beats untagged ones of the same depth.
func Resolve(t reflect.Type, rules Rules) *Struct {
	s := new(Struct)
	queue := []scope{{Field{Type: t}, true}}
	seen := map[reflect.Type]bool{t: true}
	for ; len(queue) > 0; queue = queue[1:] {
		outer := queue[0]
		for sf := range outer.Type.Fields() {
			f, role := rules.classify(sf)
			f.Via, f.Parents, f.Offset = outer.Via, outer.Parents, outer.Offset+sf.Offset
			f.index = append(slices.Clip(outer.index), sf.Index[0])
			switch role {
			case member:
				s.Fields = append(s.Fields, f)
				s.Format = s.Format || f.Format
			case catchAll:
				s.CatchAll = true
			case promoted:
				if inner := f.enter(sf); outer.descend {
					queue = append(queue, scope{inner, !seen[inner.Type]})
					seen[inner.Type] = true
				}
			}
		}
	}
	s.Fields = visible(s.Fields)
	slices.SortFunc(s.Fields, func(a, b Field) int { return slices.Compare(a.index, b.index) })
	return s
}

// enter returns the place of the struct that the embedded field f is, or points to.
func (f Field) enter(sf reflect.StructField) Field {
	f.Parents = append(slices.Clip(f.Parents), sf.Name)
	if f.Type.Kind() == reflect.Pointer {
		f.Type = f.Type.Elem()
		f.Via = append(slices.Clip(f.Via), Embedded{f.Offset, f.Type, !sf.IsExported()})
		f.Offset = 0
	}
	return f
}

type role uint8

const (
	ignored role = iota
	member
	promoted
	catchAll
)

func (r Rules) classify(sf reflect.StructField) (Field, role) {
	f, text := Field{Type: sf.Type, Sealed: !sf.IsExported()}, sf.Tag.Get(r.Key)
	target := Indirect(sf.Type)
	isStruct := target.Kind() == reflect.Struct
	if text == "-" || f.Sealed && (!sf.Anonymous || !isStruct) {
		return f, ignored
	}
	if f.Tag = parseClassicTag(text); r.V2 {
		f.Tag = parseV2Tag(text)
	}
	if !f.Named {
		f.Name = sf.Name
		switch {
		case isStruct && (sf.Anonymous || f.Embed):
			return f, promoted
		case f.Embed && collects(target):
			return f, catchAll
		case f.Embed:
			f.Tag = Tag{Name: sf.Name} // a misplaced embed voids the other options
		}
	}
	if r.V2 && f.Sealed && (HasCodecMethods(target) || f.OmitZero && Has(target, IsZeroer)) {
		return f, ignored
	}
	return f, member
}

// collects reports whether an `embed` field of type t can hold unknown members.
func collects(t reflect.Type) bool {
	return t == RawMessage || t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !HasCodecMethods(t.Key())
}

// visible drops the fields that another of the same name hides or cancels.
// The fields come shallowest first.
func visible(fields []Field) []Field {
	type contest struct {
		best int
		tied bool
	}
	contests := make(map[string]contest, len(fields))
	for i, f := range fields {
		c, ok := contests[f.Name]
		switch best := fields[c.best]; {
		case !ok || len(f.index) == len(best.index) && f.Named && !best.Named:
			contests[f.Name] = contest{best: i}
		case len(f.index) == len(best.index) && f.Named == best.Named:
			contests[f.Name] = contest{c.best, true}
		}
	}
	var winners []Field
	for i, f := range fields {
		if contests[f.Name] == (contest{best: i}) {
			winners = append(winners, f)
		}
	}
	return winners
}
