package schema

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// Rules say how to read a struct.
type Rules struct {
	Key      string // of the tag
	Fallback string // the key for a field that lacks Key, if any
	// Synonyms are the keys that other libraries have for Key. They come before Fallback.
	Synonyms [2]string
	Inlining bool // an embedded struct may have the option inline, flatten or noinline
	V2       bool // the dialect of Go 1.27's encoding/json
	Unions   bool // check the payloads of unions, which from then on can't be registered
}

// TagOf returns the text that counts among a field's tags, and its key. If there is none, both are empty.
func (r Rules) TagOf(tags reflect.StructTag) (text, key string) {
	for _, key := range [...]string{r.Key, r.Synonyms[0], r.Synonyms[1], r.Fallback} {
		if text, ok := tags.Lookup(key); ok {
			return text, key
		}
	}
	return "", ""
}

// JSON holds the rules of this toolchain's encoding/json.
var JSON = Rules{Key: "json", V2: compat.V2, Unions: true}

// A Struct lists the fields that a format reads and writes.
type Struct StructOf[reflect.Type]

// A StructOf is a Struct in any TypeSystem.
type StructOf[T comparable] struct {
	Fields   []FieldOf[T] // in the order of declaration
	CatchAll []FieldOf[T] // the `embed` fields that collect unknown members
	Format   bool         // some field has a `format` option
	Err      error        // about the malformed brisk tags
}

// Foreign reports whether the struct uses what only Go 1.27's own engine implements.
func (s *Struct) Foreign() bool { return s.CatchAll != nil || s.Format }

// A Field is a field of a struct, or of one that it embeds.
type Field = FieldOf[reflect.Type]

// A FieldOf is a Field in any TypeSystem.
type FieldOf[T comparable] struct {
	Tag
	Options Options
	Type    T
	// Index is the field's index sequence, as for reflect.Type.FieldByIndex.
	Index []int
	// Via lists the embedded pointers on the way to the field, outermost first.
	Via []EmbeddedOf[T]
	// Offset counts from the target of the last of Via, or else from the struct.
	Offset uintptr
	// Parents holds the Go names of the embedded structs around the field.
	Parents []string
	// Sealed marks an unexported embedded struct, or a pointer to one, that a tag names.
	Sealed bool
}

// Locate returns the address of f in the struct at p, or nil if it lies behind a nil pointer.
func Locate(p unsafe.Pointer, f *Field) unsafe.Pointer {
	for i := range f.Via {
		p = *(*unsafe.Pointer)(unsafe.Add(p, f.Via[i].Offset))
		if p == nil {
			return nil
		}
	}
	return unsafe.Add(p, f.Offset)
}

// Embedded is an embedded pointer to a struct.
type Embedded = EmbeddedOf[reflect.Type]

// An EmbeddedOf is an Embedded in any TypeSystem.
type EmbeddedOf[T comparable] struct {
	Offset uintptr // of the pointer, counted like a Field's
	Struct T
	Sealed bool // it is unexported, so a decoder may not set it
}

// A scope is a struct whose fields are promoted into the outermost one.
type scope[T comparable] struct {
	FieldOf[T]      // where the struct lies
	descend    bool // false for a repeat, whose fields serve only to cancel their twins
}

// Resolve returns the fields of the struct type t by Go's rules of promotion,
// amended so that a tagged field beats untagged ones of the same depth.
func Resolve(t reflect.Type, rules Rules) *Struct {
	s := Struct(ResolveIn[reflect.Type](reflection{}, t, rules))
	if rules.Unions {
		s.Err = errors.Join(s.Err, s.checkPayloads(t))
	}
	return &s
}

// ResolveIn is Resolve for any TypeSystem. It knows no unions.
func ResolveIn[T comparable](types TypeSystem[T], t T, rules Rules) (s StructOf[T]) {
	queue := []scope[T]{{FieldOf[T]{Type: t}, true}}
	seen := map[T]bool{t: true}
	for ; len(queue) > 0; queue = queue[1:] {
		outer := queue[0]
		for i := range types.NumField(outer.Type) {
			sf := types.Field(outer.Type, i)
			f, role := classify(types, sf, rules)
			f.Via, f.Parents, f.Offset = outer.Via, outer.Parents, outer.Offset+sf.Offset
			f.Index = append(slices.Clip(outer.Index), i)
			if role != ignored || !sf.Exported {
				var err error
				if f.Options, err = types.Options(outer.Type, i, f.String); role != member && f.Options != (Options{}) {
					err = fmt.Errorf("bad brisk tag on the field %s of %v: it is unexported, or embedded with no name of its own", sf.Name, outer.Type)
				}
				s.Err = errors.Join(s.Err, err)
			}
			switch role {
			case member:
				s.Fields = append(s.Fields, f)
				s.Format = s.Format || f.Format
			case catchAll:
				s.CatchAll = append(s.CatchAll, f)
			case promoted:
				if inner := f.enter(sf, types.Indirect(f.Type)); outer.descend {
					queue = append(queue, scope[T]{inner, !seen[inner.Type]})
					seen[inner.Type] = true
				}
			}
		}
	}
	s.Fields = visible(s.Fields)
	slices.SortFunc(s.Fields, func(a, b FieldOf[T]) int { return slices.Compare(a.Index, b.Index) })
	return s
}

// enter returns the place of the struct inner, which the embedded field f is, or points to.
func (f FieldOf[T]) enter(sf Declared[T], inner T) FieldOf[T] {
	f.Parents = append(slices.Clip(f.Parents), sf.Name)
	if f.Type != inner {
		f.Type = inner
		f.Via = append(slices.Clip(f.Via), EmbeddedOf[T]{f.Offset, inner, !sf.Exported})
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

func classify[T comparable](types TypeSystem[T], sf Declared[T], r Rules) (FieldOf[T], role) {
	f := FieldOf[T]{Type: sf.Type, Sealed: !sf.Exported}
	text, key := r.TagOf(sf.Tag)
	target := types.Indirect(sf.Type)
	isStruct := types.IsStruct(target)
	if text == "-" || f.Sealed && (!sf.Embedded || !isStruct) {
		return f, ignored
	}
	if f.Tag = parseClassicTag(text); r.V2 {
		f.Tag = parseV2Tag(text)
	}
	if r.Inlining && key != r.Fallback && sf.Embedded && isStruct {
		switch options := strings.Split(text, ",")[1:]; {
		case slices.Contains(options, "noinline"):
			f.Name, f.Named = cmp.Or(f.Name, sf.Name), true
		case slices.Contains(options, "inline"), slices.Contains(options, "flatten"):
			f.Named = false
		}
	}
	if !f.Named {
		f.Name = sf.Name
		switch {
		case isStruct && (sf.Embedded || f.Embed):
			return f, promoted
		case f.Embed && types.Collects(target):
			return f, catchAll
		case f.Embed:
			f.Tag = Tag{Name: sf.Name} // a misplaced embed voids the other options
		}
	}
	if r.V2 && f.Sealed && (types.HasCodecMethods(target) || f.OmitZero && types.HasIsZero(target)) {
		return f, ignored
	}
	return f, member
}

// visible drops the fields that another of the same name hides or cancels.
// The fields come shallowest first.
func visible[T comparable](fields []FieldOf[T]) []FieldOf[T] {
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
	var winners []FieldOf[T]
	for i, f := range fields {
		if contests[f.Name] == (contest{best: i}) {
			winners = append(winners, f)
		}
	}
	return winners
}
