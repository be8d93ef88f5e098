// Package proto writes the .proto file that matches Go structs, and compares it with an older one.
//
// It reads source code and runs none of it. What a struct means is up to protoschema, as it is for the codec.
package proto

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/internal/protoschema"
)

// A Package is a Go package that has been type-checked.
type Package struct {
	types    *types.Package
	comments map[token.Pos]string // by the position of the name that they document
}

// Load reads the one package that pattern names, as the go command would. What it imports is read
// from source too, since the compiler's own format changes with the releases of Go.
func Load(pattern string) (*Package, error) {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedImports | packages.NeedDeps
	found, err := packages.Load(&packages.Config{Mode: mode, ParseFile: parseDeclarations}, pattern)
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
	for _, e := range found[0].TypeErrors {
		if !e.Soft { // such as an import that only the bodies use
			err = errors.Join(err, e)
		}
	}
	if err != nil {
		return nil, err
	}
	return newPackage(found[0].Types, found[0].Syntax), nil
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

func newPackage(checked *types.Package, files []*ast.File) *Package {
	p := &Package{checked, map[token.Pos]string{}}
	for _, file := range files {
		ast.Inspect(file, p.noteComments)
	}
	return p
}

func (p *Package) noteComments(node ast.Node) bool {
	note := func(names []*ast.Ident, groups ...*ast.CommentGroup) {
		for _, name := range names {
			p.comments[name.Pos()] = cmp.Or(groups...).Text()
		}
	}
	switch node := node.(type) {
	case *ast.Field:
		note(node.Names, node.Doc, node.Comment)
	case *ast.GenDecl:
		var shared *ast.CommentGroup
		if len(node.Specs) == 1 {
			shared = node.Doc
		}
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				note([]*ast.Ident{spec.Name}, spec.Doc, shared, spec.Comment)
			case *ast.ValueSpec:
				note(spec.Names, spec.Doc, shared, spec.Comment)
			}
		}
	}
	return true
}

// messages describes the named structs.
func (p *Package) messages(names []string) (messages []*protoschema.Message, err error) {
	var all universe
	var resolver protoschema.Resolver
	var wrongFields error // the resolver's error grows to cover all its calls
	for _, name := range names {
		object, ok := p.types.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			return nil, fmt.Errorf("the package %s has no type %s", p.types.Path(), name)
		}
		if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams().Len() > 0 {
			return nil, fmt.Errorf("%s is generic; name an alias of one of its instances", name)
		}
		var m *protoschema.Message
		if m, wrongFields = resolver.Message(all.typeOf(object.Type())); m == nil {
			return nil, wrongFields
		}
		messages = append(messages, m)
	}
	return messages, wrongFields
}
