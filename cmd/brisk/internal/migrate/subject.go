package migrate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A subject is a type that a package passes to JSON.
type subject struct {
	typ    types.Type
	locals []*types.TypeName // the types from inside functions that the test must declare again
}

// A finder collects the subjects of one package.
type finder struct {
	*migration
	pkg      *types.Package
	info     *types.Info
	defined  map[*types.TypeName]types.Type // the right-hand sides of the package's type declarations
	subjects []subject
	seen     typeutil.Map
	grew     bool // a function was found to pass its argument on
}

func (m *migration) findSubjects(pkg *types.Package, files []*file, info *types.Info) *finder {
	f := &finder{migration: m, pkg: pkg, info: info, defined: map[*types.TypeName]types.Type{}}
	for f.grew = true; f.grew; {
		f.grew = false
		for _, in := range files {
			for n := range ast.Preorder(in.syntax) {
				f.visit(n)
			}
		}
	}
	return f
}

func (f *finder) visit(n ast.Node) {
	switch n := n.(type) {
	case *ast.TypeSpec:
		if name, ok := f.info.Defs[n.Name].(*types.TypeName); ok {
			f.defined[name] = f.info.TypeOf(n.Type)
		}
	case *ast.CallExpr:
		callee, ok := typeutil.Callee(f.info, n).(*types.Func)
		if !ok {
			return
		}
		parameters := callee.Origin().Signature().Params()
		for i, argument := range n.Args[:min(len(n.Args), parameters.Len())] {
			if parameter := parameters.At(i); isInterface(parameter.Type()) && (f.sinks[parameter.Pos()] || takesJSON(callee, parameter)) {
				f.pass(argument)
			}
		}
	case *ast.Ident:
		parameters, instance := typeParametersOf(f.info.Uses[n]), f.info.Instances[n]
		for i := range min(parameters.Len(), instance.TypeArgs.Len()) {
			if f.sinks[parameters.At(i).Obj().Pos()] {
				f.add(instance.TypeArgs.At(i), n.Pos())
			}
		}
	}
}

// takesJSON reports whether a parameter is the value that a JSON library encodes or decodes.
func takesJSON(callee *types.Func, parameter *types.Var) bool {
	s := sourceOf(callee)
	isJSON := s != nil && s.dropIn == jsonDropIn || callee.Pkg() != nil && callee.Pkg().Path() == briskJSON
	return isJSON && parameter.Type().Underlying().(*types.Interface).Empty() &&
		slices.ContainsFunc([]string{"Marshal", "Unmarshal", "Encode", "Decode", "Append", "Write"}, func(verb string) bool { return strings.HasPrefix(callee.Name(), verb) })
}

func (f *finder) pass(argument ast.Expr) {
	if address, ok := argument.(*ast.UnaryExpr); ok && address.Op == token.AND {
		argument = address.X
	}
	if v, ok := f.info.Uses[nameOf(argument)].(*types.Var); ok && v.Kind() == types.ParamVar && isInterface(v.Type()) {
		f.sink(v.Pos())
	}
	f.add(f.info.TypeOf(argument), argument.Pos())
}

func (f *finder) sink(pos token.Pos) {
	f.grew = f.grew || !f.sinks[pos]
	f.sinks[pos] = true
}

func (f *finder) add(t types.Type, pos token.Pos) {
	for {
		pointer, ok := types.Unalias(t).(*types.Pointer)
		if !ok {
			break
		}
		t = pointer.Elem()
	}
	if t == nil || isInterface(t) || f.seen.At(t) != nil {
		return
	}
	n := naming{finder: f}
	n.visit(t)
	switch {
	case n.generic || !n.users:
		return
	case n.obstacle == "" && !f.fileAt(pos).isPortable():
		n.obstacle = "not every build has this file"
	case n.obstacle == "" && hasAdditions(t, map[types.Type]bool{}):
		n.obstacle = "it uses brisk's additions, and so is meant to differ"
	}
	if n.obstacle == "" {
		f.seen.Set(t, true)
		f.subjects = append(f.subjects, subject{t, n.locals})
	} else if f.fileAt(pos).selected {
		f.skip(pos, "%s is not compared: %s", shortName(t), n.obstacle)
	}
}

func (m *migration) skip(pos token.Pos, format string, args ...any) {
	m.skipped = append(m.skipped, Finding{m.position(pos), fmt.Sprintf(format, args...)})
}

// A naming works out whether a test at the top of the package can spell a type.
type naming struct {
	*finder
	users    bool // some of it is the user's
	generic  bool
	obstacle string
	locals   []*types.TypeName
}

func (n *naming) visit(t types.Type) {
	switch t := t.(type) {
	case *types.TypeParam:
		n.generic = true
		n.sink(t.Obj().Pos())
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		n.visitName(t.Obj())
		for argument := range t.TypeArgs().Types() {
			n.visit(argument)
		}
	case *types.Basic:
		if t.Kind() == types.Invalid || t.Kind() == types.UnsafePointer {
			n.obstacle = "it has a type from C or unsafe"
		}
	case *types.Struct:
		n.users = true
		for field := range t.Fields() {
			if !field.Exported() && field.Pkg() != n.pkg {
				n.obstacle = "it has a private field of another package"
			}
			n.visit(field.Type())
		}
	default:
		for _, part := range gotype.Parts(t) {
			n.visit(part)
		}
	}
}

func (n *naming) visitName(name *types.TypeName) {
	pkg := name.Pkg()
	if pkg == nil {
		return
	}
	in, isLocal := n.fileAt(name.Pos()), name.Parent() != pkg.Scope()
	n.users = n.users || in != nil
	switch {
	case in != nil && !in.isPortable():
		n.obstacle = "not every build has " + name.Name()
	case pkg != n.pkg && (isLocal || !name.Exported() || !gosource.CanImport(n.pkg.Path(), pkg.Path())):
		n.obstacle = "this package can't name " + name.Name()
	case isLocal && !slices.Contains(n.locals, name):
		n.locals = append(n.locals, name)
		n.visit(n.defined[name])
	}
}

// hasAdditions reports whether t holds a brisk tag or an Appender.
func hasAdditions(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if gotype.Method(t, "AppendBriskJSON") != nil {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for i := range u.NumFields() {
			field := u.Field(i)
			if reflect.StructTag(u.Tag(i)).Get("brisk") != "" || (field.Exported() || field.Embedded()) && hasAdditions(field.Type(), seen) {
				return true
			}
		}
	case container:
		return hasAdditions(u.Elem(), seen)
	}
	return false
}
