package proto

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// Not every type with constants can be an enum: "type Status int" is an int64 on the wire, and
// neither a map's key nor a string can be one. Their constants are listed in the field's comment,
// which tells other languages, and a later check:
//
//	// Named values:
//	//   OPEN = 1
var (
	constantList = regexp.MustCompile(`(?m)^ Named (keys|values):\r?\n((?:   \w+ = .*\n)+)`)
	constantLine = regexp.MustCompile(`(\w+) = ([^\r\n]*)`)
)

// constantComment writes the lists for f.
func (w *writer) constantComment(indent string, f *protoschema.Field) {
	if f.Shape == protoschema.Map {
		w.listConstants(indent, "keys", f.Key)
	}
	if !isEnum(f.Value) && wellKnownFiles[f.Value.Kind] == "" {
		w.listConstants(indent, "values", f.Value)
	}
}

func (w *writer) listConstants(indent, what string, e protoschema.Element) {
	t := e.Type.(*gotype.Proto)
	list := slices.DeleteFunc(constants(t), func(c *types.Const) bool {
		return c.Val().Kind() != constant.Int && c.Val().Kind() != constant.String
	})
	if len(list) == 0 || e.Kind == protoschema.Text { // only a run of its method would tell their text
		return
	}
	slices.SortStableFunc(list, func(a, b *types.Const) int {
		switch {
		case constant.Compare(a.Val(), token.LSS, b.Val()):
			return -1
		case constant.Compare(a.Val(), token.GTR, b.Val()):
			return 1
		}
		return 0
	})
	w.printf("%s// Named %s:\n", indent, what)
	names := scope{}
	for _, c := range list {
		w.printf("%s//   %s = %s\n", indent, names.claim(strings.ToUpper(cmp.Or(bareName(c, t), "value"))), c.Val().ExactString())
	}
}

// bareName returns the name of c in snake case, without that of its type before it.
func bareName(c *types.Const, t *gotype.Proto) string {
	return strings.TrimPrefix(snakeCase(c.Name()), snakeCase(gotype.Declared(t.Type).Name())+"_")
}

// A namedValue is a value of an enum, or a line of a field's list.
type namedValue struct {
	name, value string
	at          protoreflect.Descriptor // the enum's value, or the field
}

func namedValues(f protoreflect.FieldDescriptor) (list []namedValue) {
	if f.Enum() != nil {
		for v := range each(f.Enum().Values()) {
			list = append(list, namedValue{string(v.Name()), fmt.Sprint(v.Number()), v})
		}
		return list
	}
	what, comments := commentsOn(f)
	for _, found := range constantList.FindAllStringSubmatch(comments.LeadingComments, -1) {
		if found[1] == what && !f.IsMap() {
			for _, line := range constantLine.FindAllStringSubmatch(found[2], -1) {
				list = append(list, namedValue{line[1], line[2], f})
			}
		}
	}
	return list
}

// key is the same for one constant in an enum and in a list, whatever the style of its name.
func (v namedValue) key() string {
	if _, inEnum := v.at.(protoreflect.EnumValueDescriptor); inEnum {
		return strings.TrimPrefix(folded(v.name), folded(string(v.at.Parent().Name())))
	}
	return folded(v.name)
}

// constants compares the named values of two fields, in whichever form each has them.
func (c *checker) constants(before, now protoreflect.FieldDescriptor) {
	if before.Enum() != nil && now.Enum() != nil && !c.isFirst(before.Enum(), now.Enum()) {
		return
	}
	old, current := namedValues(before), namedValues(now)
	if old == nil && current != nil && now.Enum() == nil {
		c.note(before, "the file doesn't list its constants, so they were not checked")
	}
	if current == nil {
		return
	}
	values, names := map[string]string{}, map[string]string{}
	for _, v := range current {
		values[v.key()], names[v.value] = v.value, v.name
		if before.Enum() != nil && isReserved(before.Enum(), v.value) {
			c.breaks(before.Enum(), "the new value %s takes the reserved number %s", v.name, v.value)
		}
	}
	for _, v := range old {
		subject, its := "it", "its number"
		if v.at == before {
			subject, its = "the constant "+v.name, "the constant "+v.name
		}
		switch value, kept := values[v.key()]; {
		case kept && value != v.value:
			c.breaks(v.at, "%s has changed from %s to %s", its, v.value, value)
		case kept:
		case names[v.value] != "":
			c.note(v.at, fmt.Sprintf("%s is now named %s; that is safe only if %s means the same", subject, names[v.value], v.value))
		case v.value != "0": // an enum must have a zero, but a Go type needn't name it
			c.note(v.at, fmt.Sprintf("%s is gone; don't give %s another meaning", subject, v.value))
		}
	}
}

func isReserved(enum protoreflect.EnumDescriptor, value string) bool {
	var number protoreflect.EnumNumber
	_, err := fmt.Sscan(value, &number)
	return err == nil && enum.ReservedRanges().Has(number)
}
