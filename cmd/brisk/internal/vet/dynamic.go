package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

// This file has the checks on values that are decoded with no type of their own.

var dynamicDecodes = callsOf(untypedFormats, "Unmarshal", "Decoder.Decode", "UnmarshalRead", "UnmarshalDecode")

// isDynamic reports whether t is any, or a slice or a map of such.
func isDynamic(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Interface:
		return t.Empty()
	case *types.Slice:
		return isDynamic(t.Elem())
	case *types.Map:
		return isDynamic(t.Elem())
	case *types.Named: // such as gin.H
		m, ok := t.Underlying().(*types.Map)
		return ok && t.NumMethods() <= 1 && !hasMethod(t, "UnmarshalJSON") && types.IsInterface(m.Elem()) && isDynamic(m.Elem())
	}
	return false
}

func (s *source) target(decode *ast.CallExpr) ast.Expr { return operand(s.targetArgument(decode)) }

func dynamicDecode(p *pass) {
	for _, call := range p.calls(slices.Concat(dynamicDecodes, onlyJSONBindings)...) {
		v := p.local(p.target(call))
		if v == nil || !isDynamic(v.Type()) || !p.isHot(call) {
			continue
		}
		w := keyWalk{source: p.source}
		fixed := every(p.reads(v), func(read ast.Expr) bool { return read == p.target(call) || w.isFixed(read, false) })
		if fixed && w.asserts {
			p.report(call, `%s is decoded with no type, and then read by fixed keys; decode into a struct, which "brisk payload --go" can write`, v.Name())
		}
	}
}

// A keyWalk follows a decoded value and its parts.
type keyWalk struct {
	*source
	asserts bool // some key's value is asserted to have a type
}

// isFixed reports whether a struct could stand in for the value of e. keyed says that a constant key
// has led to it, so that it could be a field, which may have any type and be put to any use.
func (w *keyWalk) isFixed(e ast.Expr, keyed bool) bool {
	return every(w.uses(e), func(use ast.Expr) bool {
		switch outer := w.parent(use).(type) {
		case *ast.TypeAssertExpr:
			if outer.Type != nil {
				w.asserts = w.asserts || keyed
				return keyed || w.isFixed(outer, false)
			}
		case *ast.IndexExpr:
			if _, set := w.assigned(outer); set || keyed {
				return keyed
			}
			_, isList := w.TypeOf(use).Underlying().(*types.Slice)
			return (isList || w.Types[outer.Index].Value != nil) && w.isFixed(outer, !isList)
		case *ast.RangeStmt:
			if _, isList := w.TypeOf(use).Underlying().(*types.Slice); isList && !keyed {
				return every(w.reads(w.local(outer.Value)), func(read ast.Expr) bool { return w.isFixed(read, false) })
			}
		}
		return keyed
	})
}

func reencode(p *pass) {
	for _, call := range p.calls(callsOf(untypedFormats, "Marshal")...) {
		value := operand(call.Args[0])
		if !isDynamic(p.TypeOf(value)) || !p.isHot(call) {
			continue
		}
		if format := p.formatOf(call); p.isDecodedAgain(call, format) && p.wasDecoded(value, format, 0) {
			cure := format + ".RawMessage, or use a union"
			if p.isJSONV2(call) {
				cure = "jsontext.Value"
			}
			p.report(call, "%s is decoded, encoded here and decoded again; keep it as a %s", types.ExprString(value), cure)
		}
	}
}

func (s *source) isDecodedAgain(data ast.Expr, format string) bool {
	return slices.ContainsFunc(s.uses(data), func(use ast.Expr) bool {
		if reader := s.passedTo(use, "bytes.NewReader", "bytes.NewBuffer"); reader != nil {
			return s.isDecodedAgain(reader, format)
		}
		return s.passedTo(use, format+".Unmarshal", format+".UnmarshalRead", format+".NewDecoder") != nil
	})
}

// wasDecoded reports whether e is the target of a decoder of the format, or a part of one, and hasn't
// been changed since. It follows a parameter to the callers in the package.
func (s *source) wasDecoded(e ast.Expr, format string, depth int) bool {
	const maxDepth = 8
	if depth > maxDepth {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return !s.isChanged(s.ObjectOf(e.Sel)) && s.wasDecoded(e.X, format, depth+1)
	case *ast.IndexExpr:
		return s.wasDecoded(e.X, format, depth+1)
	case *ast.TypeAssertExpr:
		return s.wasDecoded(e.X, format, depth+1)
	case *ast.UnaryExpr:
		return s.wasDecoded(e.X, format, depth+1)
	case *ast.Ident:
		v := s.variable(e)
		if v == nil || s.isChanged(v) {
			return false
		}
		isTarget := func(read ast.Expr) bool {
			return s.passedTo(s.address(read), format+".Unmarshal", format+".Decoder.Decode") != nil ||
				format == "json" && s.passedTo(s.address(read), jsonBindings...) != nil
		}
		return slices.ContainsFunc(s.reads(v), isTarget) ||
			slices.ContainsFunc(s.sourcesOf(v), func(from ast.Expr) bool { return s.wasDecoded(from, format, depth+1) })
	}
	return false
}

// isChanged reports whether the package sets or deletes an element of the variable or field v.
func (s *source) isChanged(v types.Object) bool {
	return slices.ContainsFunc(s.mentions[v], func(id *ast.Ident) bool {
		var e ast.Expr = id
		if field, ok := s.parent(id).(*ast.SelectorExpr); ok && field.Sel == id {
			e = field
		}
		if element, ok := s.parent(e).(*ast.IndexExpr); ok {
			_, set := s.assigned(element)
			return set
		}
		return s.passedTo(e, "delete") != nil
	})
}

// sourcesOf returns what v gets its value from: expressions, the collection of its loop, or callers' arguments.
func (s *source) sourcesOf(v *types.Var) []ast.Expr {
	if len(s.mentions[v]) > 0 {
		if loop, ok := s.parent(s.mentions[v][0]).(*ast.RangeStmt); ok {
			return []ast.Expr{loop.X}
		}
	}
	return append(s.values(v), s.argumentsFor(v)...)
}
