package vet

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"
)

// load type-checks the packages that patterns name, each with its tests, and returns those that compile.
// broken is about the rest.
//
// Of their dependencies it checks only the declarations, from source, which go/packages can't be told to do.
// That is far less work than compiling them, and needs no reader for the compiler's format, which changes.
func load(o Options, patterns []string) (sound []*packages.Package, broken []error, err error) {
	config := &packages.Config{
		Dir: o.Dir, Tests: true,
		Mode: packages.NeedName | packages.NeedCompiledGoFiles | packages.NeedImports | packages.NeedDeps |
			packages.NeedModule | packages.NeedForTest | packages.NeedTypesSizes,
	}
	if o.Tags != "" {
		config.BuildFlags = []string{"-tags=" + o.Tags}
	}
	roots, err := packages.Load(config, patterns...)
	if err != nil {
		if _, complaint, ok := strings.Cut(err.Error(), "stderr: "); ok { // the go command's own words
			err = errors.New(strings.TrimSpace(complaint))
		}
		return nil, nil, err
	}
	if roots = withoutTwins(roots); len(roots) == 0 {
		return nil, nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	checkAll(roots)
	victims := map[string][]string{} // by their faults
	for _, pkg := range roots {
		if faults := faultsOf(pkg); pkg.IllTyped {
			victims[faults] = append(victims[faults], cmp.Or(pkg.PkgPath, pkg.ID))
		} else {
			sound = append(sound, pkg)
		}
	}
	for _, faults := range slices.Sorted(maps.Keys(victims)) {
		broken = append(broken, fmt.Errorf("can't compile, and so can't check, %s:%s", strings.Join(victims[faults], ", "), faults))
	}
	return sound, broken, nil
}

// withoutTwins leaves each file in one package: the one with the tests, if there is such.
func withoutTwins(roots []*packages.Package) []*packages.Package {
	tested := map[string]bool{}
	for _, pkg := range roots {
		if pkg.ForTest == pkg.PkgPath {
			tested[pkg.PkgPath] = true
		}
	}
	return slices.DeleteFunc(roots, func(pkg *packages.Package) bool {
		return pkg.ForTest == "" && (tested[pkg.PkgPath] || pkg.Name == "main" && strings.HasSuffix(pkg.ID, ".test"))
	})
}

// A loader parses and type-checks packages.
type loader struct {
	fset     *token.FileSet
	outlines sync.Map // by file name: a func() (*ast.File, error), as tests make several packages of one file
}

// checkAll gives types to roots and all that they import, each as soon as its own imports have theirs.
func checkAll(roots []*packages.Package) {
	l := loader{fset: token.NewFileSet()}
	done := map[*packages.Package]chan struct{}{}
	for pkg := range packages.Postorder(roots) {
		done[pkg] = make(chan struct{})
	}
	var all sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for pkg := range done {
		all.Go(func() {
			defer close(done[pkg])
			for _, imported := range pkg.Imports { // go/packages has cut any cycle
				<-done[imported]
				pkg.IllTyped = pkg.IllTyped || imported.IllTyped
			}
			cores <- struct{}{}
			l.check(pkg, slices.Contains(roots, pkg))
			<-cores
		})
	}
	all.Wait()
}

func (l *loader) check(pkg *packages.Package, whole bool) {
	if pkg.Fset = l.fset; pkg.PkgPath == "unsafe" {
		pkg.Types = types.Unsafe
		return
	}
	// The standard library may be of a later Go than this program, and have a few things that it can't read.
	trusted := !whole && pkg.Module == nil
	fail := func(err error) {
		if !trusted {
			pkg.Errors = append(pkg.Errors, packages.Error{Msg: relative(err.Error())})
		}
	}
	for _, name := range pkg.CompiledGoFiles {
		file, err := l.parse(name, whole)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			err = list[0] // the rest mostly follow from it
		}
		if err != nil {
			fail(err)
		}
		if file != nil {
			pkg.Syntax = append(pkg.Syntax, file)
		}
	}
	if pkg.IllTyped = pkg.IllTyped || len(pkg.Errors) > 0; pkg.IllTyped {
		return
	}
	config := types.Config{Importer: importer(pkg.Imports), Sizes: pkg.TypesSizes, IgnoreFuncBodies: !whole, Error: fail}
	if whole {
		pkg.TypesInfo = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Instances: map[*ast.Ident]types.Instance{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			FileVersions: map[*ast.File]string{},
		}
		if pkg.Module != nil && pkg.Module.GoVersion != "" {
			config.GoVersion = "go" + pkg.Module.GoVersion
		}
	}
	pkg.Types, _ = config.Check(pkg.PkgPath, l.fset, pkg.Syntax, pkg.TypesInfo) // fail has had the errors
	pkg.IllTyped = len(pkg.Errors) > 0
}

func (l *loader) parse(name string, whole bool) (*ast.File, error) {
	if whole {
		return parser.ParseFile(l.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
	}
	outline, _ := l.outlines.LoadOrStore(name, sync.OnceValues(func() (*ast.File, error) {
		file, err := parser.ParseFile(l.fset, name, nil, parser.SkipObjectResolution)
		if file != nil {
			for _, decl := range file.Decls {
				if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
					f.Body.List = nil // most of the memory
				}
			}
		}
		return file, err
	}))
	return outline.(func() (*ast.File, error))()
}

type importer map[string]*packages.Package

func (imports importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := imports[path]; pkg != nil {
		return pkg.Types, nil
	}
	return nil, errors.New("the go command doesn't list it")
}

// faultsOf lists the first few errors of pkg, or else of an import that has some, a line for each.
func faultsOf(pkg *packages.Package) (text string) {
	const most = 10
	for i, e := range pkg.Errors {
		if i == most {
			return text + fmt.Sprintf("\n\tand %d more", len(pkg.Errors)-most)
		}
		text += "\n\t" + strings.TrimPrefix(relative(cmp.Or(e.Pos, "-"))+": ", "-: ") + e.Msg
	}
	for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
		if text == "" && pkg.Imports[path].IllTyped {
			text = faultsOf(pkg.Imports[path])
		}
	}
	return text
}
