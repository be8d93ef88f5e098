package migrate

import (
	"go/ast"
	"go/types"
	"slices"
)

// judgeNames leaves an import if its file uses a name that the drop-in lacks, or would be given
// one that it can't take.
func (m *migration) judgeNames(files []*file, info *types.Info) {
	for _, f := range files {
		for n := range ast.Preorder(f.syntax) {
			switch n := n.(type) {
			case *ast.Ident:
				m.judgeName(f, n, info.Uses[n])
			case *ast.SelectorExpr:
				m.judgeMember(n, info.Selections[n])
			case *ast.ImportSpec:
				if s := f.siteFor(n); s != nil && isDot(n) {
					m.judgeDot(s, n, info.Scopes[f.syntax])
				}
			}
		}
	}
}

// judgeDot looks for a name that a dot import of the drop-in would declare a second time.
func (m *migration) judgeDot(s *site, spec *ast.ImportSpec, imported *types.Scope) {
	declared := m.declaredBeside(s.file)
	for _, name := range s.source.dropIn.added {
		if declared[name] || imported.Lookup(name) != nil {
			s.pin(spec.Pos(), "brisk's package adds the name %s, which the file has already", name)
		}
	}
}

func isDot(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }

// sourceOf returns the source that declares an object.
func sourceOf(object types.Object) *source {
	if object == nil || object.Pkg() == nil {
		return nil
	}
	return sourceAt(object.Pkg().Path())
}

func isPackageLevel(object types.Object) bool { return object.Parent() == object.Pkg().Scope() }

func (m *migration) judgeName(f *file, name *ast.Ident, object types.Object) {
	from := sourceOf(object)
	s := f.siteOf(from)
	if s == nil || !isPackageLevel(object) {
		return
	}
	s.usesOwn = s.usesOwn || m.graph.spelled(object.Type()) != nil
	if !from.hasOwnAPI() && !slices.Contains(from.dropIn.shared, name.Name) {
		s.pin(name.Pos(), "%s", from.lacks(name.Name))
	}
}

// judgeMember covers the fields and methods of own types, which any file may use.
func (m *migration) judgeMember(selector *ast.SelectorExpr, selection *types.Selection) {
	if selection == nil || sourceOf(selection.Obj()) == nil {
		return
	}
	receiver := selection.Recv()
	if pointer, ok := types.Unalias(receiver).(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	o, _ := m.graph.originOf(receiver)
	if o.name == "" || types.IsInterface(receiver) {
		return
	}
	member := types.Unalias(receiver).(*types.Named).Obj().Name() + "." + selector.Sel.Name
	if from := sourceOf(selection.Obj()); !slices.Contains(from.dropIn.shared, member) {
		o.pin(selector.Sel.Pos(), "%s", from.lacks(member))
	}
}
