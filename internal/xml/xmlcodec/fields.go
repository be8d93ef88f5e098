package xmlcodec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A role says which part of an element a field stands for. Tags may combine some of them.
type role uint8

const (
	asElement role = 1 << iota
	asAttr
	asText
	asCDATA
	asInnerXML
	asComment
	asAny
)

var roles = map[string]role{"attr": asAttr, "chardata": asText, "cdata": asCDATA, "innerxml": asInnerXML, "comment": asComment, "any": asAny}

const nameField = "XMLName"

// A field is a struct field with its xml tag read.
type field struct {
	reflect.StructField // Index leads to it from the outermost struct
	role                role
	omitEmpty           bool
	space               string
	path                []string // a>b>c, or just its name
}

func (f *field) name() string { return f.path[len(f.path)-1] }

// description names what f stands for, in an error about the input.
func (f *field) description() string {
	switch {
	case f.role == asAttr:
		return "attribute " + f.name()
	case f.role == asElement:
		return "element <" + strings.Join(f.path, "><") + ">"
	case f.role&asAttr != 0:
		return "attribute"
	case f.role&asElement != 0:
		return "element"
	}
	return "text"
}

// A layout is the fields of a struct that take part in XML, by the rules of encoding/xml.
type layout struct {
	name   *field // XMLName, whose Index counts from the struct that declares it
	fields []field
}

// layoutOf reads the struct t. The structs in outer embed it.
func layoutOf(t reflect.Type, outer ...reflect.Type) (l layout, _ error) {
	if slices.Contains(outer, t) {
		return l, fmt.Errorf("%s embeds itself", t)
	}
	if t == nameType {
		return l, nil
	}
	for sf := range t.Fields() {
		if !isVisible(sf) {
			continue
		}
		var found layout
		var err error
		if inner := embeddedStruct(sf); inner != nil {
			found, err = layoutOf(inner, append(outer, t)...)
			for i := range found.fields {
				found.fields[i].Index = slices.Concat(sf.Index, found.fields[i].Index)
			}
			if l.name == nil {
				l.name = found.name
			}
		} else if f, tagErr := readTag(sf); sf.Name == nameField {
			l.name, err = &f, tagErr
		} else {
			found.fields, err = []field{f}, tagErr
		}
		for i := 0; err == nil && i < len(found.fields); i++ {
			err = l.add(found.fields[i])
		}
		if err != nil {
			return l, fmt.Errorf("field %s: %w", sf.Name, err)
		}
	}
	return l, nil
}

func isVisible(sf reflect.StructField) bool {
	return (sf.IsExported() || sf.Anonymous) && sf.Tag.Get(format.XML.Rules.Key) != "-"
}

func embeddedStruct(sf reflect.StructField) reflect.Type {
	t := schema.Indirect(sf.Type)
	if sf.Anonymous && t.Kind() == reflect.Struct {
		return t
	}
	return nil
}

// add lets f hide the deeper fields that it clashes with, unless a shallower one hides it.
func (l *layout) add(f field) error {
	var rival *field
	for i := range l.fields {
		if old := &l.fields[i]; f.clashes(*old) && (rival == nil || len(old.Index) < len(rival.Index)) {
			rival = old
		}
	}
	switch {
	case rival == nil || len(rival.Index) > len(f.Index):
		l.fields = append(slices.DeleteFunc(l.fields, f.clashes), f)
	case len(rival.Index) == len(f.Index):
		return fmt.Errorf("%s and %s both claim %q", rival.Name, f.Name, strings.Join(f.path, ">"))
	}
	return nil
}

// clashes reports whether the two have the same name, or the path of one starts the other's.
func (f *field) clashes(g field) bool {
	shared := min(len(f.path), len(g.path))
	if f.role != g.role || !slices.Equal(f.path[:shared], g.path[:shared]) {
		return false
	}
	return f.space == g.space || len(f.path) != len(g.path) && (f.space == "" || g.space == "")
}

func readTag(sf reflect.StructField) (field, error) {
	f := field{StructField: sf}
	tag := sf.Tag.Get(format.XML.Rules.Key)
	if space, rest, ok := strings.Cut(tag, " "); ok {
		f.space, tag = space, rest
	}
	name, options, _ := strings.Cut(tag, ",")
	err := f.readOptions(name, strings.Split(options, ","))
	if f.path = []string{name}; err == nil && sf.Name != nameField {
		err = f.readPath(name)
	}
	if err != nil {
		return f, fmt.Errorf("the tag %q is invalid: %w", sf.Tag.Get(format.XML.Rules.Key), err)
	}
	return f, nil
}

func (f *field) readOptions(name string, options []string) error {
	for _, option := range options {
		f.role |= roles[option]
	}
	f.omitEmpty = slices.Contains(options, "omitempty")
	switch r := f.role; {
	case f.space != "" && name == "":
		return errors.New("a namespace needs a name")
	case r&(r-1) != 0 && r != asAny|asAttr || r != 0 && f.Name == nameField:
		return errors.New("its options don't go together here")
	case r != 0 && r != asAttr && name != "":
		return errors.New("its option takes no name")
	case r == 0 || r == asAny:
		f.role |= asElement
	case r&asAttr == 0 && f.omitEmpty:
		return errors.New("omitempty is for elements and attributes")
	}
	return nil
}

func (f *field) readPath(name string) error {
	own := declaredName(f.Type)
	if name == "" {
		if f.path[0] = f.Name; own != nil {
			f.space, f.path = own.space, own.path
		}
		return nil
	}
	if f.path = strings.Split(name, ">"); f.path[0] == "" {
		f.path[0] = f.Name
	}
	switch {
	case f.name() == "":
		return errors.New("it ends in >")
	case len(f.path) > 1 && f.role&asElement == 0:
		return errors.New("an attribute can't have a path")
	case f.role&asElement != 0 && own != nil && own.name() != f.name():
		return fmt.Errorf("the type's XMLName says %q", own.name())
	}
	return nil
}

// declaredName returns the XMLName of t, or of what it points to, if that fixes a name.
func declaredName(t reflect.Type) *field {
	for i := 0; t.Kind() == reflect.Pointer && i < maxWrappers; i++ {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	if sf, ok := t.FieldByName(nameField); ok && len(sf.Index) == 1 {
		if f, err := readTag(sf); err == nil && f.name() != "" {
			return &f
		}
	}
	return nil
}
