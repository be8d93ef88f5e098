package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// variable returns the variable that e names, if any.
func (s *source) variable(e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := s.ObjectOf(id).(*types.Var)
	return v
}

// local is variable for those declared in a function's body, all of whose uses are in view.
func (s *source) local(e ast.Expr) *types.Var {
	if v := s.variable(e); v != nil && v.Kind() == types.LocalVar && len(s.mentions[v]) > 0 && s.Defs[s.mentions[v][0]] == v {
		return v
	}
	return nil
}

// sides returns those of an assignment or of a declaration of variables.
func sides(n ast.Node) (left, right []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
			return n.Lhs, n.Rhs
		}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			left = append(left, name)
		}
		return left, n.Values
	}
	return nil, nil
}

func indexOf(list []ast.Expr, e ast.Expr) int {
	return slices.IndexFunc(list, func(item ast.Expr) bool { return ast.Unparen(item) == ast.Unparen(e) })
}

// assigned reports whether e is being declared or set, and to what if an expression gives its value.
func (s *source) assigned(e ast.Expr) (value ast.Expr, ok bool) {
	if loop, ok := s.parent(e).(*ast.RangeStmt); ok {
		return nil, ast.Unparen(loop.X) != e
	}
	left, right := sides(s.parent(e))
	i := indexOf(left, e)
	if i >= 0 && i < len(right) {
		value = ast.Unparen(right[i])
	}
	return value, i >= 0
}

// destination returns what e, or the first of its results, is assigned to.
func (s *source) destination(e ast.Expr) ast.Expr {
	left, right := sides(s.parent(e))
	if i := indexOf(right, e); i >= 0 {
		return ast.Unparen(left[i])
	}
	return nil
}

// values returns the expressions that are assigned to v.
func (s *source) values(v *types.Var) (list []ast.Expr) {
	for _, id := range s.mentions[v] {
		if value, _ := s.assigned(id); value != nil {
			list = append(list, value)
		}
	}
	return list
}

// reads returns the mentions of v that don't declare or set it.
func (s *source) reads(v *types.Var) (list []ast.Expr) {
	for _, id := range s.mentions[v] {
		if _, ok := s.assigned(id); !ok && s.Defs[id] == nil {
			list = append(list, id)
		}
	}
	return list
}

// isConstant reports whether v keeps the value that it is declared with.
func (s *source) isConstant(v *types.Var) bool {
	reads := s.reads(v)
	return len(reads) == len(s.mentions[v])-1 && every(reads, func(read ast.Expr) bool { return s.address(read) == read })
}

// origin follows e back through the local variables that are given only one value.
func (s *source) origin(e ast.Expr) ast.Expr {
	if v := s.local(e); v != nil {
		if values := s.values(v); len(values) == 1 && values[0].End() <= e.Pos() {
			return s.origin(values[0])
		}
	}
	return ast.Unparen(e)
}

// uses follows the value of e forward through local variables, to the expressions that stand for
// it where something is done with it. It leaves out comparisons with nil. Uses that stand earlier in the
// text could lead round in a circle, so the assignment's left side stands for them all.
func (s *source) uses(e ast.Expr) (list []ast.Expr) {
	to := s.destination(e)
	if id, ok := to.(*ast.Ident); ok && id.Name == "_" {
		return nil
	}
	if s.isComparedWithNil(e) {
		return nil
	}
	v := s.local(to)
	if v == nil {
		return []ast.Expr{e}
	}
	from, until := s.parent(e).End(), token.NoPos
	block := enclosing[*ast.BlockStmt](s, e)
	for _, id := range s.mentions[v] {
		_, set := s.assigned(id)
		switch {
		case id.Pos() < from:
			if !set && s.Defs[id] == nil && !slices.Contains(list, to) && s.mayComeAfter(id, e, v) {
				list = append(list, to)
			}
		case until.IsValid() && id.Pos() >= until:
		case !set:
			list = append(list, s.uses(id)...)
		case s.parent(s.parent(id)) == block:
			until = s.parent(id).End()
		}
	}
	return list
}

