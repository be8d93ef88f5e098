package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"go/version"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
)

// A checker type-checks one build, as it is or as it would be.
type checker struct {
	*migration
	build *build
	draft *draft // nil for the code as it is, which is then analysed too
	done  map[*packages.Package]*outcome
	// standIns has the models of those drop-ins that the build can't find.
	standIns map[*source]*types.Package
}

type outcome struct {
	types   *types.Package
	problem error // the first, and only in the user's packages
	settled bool  // nothing that it is made of can change
}

func (m *migration) newChecker(b *build, d *draft) *checker {
	c := &checker{m, b, d, map[*packages.Package]*outcome{}, map[*source]*types.Package{}}
	if d != nil {
		c.standIns = b.first.standIns
		for pkg, o := range b.first.done {
			if o.settled {
				c.done[pkg] = o
			}
		}
	}
	return c
}

func (c *checker) check(pkg *packages.Package) *outcome {
	if o := c.done[pkg]; o != nil {
		return o
	}
	files := c.filesOf(pkg)
	o := &outcome{settled: files == nil}
	c.done[pkg] = o
	config := &types.Config{
		FakeImportC:      true,
		IgnoreFuncBodies: files == nil,
		Importer:         loader.Importer(func(path string) (*types.Package, error) { return c.resolve(pkg, path) }),
		Error:            func(error) {},
	}
	if files == nil {
		o.types, _ = config.Check(pkg.PkgPath, c.positions, c.outlinesOf(pkg), nil)
		return o
	}
	config.GoVersion = files[0].module.language()
	var syntax []*ast.File
	var info *types.Info
	if c.draft == nil {
		info = loader.NewInfo()
		for _, f := range files {
			syntax, o.problem = append(syntax, f.syntax), cmp.Or(o.problem, f.unparsed)
		}
	} else {
		syntax = c.draft.syntaxOf(pkg, files)
		if version.Compare(config.GoVersion, "go"+briskGo) < 0 && c.draft.modules[files[0].module] {
			config.GoVersion = "go" + briskGo
		}
	}
	var err error
	o.types, err = config.Check(pkg.PkgPath, c.positions, syntax, info)
	if o.problem = cmp.Or(o.problem, err); o.problem == nil && info != nil {
		c.analyse(pkg, o.types, files, info)
	}
	return o
}

func (c *checker) analyse(pkg *packages.Package, checked *types.Package, files []*file, info *types.Info) {
	c.graph.own[checked] = true
	c.traceFlows(files, info)
	c.judgeNames(files, info)
	c.judgePeers(pkg, files, info)
	if c.Tests && len(c.builds) == 1 && pkg.ID == pkg.PkgPath {
		c.writeComparison(checked, files, info)
	}
}

// resolve returns what the package from gets for an import.
func (c *checker) resolve(from *packages.Package, path string) (*types.Package, error) {
	path, index, isSite := strings.Cut(path, viewMark)
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	pkg := cmp.Or(from.Imports[path], c.build.byID[path])
	if pkg == nil || len(pkg.GoFiles) == 0 {
		if s := findSource(func(s *source) bool { return s.target() == path }); s != nil && c.build.has(s.path) {
			return c.standIn(s), nil
		}
		if pkg != nil && len(pkg.Errors) > 0 {
			return nil, errors.New(pkg.Errors[0].Msg)
		}
		return nil, errors.New("not found")
	}
	o := c.check(pkg)
	if o.types == nil {
		return nil, errors.New("import cycle")
	}
	c.done[from].settled = c.done[from].settled && o.settled
	s := sourceAt(path)
	if s == nil || len(s.own) == 0 || c.draft != nil {
		return o.types, nil
	}
	owner := &node{foreign: from.PkgPath}
	if i, err := strconv.Atoi(index); isSite && err == nil && i < len(c.files) {
		owner = &c.files[i].siteOf(s).node
	}
	return c.graph.view(s, o.types, owner), nil
}

// outlinesOf returns the declarations of another module's package.
func (c *checker) outlinesOf(pkg *packages.Package) (list []*ast.File) {
	for _, path := range pkg.GoFiles {
		syntax, ok := c.outlines[path]
		if !ok {
			if syntax, _ = parser.ParseFile(c.positions, path, nil, parser.SkipObjectResolution); syntax != nil {
				c.survey(pkg, syntax)
				loader.DropBodies(syntax)
			}
			c.outlines[path] = syntax
		}
		if syntax != nil {
			list = append(list, syntax)
		}
	}
	return list
}

// survey notes where a file of another module looks for a source's types at run time.
func (c *checker) survey(pkg *packages.Package, syntax *ast.File) {
	if strings.HasPrefix(pkg.PkgPath, briskModule+"/") || peerAbove(pkg.PkgPath) != nil {
		return
	}
	for _, spec := range syntax.Imports {
		path := importPath(spec)
		c.notePeerImport(path, spec)
		s := sourceAt(path)
		if s == nil {
			continue
		}
		name := s.nameIn(spec)
		if s.isPeer() {
			c.surveyPeer(s, syntax, name)
		}
		ast.PreorderStack(syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			use, ok := n.(*ast.SelectorExpr)
			if !ok || !isIdent(use.X, name) {
				return true
			}
			if slices.Contains(s.own, use.Sel.Name) {
				c.graph.noteForeignUse(s.typeName(use.Sel.Name), pkg.PkgPath, use, stack)
			}
			return false
		})
	}
}

func isIdent(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name
}

// describe words an error of the parser or the type checker.
func (m *migration) describe(err error) string {
	if e, ok := errors.AsType[types.Error](err); ok {
		return fmt.Sprintf("%s: %s", m.position(e.Pos), unmarked(e.Msg))
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && len(list) > 0 {
		at := list[0].Pos
		at.Filename = m.relative(at.Filename)
		return fmt.Sprintf("%s: %s", at, list[0].Msg)
	}
	return err.Error()
}

// unmarked puts a message on one line, and takes the marks of views out of its import paths.
func unmarked(message string) string {
	for _, s := range sources {
		if before, after, ok := strings.Cut(message, s.path+viewMark); ok {
			message = before + s.path + strings.TrimLeft(after, "0123456789")
		}
	}
	return strings.Join(strings.Fields(message), " ")
}
