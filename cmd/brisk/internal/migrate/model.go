package migrate

import (
	"go/token"
	"go/types"
	"slices"
)

// A substitution replaces a package's own types. It goes as deep as the sources' APIs do.
type substitution map[types.Type]types.Type

func (s substitution) apply(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Pointer:
		if elem := s.apply(t.Elem()); elem != t.Elem() {
			return types.NewPointer(elem)
		}
	case *types.Signature:
		return s.signature(nil, t)
	case *types.Named:
		if other := s[t]; other != nil {
			return other
		}
	}
	return t
}

func (s substitution) signature(receiver *types.Var, t *types.Signature) *types.Signature {
	if t.TypeParams() != nil {
		return t
	}
	tuple := func(old *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range old.Variables() {
			vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), v.Name(), s.apply(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(receiver, nil, nil, tuple(t.Params()), tuple(t.Results()), t.Variadic())
}

// fill copies the named objects into pkg, unless it has them already.
func (s substitution) fill(pkg, from *types.Package, names []string) *types.Package {
	for _, name := range names {
		switch object := from.Scope().Lookup(name).(type) {
		case *types.Func:
			pkg.Scope().Insert(types.NewFunc(object.Pos(), pkg, name, s.signature(nil, object.Signature())))
		case *types.Var:
			pkg.Scope().Insert(types.NewVar(object.Pos(), pkg, name, s.apply(object.Type())))
		case *types.Const, *types.TypeName:
			pkg.Scope().Insert(object)
		}
	}
	pkg.MarkComplete()
	return pkg
}

// view returns a package that checks just as the real one does, but whose own types are spelled
// with aliases that belong to owner.
func (g *graph) view(s *source, actual *types.Package, owner *node) *types.Package {
	pkg, aliases := types.NewPackage(actual.Path(), actual.Name()), substitution{}
	for _, name := range s.own {
		if object := actual.Scope().Lookup(name); object != nil {
			alias := types.NewAlias(types.NewTypeName(object.Pos(), pkg, name, nil), object.Type())
			pkg.Scope().Insert(alias.Obj())
			aliases[object.Type()] = alias
			g.origins[alias.Obj()] = origin{owner, s.typeName(name)}
			g.origins[object] = origin{g.shared(s), s.typeName(name)}
		}
	}
	return aliases.fill(pkg, actual, actual.Scope().Names())
}

// standIn returns a model of the drop-in for a standard package, made from that package.
func (c *checker) standIn(s *source) *types.Package {
	if pkg := c.standIns[s]; pkg != nil {
		return pkg
	}
	std := c.check(c.build.byID[s.path]).types
	pkg, fresh := types.NewPackage(s.target(), std.Name()), substitution{}
	declare := func(name string, fields []*types.Var) *types.Named {
		private := types.NewField(token.NoPos, pkg, "_", types.Typ[types.Int], false)
		t := types.NewNamed(types.NewTypeName(token.NoPos, pkg, name, nil), types.NewStruct(append(fields, private), nil), nil)
		pkg.Scope().Insert(t.Obj())
		return t
	}
	for _, name := range s.own {
		old := std.Scope().Lookup(name).Type().(*types.Named)
		has := func(member types.Object) bool { return slices.Contains(s.dropIn.shared, name+"."+member.Name()) }
		t := declare(name, slices.DeleteFunc(slices.Collect(old.Underlying().(*types.Struct).Fields()), func(v *types.Var) bool { return !has(v) }))
		fresh[old] = t
		for method := range old.Methods() {
			if has(method) {
				receiver := types.NewParam(token.NoPos, pkg, "", fresh.apply(method.Signature().Recv().Type()))
				t.AddMethod(types.NewFunc(token.NoPos, pkg, method.Name(), fresh.signature(receiver, method.Signature())))
			}
		}
	}
	if s.path == standardJSON { // the additions that a migration's own output uses
		config := declare("Config", nil)
		for _, name := range configMethods {
			receiver := types.NewParam(token.NoPos, pkg, "", config)
			config.AddMethod(types.NewFunc(token.NoPos, pkg, name, fresh.signature(receiver, std.Scope().Lookup(name).Type().(*types.Signature))))
		}
		on := types.NewTuple(types.NewParam(token.NoPos, pkg, "on", types.Typ[types.Bool]))
		pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, "UseStandard", types.NewSignatureType(nil, nil, nil, on, nil, false)))
	}
	c.standIns[s] = fresh.fill(pkg, std, s.dropIn.shared)
	return pkg
}
