package vet

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A source is a package, indexed for the checks. They share it, and don't change it.
type source struct {
	*types.Info
	pkg  *types.Package
	fset *token.FileSet

	tests     map[*ast.File]bool
	parents   map[ast.Node]ast.Node
	mentions  map[types.Object][]*ast.Ident // in the order of the text, with the declaration
	names     map[*ast.CallExpr]string      // see nameOf
	named     map[string][]*ast.CallExpr
	structs   []*ast.StructType
	functions map[ast.Node]*function // by *ast.FuncDecl or *ast.FuncLit
}

func newSource(p *analysis.Pass) *source {
	s := &source{
		Info: p.TypesInfo, pkg: p.Pkg, fset: p.Fset,
		tests: map[*ast.File]bool{}, parents: map[ast.Node]ast.Node{}, mentions: map[types.Object][]*ast.Ident{},
		names: map[*ast.CallExpr]string{}, named: map[string][]*ast.CallExpr{}, functions: map[ast.Node]*function{},
	}
	for _, file := range p.Files {
		s.tests[file] = s.isForTests(file)
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				s.parents[n] = stack[len(stack)-1]
			}
			s.index(n, s.tests[file])
			return true
		})
	}
	s.findHeat()
	return s
}

func (s *source) index(n ast.Node, isTest bool) {
	switch n := n.(type) {
	case *ast.Ident:
		object := s.ObjectOf(n)
		if f, ok := object.(*types.Func); ok {
			object = f.Origin()
		}
		if object != nil && !isTest {
			s.mentions[object] = append(s.mentions[object], n)
		}
	case *ast.CallExpr:
		name := nameOf(typeutil.Callee(s.Info, n))
		if slices.Contains(ginWithForms, name) {
			name = s.ginShorthand(n, name)
		}
		s.names[n], s.named[name] = name, append(s.named[name], n)
	case *ast.StructType:
		s.structs = append(s.structs, n)
	case *ast.FuncDecl, *ast.FuncLit:
		if !isTest {
			s.functions[n] = &function{node: n}
		}
	}
}

var briskPath = reflect.TypeFor[brisk.Limits]().PkgPath()

// shortPath is the same for a package under encoding/ and for brisk's drop-in, and for all major versions of a module.
func shortPath(pkg *types.Package) string {
	path := strings.TrimPrefix(pkg.Path(), briskPath+"/")
	path, _, _ = module.SplitPathVersion(path)
	return strings.TrimPrefix(path, "encoding/")
}

// nameOf names a function or a method as the checks' lists do: "append", "json.Marshal",
// "net/http.Request.Context". A method of one of brisk's Configs counts as the function of its name.
func nameOf(callee types.Object) string {
	switch f := callee.(type) {
	case *types.Builtin:
		return f.Name()
	case *types.Func:
		if f.Pkg() == nil {
			return ""
		}
		if receiver := f.Signature().Recv(); receiver != nil {
			if owner := typeName(receiver.Type()); !isBrisk(f) || !strings.HasSuffix(owner, ".Config") {
				return owner + "." + f.Name()
			}
		}
		return shortPath(f.Pkg()) + "." + f.Name()
	}
	return ""
}

// isJSONV2 reports whether call is of a function of encoding/json/v2 or of its drop-in, which have the names of encoding/json's.
func (s *source) isJSONV2(call *ast.CallExpr) bool {
	f := typeutil.StaticCallee(s.Info, call)
	return f != nil && f.Pkg() != nil && strings.TrimPrefix(f.Pkg().Path(), briskPath+"/") == "encoding/json/v2"
}

func isBrisk(object types.Object) bool {
	return object != nil && object.Pkg() != nil && strings.HasPrefix(object.Pkg().Path()+"/", briskPath+"/")
}

// typeName is nameOf for a declared type, or a pointer to one.
func typeName(t types.Type) string {
	if name := gotype.Declared(indirect(t)); name != nil {
		return shortPath(name.Pkg()) + "." + name.Name()
	}
	return ""
}

func indirect(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// hasMethod reports whether t or *t has one of the named methods.
func hasMethod(t types.Type, names ...string) bool {
	return t != nil && slices.ContainsFunc(names, func(name string) bool { return gotype.Method(t, name) != nil })
}

// calls returns the calls of the named functions, in the order of the text.
func (s *source) calls(names ...string) (all []*ast.CallExpr) {
	for _, name := range names {
		all = append(all, s.named[name]...)
	}
	slices.SortFunc(all, func(a, b *ast.CallExpr) int { return cmp.Compare(a.Pos(), b.Pos()) })
	// In f(g()) and in a method expression the arguments aren't where the checks look for them.
	return slices.DeleteFunc(all, func(call *ast.CallExpr) bool { return !s.isPlain(call) })
}

func (s *source) isPlain(call *ast.CallExpr) bool {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := s.Selections[selector]; selection != nil && selection.Kind() == types.MethodExpr {
			return false
		}
	}
	if len(call.Args) != 1 {
		return true
	}
	_, spread := s.TypeOf(call.Args[0]).(*types.Tuple)
	return !spread
}

// asCall returns n if it is a call of one of the named functions, and otherwise nil.
func (s *source) asCall(n ast.Node, names ...string) *ast.CallExpr {
	if call, ok := n.(*ast.CallExpr); ok && slices.Contains(names, s.names[call]) && s.isPlain(call) {
		return call
	}
	return nil
}

// formatOf returns "json" for a call of json.Marshal, and so on.
func (s *source) formatOf(call *ast.CallExpr) string {
	format, _, _ := strings.Cut(s.names[call], ".")
	return format
}

// selected returns the x and the name of a call x.name(...).
func selected(call *ast.CallExpr) (x ast.Expr, name string) {
	if call != nil {
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return ast.Unparen(selector.X), selector.Sel.Name
		}
	}
	return nil, ""
}

// parent returns the node around n, other than parentheses.
func (s *source) parent(n ast.Node) ast.Node {
	n = s.parents[n]
	if _, ok := n.(*ast.ParenExpr); ok {
		return s.parent(n)
	}
	return n
}

// enclosing returns the innermost T that is n or holds it, or else the zero T.
func enclosing[T ast.Node](s *source, n ast.Node) (found T) {
	for ok := false; n != nil && !ok; n = s.parents[n] {
		found, ok = n.(T)
	}
	return found
}

func within(inner, outer ast.Node) bool {
	return outer != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// contains reports whether some node in root satisfies match.
func contains(root ast.Node, match func(ast.Node) bool) bool {
	for n := range ast.Preorder(root) {
		if match(n) {
			return true
		}
	}
	return false
}

// statements returns those of a block or a clause.
func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// isForTests reports whether file holds tests, or helpers of theirs.
func (s *source) isForTests(file *ast.File) bool {
	if strings.HasSuffix(s.fset.Position(file.Pos()).Filename, "_test.go") {
		return true
	}
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` }) &&
		contains(file, func(n ast.Node) bool {
			f, ok := n.(*ast.Field)
			return ok && strings.HasPrefix(typeName(s.TypeOf(f.Type)), "testing.")
		})
}

func (s *source) inTest(n ast.Node) bool { return s.tests[enclosing[*ast.File](s, n)] }

// describe writes t as the package's own code would.
func (s *source) describe(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == s.pkg {
			return ""
		}
		return other.Name()
	})
}

func every[T any](list []T, match func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !match(item) })
}
