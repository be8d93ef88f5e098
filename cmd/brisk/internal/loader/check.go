package loader

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
)

// A checker parses and type-checks packages.
type checker struct {
	roots   []*packages.Package
	bodies  bool // of the roots' functions are checked too
	overlay map[string][]byte

	fset     *token.FileSet
	outlines sync.Map // by file name: a func() (*ast.File, error), as tests make several packages of one file
}

// checkAll gives types to the roots and all that they import, each as soon as its own imports have theirs.
func (c *checker) checkAll() {
	c.fset = token.NewFileSet()
	done := map[*packages.Package]chan struct{}{}
	for pkg := range packages.Postorder(c.roots) {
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
			c.check(pkg, slices.Contains(c.roots, pkg))
			<-cores
		})
	}
	all.Wait()
}

func (c *checker) check(pkg *packages.Package, isRoot bool) {
	pkg.Fset = c.fset
	if pkg.PkgPath == "unsafe" {
		pkg.Types = types.Unsafe
		return
	}
	// The standard library may be of a later Go than this program, and have a few things that it can't read.
	trusted := !isRoot && pkg.Module == nil
	fail := func(err error) {
		if !trusted {
			addError(pkg, err)
		}
	}
	for _, name := range pkg.CompiledGoFiles {
		file, err := c.parse(name, isRoot)
		if err != nil {
			fail(err)
		}
		if file != nil {
			pkg.Syntax = append(pkg.Syntax, file)
		}
	}
	pkg.IllTyped = pkg.IllTyped || len(pkg.Errors) > 0
	if pkg.IllTyped && c.bodies {
		return // any further error would only follow from that one
	}

	whole := isRoot && c.bodies
	config := types.Config{Importer: importsOf(pkg), Sizes: pkg.TypesSizes, IgnoreFuncBodies: !whole, Error: fail}
	if isRoot && pkg.Module != nil && pkg.Module.GoVersion != "" {
		config.GoVersion = "go" + pkg.Module.GoVersion
	}
	if whole {
		pkg.TypesInfo = NewInfo()
	}
	pkg.Types, _ = config.Check(pkg.PkgPath, c.fset, pkg.Syntax, pkg.TypesInfo) // fail has had the errors
	pkg.IllTyped = pkg.IllTyped || len(pkg.Errors) > 0
}

func addError(pkg *packages.Package, err error) {
	kind := packages.ParseError
	switch e := err.(type) {
	case scanner.ErrorList:
		err = e[0] // the rest mostly follow from it
	case types.Error:
		kind = packages.TypeError
		pkg.TypeErrors = append(pkg.TypeErrors, e)
	}
	pkg.Errors = append(pkg.Errors, packages.Error{Msg: err.Error(), Kind: kind})
}

func (c *checker) parse(name string, isRoot bool) (*ast.File, error) {
	var text any // the parser reads the file unless this is set
	if replaced, ok := c.overlay[name]; ok {
		text = replaced
	}
	if isRoot {
		return parser.ParseFile(c.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	}
	outline, _ := c.outlines.LoadOrStore(name, sync.OnceValues(func() (*ast.File, error) {
		file, err := parser.ParseFile(c.fset, name, text, parser.SkipObjectResolution)
		if file != nil {
			DropBodies(file)
		}
		return file, err
	}))
	return outline.(func() (*ast.File, error))()
}

// DropBodies empties the functions of file, which hold most of its memory.
func DropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			f.Body.List = nil
		}
	}
}

// NewInfo returns room for what the commands ask of the type checker.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Scopes:       map[ast.Node]*types.Scope{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// An Importer is a function that serves as a [types.Importer].
type Importer func(path string) (*types.Package, error)

// Import calls f.
func (f Importer) Import(path string) (*types.Package, error) { return f(path) }

func importsOf(pkg *packages.Package) Importer {
	return func(path string) (*types.Package, error) {
		switch imported := pkg.Imports[path]; {
		case path == "unsafe":
			return types.Unsafe, nil
		case imported == nil:
			return nil, errors.New("the go command doesn't list it")
		case len(imported.Syntax) == 0 && len(imported.Errors) > 0:
			return nil, errors.New(imported.Errors[0].Msg)
		default:
			return imported.Types, nil
		}
	}
}
