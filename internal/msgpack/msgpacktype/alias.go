package msgpacktype

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// An Alias is a name under which another library writes a part of a struct. Libraries differ on which
// tags they read and on whether an embedded struct is nested, and to skip such a member as unknown
// would leave a zero in its place.
type Alias struct {
	schema.Field
	// Refusal says why the member is an error, if it can't be given to Field.
	Refusal string
}

// An aliasFinder walks a struct, and those that it embeds.
type aliasFinder struct {
	root    reflect.Type
	fields  []schema.Field // of root
	aliases []Alias
	// clash says that one field's alias is another's name, so that data with aliases can't be trusted.
	clash bool
	// hidden counts the fields that only their json tags leave out. firstHidden is the index sequence of the first.
	hidden      int
	firstHidden []int
}

// aliasesOf returns the Aliases and Disputed of the struct t, whose own fields are given.
func aliasesOf(t reflect.Type, fields []schema.Field) (aliases []Alias, disputed []int) {
	a := aliasFinder{root: t, fields: fields}
	plain := schema.Resolve(t, PlainRules).Fields
	for _, f := range plain {
		const refusal = `the member is for a field that a msg or codec tag leaves out; tag it msgpack:%q to read it, or msgpack:"-" to skip it`
		if isLeftOut(t, f.Index) {
			a.add(schema.Field{Index: f.Index}, fmt.Sprintf(refusal, f.Name), f.Name)
		}
	}
	if len(plain) != len(fields) && !slices.EqualFunc(plain, fields[:min(len(plain), len(fields))], isSameField) {
		disputed = append(disputed, len(plain))
	}
	a.walk(t, nil, nil)
	for i := range a.aliases {
		if a.clash {
			a.aliases[i].Refusal = "the member has another library's name for a field, and one such name stands for two fields; give them msgpack tags"
		}
	}
	if a.hidden > 0 && len(fields) > 0 && slices.Compare(a.firstHidden, fields[len(fields)-1].Index) < 0 {
		disputed = append(disputed, len(fields)+a.hidden)
	}
	return a.aliases, disputed
}

// PlainRules know no tag or option of another library. Stored data may have been written by them.
var PlainRules = schema.Rules{Key: rules.Key, Fallback: rules.Fallback}

func isSameField(a, b schema.Field) bool { return slices.Equal(a.Index, b.Index) }

// isLeftOut reports whether the field of t at index, or a struct on the way to it, is tagged "-".
func isLeftOut(t reflect.Type, index []int) bool {
	for n := range index {
		if tagOf(t.FieldByIndex(index[:n+1])) == "-" {
			return true
		}
	}
	return false
}

// crossedName says which name is that of one of fields, and by PlainRules that of another field.
// Nothing in the data would tell which is meant.
func crossedName(t reflect.Type, fields []schema.Field) string {
	for _, plain := range schema.Resolve(t, PlainRules).Fields {
		if slices.ContainsFunc(fields, func(f schema.Field) bool { return f.Name == plain.Name && !isSameField(f, plain) }) {
			return fmt.Sprintf("its tags give the name %q to two fields; give them msgpack tags", plain.Name)
		}
	}
	return ""
}

// walk adds the aliases within s, which lies at the index sequence path, embedded in the structs outer.
// It reports whether root has every field that s would have by itself.
func (a *aliasFinder) walk(s reflect.Type, path []int, outer []reflect.Type) (whole bool) {
	whole, outer = true, append(slices.Clip(outer), s)
	for f := range s.Fields() {
		inner, index := schema.Indirect(f.Type), slices.Concat(path, f.Index)
		embeds := f.Anonymous && inner.Kind() == reflect.Struct
		own := slices.IndexFunc(a.fields, func(g schema.Field) bool { return slices.Equal(g.Index, index) })
		switch {
		case !f.IsExported() && !embeds, ownTagOf(f) == "-":
		case own >= 0:
			a.add(a.fields[own], "", namesOf(f)...)
			if embeds && isPlain(inner) {
				a.addFlattened(inner, index)
			}
		case tagOf(f) == "-":
			a.addHidden(f, index)
		case !embeds || !isPromoted(f):
			whole = false
			a.add(schema.Field{Index: index}, "the member is for a field that another of the same name hides", f.Name)
		case slices.Contains(outer, inner):
		case a.walk(inner, index, outer) && isPlain(inner):
			a.add(fieldAt(a.root, index), "", namesOf(f)...)
		default:
			whole = false
			a.add(schema.Field{Index: index}, `the member is an embedded struct, whose fields are read one by one; tag it msgpack:",noinline"`, f.Name)
		}
	}
	return whole
}

