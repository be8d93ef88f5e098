package payloadtest

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
)

// A twinWriter reads printed types, and writes types of the same data that Protobuf can hold:
// with field numbers, and with a message around whatever has no form where it stands.
type twinWriter struct {
	declared map[string]ast.Expr
	out      strings.Builder
}

// withTwins returns the printed file with names of its own, and a file that registers it as subject i.
func withTwins(i int, source []byte) (printed, twins string, _ error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", "", err
	}
	prefix := fmt.Sprintf("T%d_", i)
	w := twinWriter{declared: map[string]ast.Expr{}}
	var specs []*ast.TypeSpec
	var rename func(ast.Node) bool
	rename = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.TypeSpec:
			specs, w.declared[prefix+n.Name.Name] = append(specs, n), n.Type
		case *ast.Field:
			ast.Inspect(n.Type, rename)
			return false
		case *ast.SelectorExpr:
			return false
		case *ast.Ident:
			if n.IsExported() {
				n.Name = prefix + n.Name
			}
		}
		return true
	}
	ast.Inspect(file, rename)
	var text strings.Builder
	if err := format.Node(&text, files, file); err != nil {
		return "", "", err
	}
	for _, spec := range specs {
		w.declare(spec.Name.Name, spec.Type)
	}
	return text.String(), fmt.Sprintf(`package main
import ("encoding/json"; "reflect"; "time"; "github.com/brisk-go/brisk")
var (_ json.Number; _ time.Time)
func init() {
	subjects[%d] = subject{reflect.TypeFor[%[2]s](), reflect.TypeFor[Twin%[2]s](), brisk.NewMask[%[2]s], brisk.NewMask[Twin%[2]s]}
}
%s`, i, prefix+"Message", &w.out), nil
}

func wrapper(field string) string { return "struct { Wrapped " + field + " `proto:\"1\"` }" }

func (w *twinWriter) declare(name string, t ast.Expr) {
	s, ok := t.(*ast.StructType)
	if star, isPointer := t.(*ast.StarExpr); isPointer && w.isStruct(star.X) {
		fmt.Fprintf(&w.out, "type Twin%s = %s\n", name, w.field(star.X))
		return
	} else if !ok {
		fmt.Fprintf(&w.out, "type Twin%s %s\n", name, wrapper(w.field(t)))
		return
	}
	fmt.Fprintf(&w.out, "type Twin%s struct {\n", name)
	for i, f := range s.Fields.List {
		fmt.Fprintf(&w.out, "%s %s %s proto:\"%d\"`\n", f.Names[0], w.field(f.Type), strings.TrimSuffix(f.Tag.Value, "`"), i+1)
	}
	w.out.WriteString("}\n")
}

func (w *twinWriter) isStruct(t ast.Expr) bool {
	name, ok := t.(*ast.Ident)
	if ok {
		_, ok = w.declared[name.Name].(*ast.StructType)
	}
	return ok
}

func (w *twinWriter) field(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.StarExpr:
		return "*" + w.field(t.X)
	case *ast.IndexExpr: // an Optional
		inner := w.field(t.Index)
		if inner == "any" || strings.HasPrefix(inner, "map[") || inner[0] == '[' || inner[0] == '*' {
			return inner
		}
		return "*" + inner
	case *ast.ArrayType:
		return "[]" + w.element(t.Elt)
	case *ast.MapType:
		return "map[string]" + w.element(t.Value)
	case *ast.SelectorExpr:
		return fmt.Sprint(t.X, ".", t.Sel)
	}
	name := t.(*ast.Ident).Name
	if w.isStruct(t) {
		return "Twin" + name
	} else if w.declared[name] != nil {
		return w.field(w.declared[name])
	}
	return name
}

func (w *twinWriter) element(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.Ident:
		if t.IsExported() {
			return "Twin" + t.Name
		}
	case *ast.StarExpr:
		if !w.isStruct(t.X) {
			return wrapper(w.field(t))
		}
	case *ast.ArrayType, *ast.MapType:
		return wrapper(w.field(t))
	}
	return w.field(t)
}
