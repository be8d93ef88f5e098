// Package source type-checks the declarations of a Go package, for the commands that start from types.
package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Load reads the one package that pattern names, as the go command would in dir. What it imports is read
// from source too, since the compiler's own format changes with the releases of Go.
// The overlay replaces files, by their absolute paths. Faults in types are left to [TypeErrors].
func Load(dir, pattern string, overlay map[string][]byte) (*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedTypes | packages.NeedSyntax | packages.NeedImports | packages.NeedDeps
	found, err := packages.Load(&packages.Config{Mode: mode, Dir: dir, ParseFile: parseDeclarations, Overlay: overlay}, pattern)
	if err != nil {
		return nil, err
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%s matches %d packages, and must match one", pattern, len(found))
	}
	for _, e := range found[0].Errors {
		if e.Kind != packages.TypeError {
			err = errors.Join(err, errors.New(strings.TrimPrefix(e.Error(), "-: ")))
		}
	}
	if err != nil {
		return nil, errors.Join(err, TypeErrors(found[0]))
	}
	return found[0], nil
}

// TypeErrors returns the faults in the declarations of pkg.
func TypeErrors(pkg *packages.Package) (err error) {
	for _, e := range pkg.TypeErrors {
		if !e.Soft { // such as an import that only the bodies use
			err = errors.Join(err, e)
		}
	}
	return err
}

// parseDeclarations gives each function the body "for {}", which suits any and takes no time to check.
func parseDeclarations(positions *token.FileSet, name string, source []byte) (*ast.File, error) {
	file, err := parser.ParseFile(positions, name, source, parser.ParseComments|parser.SkipObjectResolution)
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			f.Body.List = []ast.Stmt{&ast.ForStmt{For: f.Body.Lbrace, Body: &ast.BlockStmt{Lbrace: f.Body.Lbrace, Rbrace: f.Body.Rbrace}}}
		}
	}
	return file, err
}
