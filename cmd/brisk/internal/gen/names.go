package gen

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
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
	name := wanted
	for i := 2; n.taken[name] || n.own.Scope().Lookup(name) != nil || types.Universe.Lookup(name) != nil; i++ {
		name = wanted + strconv.Itoa(i)
	}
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

func (n *names) importDeclaration() string {
	var standard, others string
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		line := strconv.Quote(path) + "\n"
		if !strings.HasSuffix("/"+path, "/"+n.imports[path]) {
			line = n.imports[path] + " " + line
		}
		if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") {
			others += line
		} else {
			standard += line
		}
	}
	return fmt.Sprintf("import (\n%s\n%s)\n", standard, others)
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
	var parts []types.Type
	switch t := t.(type) {
	case *types.Basic:
		g.invalid = g.invalid || t.Kind() == types.Invalid
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		if parts = slices.Collect(t.TypeArgs().Types()); !g.canName(t.Obj()) || !g.canImport(t.Obj().Pkg()) {
			return false
		}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	case *types.Struct:
		return g.canSpellAll(slices.Collect(t.Fields()), true)
	case *types.Signature:
		return g.canSpellAll(slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()), false)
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

func (g *generator) canSpellAll(variables []*types.Var, byName bool) bool {
	return !slices.ContainsFunc(variables, func(v *types.Var) bool { return byName && !g.canName(v) || !g.canSpell(v.Type()) })
}

func (n *names) canName(object types.Object) bool {
	return object.Exported() || object.Pkg() == nil || object.Pkg() == n.own
}

func (n *names) canImport(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	at := strings.LastIndex("/"+pkg.Path()+"/", "/internal/")
	return at < 0 || at > 0 && strings.HasPrefix(n.own.Path()+"/", pkg.Path()[:at])
}

// literal returns text as a Go string.
func literal(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
