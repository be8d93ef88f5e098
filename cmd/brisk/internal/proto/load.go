// Package proto writes the .proto file that matches Go structs, and compares it with an older one.
//
// It reads source code and runs none of it. What a struct means is up to protoschema, as it is for the codec.
package proto

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A Package is a Go package that has been type-checked.
type Package struct {
	types    *types.Package
	comments map[token.Pos]string // by the position of the name that they document
}

// Load reads the one package that pattern names, as the go command would.
func Load(pattern string) (*Package, error) {
	pkg, err := loader.Config{}.Declarations(pattern)
	if err == nil {
		err = loader.TypeErrors(pkg)
	}
	if err != nil {
		return nil, err
	}
	return newPackage(pkg.Types, pkg.Syntax), nil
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
	var all gotype.Universe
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
		if m, wrongFields = resolver.Message(all.Proto(object.Type())); m == nil {
			return nil, wrongFields
		}
		messages = append(messages, m)
	}
	return messages, wrongFields
}
