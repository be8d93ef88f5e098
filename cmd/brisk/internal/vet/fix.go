package vet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	goformat "go/format"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

// changes holds the edits that are to be made to each file.
type changes map[*token.File]*change

type change struct {
	pkg   *packages.Package
	edits fix
}

// add takes the edits of one fix, which are all in one file, unless they overlap those of another.
func (c changes) add(pkg *packages.Package, edits fix) bool {
	file := pkg.Fset.File(edits[0].Pos)
	if c[file] == nil {
		c[file] = &change{pkg: pkg}
	}
	for _, e := range edits {
		if slices.ContainsFunc(c[file].edits, func(old analysis.TextEdit) bool { return e.Pos <= old.End && old.Pos <= e.End }) {
			return false
		}
	}
	c[file].edits = append(c[file].edits, edits...)
	return true
}

// write changes no file until it has the new text of all.
func (c changes) write() error {
	var files []atomicfile.Change
	for file, change := range c {
		old, err := os.ReadFile(file.Name())
		if err != nil {
			return err
		}
		fixed, err := change.apply(file, old)
		if err != nil {
			return fmt.Errorf("can't fix %s: %w", relative(file.Name()), err)
		}
		files = append(files, atomicfile.Change{Path: file.Name(), Old: old, New: fixed})
	}
	_, err := atomicfile.Apply(files)
	return err
}

func (c *change) apply(file *token.File, text []byte) ([]byte, error) {
	if len(text) != file.Size() {
		return nil, errors.New("it has changed since it was read")
	}
	var splices []gosource.Splice
	for _, e := range c.edits {
		splices = append(splices, gosource.Splice{Start: file.Offset(e.Pos), End: file.Offset(e.End), Text: string(e.NewText)})
	}
	return tidy(file.Name(), gosource.Apply(string(text), splices), c.pkg.Imports)
}

// tidy formats text, and removes its unused imports.
func tidy(name, text string, imports map[string]*packages.Package) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Clone(file.Imports) {
		path, _ := strconv.Unquote(spec.Path.Value) // it has been compiled
		if imports[path] == nil {
			continue
		}
		var alias string
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		local := cmp.Or(alias, imports[path].Name)
		// The parser leaves unresolved the names that nothing in the file declares.
		used := slices.ContainsFunc(file.Unresolved, func(id *ast.Ident) bool { return id.Name == local }) //nolint:staticcheck // right for imports
		if !used && local != "_" && local != "." {
			astutil.DeleteNamedImport(fset, file, alias, path)
		}
	}
	var out bytes.Buffer
	if err := goformat.Node(&out, fset, file); err != nil {
		return nil, err
	}
	return goformat.Source(out.Bytes())
}
