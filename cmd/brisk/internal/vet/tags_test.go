package vet

import (
	"encoding/xml"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/brisk-go/brisk/encoding/json"
)

// FuzzTags holds that badtag reports any pair of tags that a codec refuses.
func FuzzTags(f *testing.F) {
	f.Add(`json:"a" xml:"a"`, `json:"b,omitempty" xml:"a"`)
	f.Add(`brisk:"precision=2"`, `brisk:"precision=2" xml:"b>c"`)
	f.Add(`xml:"a>,attr"`, `proto:"1,zigzag" csv:"'"`)
	f.Add(`brisk:required`, `msgpack:"-,"`)
	f.Fuzz(func(t *testing.T, a, b string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", fmt.Sprintf("package p; type T struct{ A float64 %q; B string %q }", a, b), 0)
		check(t, err)
		findings := 0
		p := &analysis.Pass{
			Analyzer: sourceAnalyzer, Fset: fset, Files: []*ast.File{file}, Report: func(analysis.Diagnostic) { findings++ },
			TypesInfo: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}},
		}
		p.Pkg, err = new(types.Config).Check("p", fset, p.Files, p.TypesInfo)
		check(t, err)
		badTag(&pass{newSource(p), p, map[ast.Node]bool{}})

		value := reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "A", Type: reflect.TypeFor[float64](), Tag: reflect.StructTag(a)},
			{Name: "B", Type: reflect.TypeFor[string](), Tag: reflect.StructTag(b)},
		})).Interface()
		for _, err := range []error{xml.Unmarshal([]byte("<t/>"), value), json.Prewarm(value)} {
			if err != nil && findings == 0 {
				t.Errorf("no finding, but: %v", err)
			}
		}
	})
}
