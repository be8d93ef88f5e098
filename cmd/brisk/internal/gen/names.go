package gen

import (
	"go/types"
	"slices"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// names hands out the identifiers of a file.
type names struct {
	own     *types.Package
	prefix  string // of its functions, which another generated file in the package doesn't share
	taken   map[string]bool
	imports map[string]string // by path
}

func newNames(own *types.Package, firstType string) names {
	return names{own, "brisk" + title(firstType), map[string]bool{}, map[string]string{}}
}

func (n *names) fresh(wanted string) string {
	name := gosource.Unused(wanted, func(name string) bool {
		return n.taken[name] || n.own.Scope().Lookup(name) != nil || types.Universe.Lookup(name) != nil
	})
	n.taken[name] = true
	return name
}

func (n *names) function(name string) string { return n.fresh(n.prefix + name) }

func (n *names) importName(path, name string) string {
	if n.imports[path] == "" {
		n.imports[path] = n.fresh(name)
	}
	return n.imports[path]
}

// spell returns t as source code.
func (n *names) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == n.own {
			return ""
		}
		return n.importName(pkg.Path(), pkg.Name())
	})
}

// canSpell reports whether the package can name all that spell would.
func (g *generator) canSpell(t types.Type) bool {
	parts := gotype.Parts(t)
	switch t := t.(type) {
	case *types.Basic:
		g.invalid = g.invalid || t.Kind() == types.Invalid
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		parts = slices.Collect(t.TypeArgs().Types())
		if pkg := t.Obj().Pkg(); !g.canName(t.Obj()) || pkg != nil && !gosource.CanImport(g.own.Path(), pkg.Path()) {
			return false
		}
	case *types.Struct:
		for field := range t.Fields() {
			if !g.canName(field) {
				return false
			}
		}
	case *types.Interface:
		parts = slices.Collect(t.EmbeddedTypes())
		for method := range t.ExplicitMethods() {
			if parts = append(parts, method.Type()); !g.canName(method) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(parts, func(t types.Type) bool { return !g.canSpell(t) })
}

func (n *names) canName(object types.Object) bool {
	return object.Exported() || object.Pkg() == nil || object.Pkg() == n.own
}
