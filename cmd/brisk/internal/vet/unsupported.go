package vet

import (
	"go/ast"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A capacity is what decides which types a format can hold.
type capacity struct {
	*format.Format
	encodes map[string]int // the calls that encode, and the index of their value; -1 for all arguments
	methods []string       // by which a type takes over its own encoding
	// fields returns those of a struct that take part.
	fields func(*types.Struct) []field
	// refuses reports whether the format has no form for t, whatever t holds.
	refuses func(t types.Type) bool
}

var (
	textMethods = []string{"MarshalText", "AppendText"}
	jsonMethods = format.JSON.Writers()
)

// capacityOf takes f to hold any data, in the fields that its rules give, unless it is known to differ.
func capacityOf(f *format.Format) *capacity {
	c := &capacity{f, valuesOf(encodeVerbs, f), f.Writers(), writtenBy(f.Rules), isNotData}
	switch f {
	case format.JSON:
		maps.Copy(c.encodes, map[string]int{
			ginContext + ".JSON": 1, ginContext + ".IndentedJSON": 1, ginContext + ".PureJSON": 1, ginContext + ".AbortWithStatusJSON": 1,
			echoContext + ".JSON": 1, echoContext + ".JSONPretty": 1, fiberContext + ".JSON": 0,
		})
		c.refuses = func(t types.Type) bool {
			m, isMap := t.Underlying().(*types.Map)
			return isNotData(t) || isMap && !isJSONKey(m.Key())
		}
	case format.XML:
		maps.Copy(c.encodes, map[string]int{ginContext + ".XML": 1, echoContext + ".XML": 1})
		delete(c.encodes, "xmlstream.Prewarm") // which may be given a type that is only read
		c.fields = xmlFields
		c.refuses = func(t types.Type) bool { return isNotData(t) || gotype.Kind(t) == reflect.Map }
	case format.Gob:
		c.fields = gobFields
		c.refuses = func(t types.Type) bool {
			s, isStruct := t.Underlying().(*types.Struct)
			return isCode(t) || isStruct && s.NumFields() > 0 && len(gobFields(s)) == 0
		}
	}
	return c
}

func isCode(t types.Type) bool {
	return gotype.Kind(t) == reflect.Chan || gotype.Kind(t) == reflect.Func
}

func isNotData(t types.Type) bool {
	return isCode(t) || slices.Contains([]reflect.Kind{reflect.Complex64, reflect.Complex128, reflect.UnsafePointer}, gotype.Kind(t))
}

func isJSONKey(t types.Type) bool {
	if _, isParameter := types.Unalias(t).(*types.TypeParam); isParameter || hasMethod(t, textMethods...) {
		return true
	}
	switch schema.ClassOf(mirror(t)) {
	case schema.String, schema.Int, schema.Uint:
		return true
	case schema.Float:
		return compat.V2
	}
	return compat.V2 && (types.IsInterface(t) || gotype.Kind(t) == reflect.Pointer)
}

// writtenBy leaves out the fields with omitzero, which are never looked at while they are nil.
func writtenBy(rules schema.Rules) func(*types.Struct) []field {
	return func(s *types.Struct) []field {
		return slices.DeleteFunc(resolve(s, rules, nil), func(f field) bool { return f.OmitZero })
	}
}

func xmlFields(s *types.Struct) (list []field) {
	for i := range s.NumFields() {
		if f := s.Field(i); f.Exported() && reflect.StructTag(s.Tag(i)).Get("xml") != "-" && !hasOption(s.Tag(i), "xml", "omitempty") {
			list = append(list, field{Var: f})
		}
	}
	return list
}

func gobFields(s *types.Struct) (list []field) {
	for f := range s.Fields() {
		if f.Exported() && !isCode(indirect(f.Type())) {
			list = append(list, field{Var: f})
		}
	}
	return list
}

// find returns the first type in t that the format refuses, and the fields that lead there.
func (f *capacity) find(t types.Type, seen *typeutil.Map) (refused types.Type, path string) {
	if seen.Set(t, true) != nil {
		return nil, ""
	}
	if value := gotype.OptionalOf(t); value != nil && f.Format != format.Gob {
		return f.find(value, seen)
	}
	if hasMethod(t, f.methods...) {
		return nil, ""
	}
	if f.refuses(t) {
		return t, ""
	}
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return f.find(t.Elem(), seen)
	case *types.Struct:
		for _, field := range f.fields(t) {
			if refused, path := f.find(field.Type(), seen); refused != nil {
				return refused, "." + field.Var.Name() + path
			}
		}
	}
	return nil, ""
}