// isPlain reports whether the struct t is read by its fields in every format.
func isPlain(t reflect.Type) bool {
	return offered(t)&^Msgp == 0 && !schema.HasOwnForm(t) && !isLock(t)
}

// addFlattened adds the fields of the struct s, which is embedded with a name at path.
func (a *aliasFinder) addFlattened(s reflect.Type, path []int) {
	for _, f := range schema.Resolve(s, rules).Fields {
		if slices.ContainsFunc(a.fields, func(own schema.Field) bool { return strings.EqualFold(own.Name, f.Name) }) {
			continue // whoever flattens leaves out a field whose name is taken
		}
		flat := fieldAt(a.root, slices.Concat(path, f.Index))
		flat.Options.Form = f.Options.Form
		a.add(flat, "", append(namesOf(s.FieldByIndex(f.Index)), f.Name)...)
	}
}

// addHidden adds a field that a json tag leaves out. A library that reads no such tags writes it.
// It may not be set, and to drop it would lose data.
func (a *aliasFinder) addHidden(f reflect.StructField, index []int) {
	if a.hidden++; a.hidden == 1 {
		a.firstHidden = index
	}
	const refusal = `the member is for a field that is tagged json:"-"; tag it msgpack:%q to read it, or msgpack:"-" to skip it`
	a.add(schema.Field{Index: index}, fmt.Sprintf(refusal, f.Name), f.Name)
}

// add gives f those of the names that aren't taken.
func (a *aliasFinder) add(f schema.Field, refusal string, names ...string) {
	for _, name := range names {
		own := slices.IndexFunc(a.fields, func(g schema.Field) bool { return g.Name == name })
		switch {
		case name == "" || slices.ContainsFunc(a.aliases, func(b Alias) bool { return b.Name == name }):
		case own < 0:
			f.Name = name
			a.aliases = append(a.aliases, Alias{f, refusal})
		case len(a.fields[own].Index) == len(f.Index) && !slices.Equal(a.fields[own].Index, f.Index) && refusal == "":
			a.clash = true
		}
	}
}

// namesOf returns the names that libraries have for f. A msgpack tag with a name rules out those of JSON and Go.
func namesOf(f reflect.StructField) (names []string) {
	nameIn := func(key string) string {
		name, _, _ := strings.Cut(f.Tag.Get(key), ",")
		if name == "-" {
			return ""
		}
		return name
	}
	names = append(names, nameIn(rules.Key), nameIn(rules.Synonyms[0]), nameIn(rules.Synonyms[1]))
	if names[0] == "" {
		names = append(names, nameIn(rules.Fallback), f.Name)
	}
	for _, option := range optionsOf(f.Tag.Get(rules.Key)) {
		if alias, ok := strings.CutPrefix(option, "alias:"); ok {
			names = append(names, alias)
		}
	}
	return names
}

// fieldAt returns the place of the field of t that has the given index sequence.
func fieldAt(t reflect.Type, index []int) schema.Field {
	f := schema.Field{Type: t, Index: index}
	for _, i := range index {
		if f.Type.Kind() == reflect.Pointer {
			f.Via = append(f.Via, schema.Embedded{Offset: f.Offset, Struct: f.Type.Elem()})
			f.Type, f.Offset = f.Type.Elem(), 0
		}
		declared := f.Type.Field(i)
		f.Type, f.Offset = declared.Type, f.Offset+declared.Offset
	}
	return f
}
