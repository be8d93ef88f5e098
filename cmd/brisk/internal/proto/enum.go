package proto

import (
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// isEnum reports whether e has constants, and its bytes are those of an enum. Without the option enum
// that needs a type whose every value fits in an int32, or other languages would cut some short.
func isEnum(e protoschema.Element) bool {
	fits := e.Kind == protoschema.Int32 || e.Kind == protoschema.Uint32 && e.Type.Kind() != reflect.Uint32
	return (fits || e.Kind == protoschema.Enum) && len(constants(e.Type.(*gotype.Proto))) > 0
}

type enumValue struct {
	name   string
	number int64
	pos    token.Pos
}

// enum writes the constants of t in the style that Protobuf asks for: ColorRed and Red both become COLOR_RED.
func (w *writer) enum(t *gotype.Proto, name string) {
	var values []enumValue
	for _, c := range constants(t) {
		number, exact := constant.Int64Val(c.Val())
		if !exact || number < math.MinInt32 || number > math.MaxInt32 {
			w.err = errors.Join(w.err, fmt.Errorf("the constant %s of the enum %v doesn't fit in an int32", c.Name(), t))
		}
		values = append(values, enumValue{bareName(c, t), number, c.Pos()})
	}
	if !slices.ContainsFunc(values, func(v enumValue) bool { return v.number == 0 }) {
		values = append(values, enumValue{name: "unspecified"})
	}
	// Zero must come first. Names for one number keep the order of the alphabet, which no edit upsets.
	slices.SortStableFunc(values, func(a, b enumValue) int { return cmp.Compare(uint32(a.number), uint32(b.number)) })
	w.printf("enum %s {\n", name)
	if len(slices.CompactFunc(slices.Clone(values), func(a, b enumValue) bool { return a.number == b.number })) < len(values) {
		w.printf("  option allow_alias = true;\n")
	}
	for _, v := range values {
		w.comment("  ", v.pos)
		w.printf("  %s = %d;\n", w.values.claim(strings.ToUpper(snakeCase(name)+"_"+cmp.Or(v.name, "value"))), v.number)
	}
	w.printf("}\n")
}

// constants returns those of type t that its package declares, in the order of the alphabet.
// An exported type has only exported ones; the others are bounds and the like.
func constants(t *gotype.Proto) (list []*types.Const) {
	name := gotype.Declared(t.Type)
	if name == nil {
		return nil
	}
	scope := name.Pkg().Scope()
	for _, member := range scope.Names() {
		c, ok := scope.Lookup(member).(*types.Const)
		if ok && types.Identical(c.Type(), t.Type) && (c.Exported() || !name.Exported()) {
			list = append(list, c)
		}
	}
	return list
}