func unsupportedType(p *pass) {
	for _, f := range format.All {
		if f != format.Protobuf && f != format.CSV { // which have checks of their own
			c := capacityOf(f)
			p.eachValue(c.encodes, func(arg ast.Expr) { p.checkValue(arg, c) })
		}
	}
	p.checkDurations()
	p.eachValue(valuesOf(decodeVerbs, untypedFormats...), func(arg ast.Expr) {
		// A field that can't be decoded does no harm until the input has it.
		if t := indirect(p.TypeOf(arg)); isNotData(t) && types.NewMethodSet(types.NewPointer(t)).Len() == 0 {
			p.report(arg, "nothing can be decoded into the type %s; use another type", p.describe(t))
		}
	})
	p.eachValue(map[string]int{"binary.Read": 2, "binary.Write": 2, "binary.Decode": 2, "binary.Encode": 2, "binary.Append": 2}, func(arg ast.Expr) {
		t := indirect(p.TypeOf(arg))
		if slice, ok := t.Underlying().(*types.Slice); ok {
			t = slice.Elem()
		}
		if types.IsInterface(t) {
			return
		}
		if refused := unsized(t); refused != nil {
			p.report(arg, "encoding/binary can't hold the type %s, which has no fixed size; use a type such as int32, or an array", p.describe(refused))
		}
	})
	messages := valuesOf(encodeVerbs, format.Protobuf)
	maps.Copy(messages, valuesOf(decodeVerbs, format.Protobuf))
	p.eachValue(messages, func(arg ast.Expr) {
		if t := indirect(p.TypeOf(arg)); !types.IsInterface(t) && typeName(t) != briskPath+".Masked" {
			if faults := protoFaults(t); len(faults) > 0 {
				p.report(arg, "%s", faults[0])
			}
		}
	})
	p.checkRows()
}

// checkDurations finds a time.Duration in what encoding/json/v2 is to encode. That has no form for one, unless an option gives it.
func (p *pass) checkDurations() {
	c := capacityOf(format.JSON)
	c.refuses = func(t types.Type) bool { return typeName(t) == "time.Duration" }
	for _, call := range p.calls("json.Marshal", "json.MarshalWrite") {
		index := c.encodes[p.names[call]]
		if !p.isJSONV2(call) || len(call.Args) > index+1 || p.mayBeMeantToFail(call) {
			continue
		}
		if refused, path := c.find(p.TypeOf(call.Args[index]), new(typeutil.Map)); refused != nil {
			p.report(call.Args[index], "encoding/json/v2 has no form for the time.Duration in %s%s; pass encoding/json's FormatDurationAsNano(true), or change its type",
				types.ExprString(call.Args[index]), path)
		}
	}
}

// checkValue looks at the type of e, and into a literal such as gin.H{...}, whose type says nothing.
func (p *pass) checkValue(e ast.Expr, f *capacity) {
	t := p.TypeOf(e)
	if refused, path := f.find(t, new(typeutil.Map)); refused != nil {
		p.reportRefused(e, f.Name, refused, path)
	} else if literal, ok := ast.Unparen(e).(*ast.CompositeLit); ok && isDynamic(t) && !hasMethod(t, f.methods...) {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			p.checkValue(element, f)
		}
	}
}

// eachValue visits the arguments that hold the values of the given calls.
func (p *pass) eachValue(indexes map[string]int, visit func(ast.Expr)) {
	for name, index := range indexes {
		for _, call := range p.calls(name) {
			for i, arg := range call.Args {
				if i != index && index >= 0 || call.Ellipsis.IsValid() && i == len(call.Args)-1 || p.mayBeMeantToFail(call) {
					continue
				}
				for _, value := range p.actual(arg) {
					if !p.Types[value].IsNil() {
						visit(value)
					}
				}
			}
		}
	}
}

func (p *pass) reportRefused(n ast.Node, holder string, refused types.Type, path string) {
	if path == "" {
		p.report(n, "%s can't hold the type %s; convert it, or give it a marshaling method", holder, p.describe(refused))
	} else {
		p.report(n, "%s can't hold the %s in the field %s; leave the field out, or change its type", holder, p.describe(refused), path[1:])
	}
}

// unsized returns a type in t that has no fixed size, or nil.
func unsized(t types.Type) types.Type {
	if _, isParameter := types.Unalias(t).(*types.TypeParam); isParameter {
		return nil
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return unsized(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if found := unsized(f.Type()); found != nil {
				return found
			}
		}
		return nil
	case *types.Basic:
		if !slices.Contains([]reflect.Kind{reflect.Int, reflect.Uint, reflect.Uintptr, reflect.String, reflect.UnsafePointer}, gotype.Kind(u)) {
			return nil
		}
	}
	return t
}

// checkRows looks at the columns of typed CSV, unless the Config may have a mask that leaves some out.
func (p *pass) checkRows() {
	for _, call := range p.calls("csv.ReadRows", "csv.WriteRows", "csv.WriteRows2") {
		if _, plain := p.origin(call.Args[len(call.Args)-1]).(*ast.CompositeLit); !plain || p.inTest(call) {
			continue
		}
		for n := range ast.Preorder(call.Fun) {
			if id, ok := n.(*ast.Ident); ok && p.Instances[id].TypeArgs.Len() > 0 && isBrisk(p.Uses[id]) {
				p.checkColumns(call, indirect(p.Instances[id].TypeArgs.At(0)))
				break
			}
		}
	}
}

func (p *pass) checkColumns(call *ast.CallExpr, row types.Type) {
	s, ok := row.Underlying().(*types.Struct)
	if !ok {
		if !types.IsInterface(row) {
			p.report(call, "a CSV row can't have the type %s; use a struct", p.describe(row))
		}
		return
	}
	for _, f := range resolve(s, format.CSV.Rules, nil) {
		cell := indirect(f.Type())
		if value := gotype.OptionalOf(cell); value != nil {
			cell = value
		}
		_, isParameter := cell.(*types.TypeParam)
		if !isParameter && schema.ClassOf(mirror(cell)) == schema.Other && !types.Identical(cell.Underlying(), bytesType) &&
			!hasMethod(cell, "MarshalText", "AppendText", "UnmarshalText") {
			p.reportRefused(call, "a CSV cell", f.Type(), "."+f.Var.Name())
		}
	}
}