func (s *source) isComparedWithNil(e ast.Expr) bool {
	comparison, ok := s.parent(e).(*ast.BinaryExpr)
	return ok && s.Types[comparison.Y].IsNil()
}

// mayComeAfter reports whether a read of v may see the value e, which stands later in the text:
// the read is in a closure, or in the next pass of a loop.
func (s *source) mayComeAfter(read *ast.Ident, e ast.Expr, v *types.Var) bool {
	if closure := enclosing[*ast.FuncLit](s, read); closure != nil && !within(e, closure) {
		return true
	}
	loop := s.loopOf(e)
	if loop == nil || !within(read, loop) || within(s.mentions[v][0], loop) {
		return false
	}
	return !slices.ContainsFunc(s.mentions[v], func(id *ast.Ident) bool {
		_, set := s.assigned(id)
		return set && within(id, loop) && s.parent(id).End() <= read.Pos() && within(read, s.parent(s.parent(id)))
	})
}

// argumentOf returns the call or conversion that e is an argument of, or nil.
func (s *source) argumentOf(e ast.Expr) (call *ast.CallExpr, index int) {
	if call, ok := s.parent(e).(*ast.CallExpr); ok {
		if i := indexOf(call.Args, e); i >= 0 {
			return call, i
		}
	}
	return nil, -1
}

// passedTo returns the call of one of the named functions that e is an argument of, or nil.
func (s *source) passedTo(e ast.Expr, names ...string) *ast.CallExpr {
	call, _ := s.argumentOf(e)
	if call == nil {
		return nil
	}
	return s.asCall(call, names...)
}

// methodCall returns the call e.name(...), or nil.
func (s *source) methodCall(e ast.Expr) (call *ast.CallExpr, name string) {
	call, _ = s.parent(s.parent(e)).(*ast.CallExpr)
	if x, name := selected(call); x == ast.Unparen(e) {
		return call, name
	}
	return nil, ""
}

// onlyCall returns the one call of a method that is made on the result of e, if that call is made once
// for each time that e is evaluated, and if nothing else is done with the result but to call the others.
func (s *source) onlyCall(e ast.Expr, method string, others ...string) (only *ast.CallExpr) {
	for _, use := range s.uses(e) {
		call, name := s.methodCall(use)
		if name == method && only == nil && s.loopOf(call) == s.loopOf(e) && s.functionOf(call) == s.functionOf(e) {
			only = call
		} else if !slices.Contains(others, name) {
			return nil
		}
	}
	return only
}

var (
	errorType  = types.Universe.Lookup("error").Type()
	stringType = types.Typ[types.String]
	bytesType  = types.NewSlice(types.Typ[types.Byte])
)

// convertedTo returns the conversion t(e) around e, or nil.
func (s *source) convertedTo(e ast.Expr, t types.Type) *ast.CallExpr {
	if call, _ := s.argumentOf(e); call != nil && s.Types[call.Fun].IsType() && types.Identical(s.TypeOf(call), t) {
		return call
	}
	return nil
}

// operand returns x for &x, and any other expression as it is.
func operand(e ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	return ast.Unparen(e)
}

// address returns the &e around e, or else e.
func (s *source) address(e ast.Expr) ast.Expr {
	if address, ok := s.parent(e).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address
	}
	return e
}

// isSpread reports whether e is the last argument of append(dst, e...).
func (s *source) isSpread(e ast.Expr) bool {
	call := s.passedTo(e, "append")
	return call != nil && call.Ellipsis.IsValid() && indexOf(call.Args, e) == 1
}

// isPure reports whether evaluating e changes nothing.
func (s *source) isPure(e ast.Expr) bool {
	return !contains(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return !s.Types[n.Fun].IsType() && s.names[n] != "len"
		case *ast.UnaryExpr:
			return n.Op == token.ARROW
		}
		return false
	})
}

// isDeferred reports whether e is a part of a defer or go statement, whose call comes later.
func (s *source) isDeferred(e ast.Expr) bool {
	switch enclosing[ast.Stmt](s, e).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return true
	}
	return false
}
