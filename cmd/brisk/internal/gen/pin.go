package gen

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/jsongen"
)

// pin notes that the code is right only as long as t, if it is a named type, stays as it is.
func (g *generator) pin(t types.Type) {
	if gotype.Declared(t) != nil && !slices.Contains(g.pinned, t) {
		g.pinned = append(g.pinned, t)
	}
}

// pins writes declarations that stop compiling when a pinned type changes.
func (g *generator) pins() {
	embedded := map[types.Type]string{}
	for _, t := range g.pinned {
		if embedded[t] = g.spell(t); clashes(gotype.Declared(t).Name()) {
			embedded[t] = g.function("Alias")
			g.printf("\ntype %s = %s", embedded[t], g.spell(t))
		}
	}
	g.printf("\n// If one of these doesn't compile, its type has changed. Run brisk gen again.\nvar (")
	for _, t := range g.pinned {
		name := g.spell(t)
		if s := gotype.Struct(t); s != nil {
			// An assignment compares the tags too, as a conversion would not.
			g.printf("_ %s = struct {", name)
			for i := range s.NumFields() {
				g.printf("%s", g.spellField(s.Field(i), s.Tag(i)))
			}
			g.printf("}{}")
		} else {
			g.printf("_ = (*%s)((*%s)(nil))", g.spell(t.Underlying()), name)
		}
		g.printf("_ %[1]s.CodecMethods = struct{ %[2]s; %[1]s.CodecMethods }{}\n", g.support, embedded[t])
	}
	for _, alias := range g.aliases {
		if alias.Obj().Pkg() == g.own && g.canSpell(alias.Rhs()) {
			g.printf("_ *%s = (*%s)(nil)", g.spell(alias), g.spell(alias.Rhs()))
		}
	}
	g.printf(")")
}

// clashes reports whether a field of this name can't stand beside an embedded jsongen.CodecMethods.
func clashes(name string) bool {
	methods := reflect.TypeFor[jsongen.CodecMethods]()
	_, hides := methods.MethodByName(name)
	return hides || name == methods.Name()
}

func (g *generator) spellField(f *types.Var, tag string) string {
	text := g.spell(f.Type())
	if !f.Embedded() {
		text = f.Name() + " " + text
	}
	if tag != "" {
		text += " " + gosource.Literal(tag)
	}
	return text
}
