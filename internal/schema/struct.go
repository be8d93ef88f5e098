package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/internal/compat"
)

// Rules say how to read a struct.
type Rules struct {
	Key      string // of the tag
	Fallback string // the key for a field that lacks Key, if any
	V2       bool   // the dialect of Go 1.27's encoding/json
	Unions   bool   // check the payloads of unions, which from then on can't be registered
}

// JSON holds the rules of this toolchain's encoding/json.
var JSON = Rules{Key: "json", V2: compat.V2, Unions: true}

// A Struct lists the fields that a format reads and writes.
type Struct struct {
	Fields   []Field // in the order of declaration
	CatchAll []Field // the `embed` fields that collect unknown members
	Format   bool    // some field has a `format` option
	Err      error   // about the malformed brisk tags
}

// Foreign reports whether the struct uses what only Go 1.27's own engine implements.
func (s *Struct) Foreign() bool { return s.CatchAll != nil || s.Format }

// A Field is a field of a struct, or of one that it embeds.
type Field struct {
	Tag
	Options Options
	Type    reflect.Type
	// Index is the field's index sequence, as for reflect.Type.FieldByIndex.
	Index []int
	// Via lists the embedded pointers on the way to the field, outermost first.
	Via []Embedded
	// Offset counts from the target of the last of Via, or else from the struct.
	Offset uintptr
	// Parents holds the Go names of the embedded structs around the field.
	Parents []string
	// Sealed marks an unexported embedded struct, or a pointer to one, that a tag names.
	Sealed bool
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
			f.Index = append(slices.Clip(outer.Index), sf.Index[0])
			if role != ignored || !sf.IsExported() {
				s.Err = errors.Join(s.Err, f.setOptions(outer.Type, sf, role))
			}
			switch role {
			case member:
				s.Fields = append(s.Fields, f)
				s.Format = s.Format || f.Format
			case catchAll:
				s.CatchAll = append(s.CatchAll, f)
			case promoted:
				if inner := f.enter(sf); outer.descend {
					queue = append(queue, scope{inner, !seen[inner.Type]})
					seen[inner.Type] = true
				}
			}
		}
	}
	s.Fields = visible(s.Fields)
	slices.SortFunc(s.Fields, func(a, b Field) int { return slices.Compare(a.Index, b.Index) })
	if rules.Unions {
		s.Err = errors.Join(s.Err, s.checkPayloads(t))
	}
	return s
}

func (f *Field) setOptions(owner reflect.Type, sf reflect.StructField, r role) (err error) {
	if f.Options, err = ParseOptions(owner, sf); r != member && f.Options != (Options{}) {
		return fmt.Errorf("bad brisk tag on the field %s of %v: it is unexported, or embedded with no name of its own", sf.Name, owner)
	}
	if form := &f.Options.Form; form.Kind == UnixTime || form.Kind == DurationNumber {
		form.Quoted = f.String && ElemOf(Indirect(f.Type)) == nil // as for any number
	}
	return err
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
	f := Field{Type: sf.Type, Sealed: !sf.IsExported()}
	text, ok := sf.Tag.Lookup(r.Key)
	if !ok && r.Fallback != "" {
		text = sf.Tag.Get(r.Fallback)
	}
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
		case !ok || len(f.Index) == len(best.Index) && f.Named && !best.Named:
			contests[f.Name] = contest{best: i}
		case len(f.Index) == len(best.Index) && f.Named == best.Named:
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
