package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A peerCall is a use of one of a peer's functions or methods.
type peerCall struct {
	source *source
	owners []*node // the imports that decide whose function it is
	name   string
	pos    token.Pos

	value      types.Type // of what it encodes or decodes; any, if the function is handed on
	filled     bool       // its target may hold something already
	dropsError bool
}

func (c peerCall) way() way {
	switch c.name {
	case "Marshal", "MarshalIndent", "Encode":
		return encoding
	case "Unmarshal", "Decode":
		return decoding
	}
	return 0
}

var anyType = types.Universe.Lookup("any").Type()

// noteCall records name, if it is a peer's function or method.
func (j *peerJudge) noteCall(f *file, name *ast.Ident, stack []ast.Node) {
	function, _ := j.info.Uses[name].(*types.Func)
	if function == nil || sourceOf(function) == nil || !sourceOf(function).isPeer() {
		return
	}
	var callee ast.Expr = name
	if selector, ok := last(stack).(*ast.SelectorExpr); ok {
		callee, stack = selector, above(stack)
	}
	c := peerCall{source: sourceOf(function), name: name.Name, pos: name.Pos(), value: anyType, filled: true}
	c.owners = j.ownersOf(f, c.source, callee)
	if call, ok := last(stack).(*ast.CallExpr); ok && call.Fun == callee && c.way() != 0 {
		c.dropsError = isDropped(call, last(above(stack)))
		if len(call.Args) == function.Signature().Params().Len() { // unlike in f(g())
			value := call.Args[0]
			if c.name == "Unmarshal" {
				value = call.Args[1]
			}
			c.value, c.filled = j.info.TypeOf(value), !j.isNewTarget(value, stack)
		}
	}
	j.peerCalls = append(j.peerCalls, c)
}

// ownersOf finds the import behind callee: by the name that it starts with, or else by its receiver's type.
func (j *peerJudge) ownersOf(f *file, from *source, callee ast.Expr) (owners []*node) {
	start := j.info.Uses[firstName(callee)]
	s := j.configs[start]
	switch imported, _ := start.(*types.PkgName); {
	case s != nil:
	case j.streams[start] != nil:
		s = j.streams[start]
	case sourceOf(start) == from, imported != nil && imported.Imported().Path() == from.path:
		s = f.siteOf(from)
	}
	if s != nil {
		return []*node{&s.node}
	}
	if selector, ok := callee.(*ast.SelectorExpr); ok {
		for _, o := range j.graph.reachable(j.info.TypeOf(selector.X), false) {
			owners = append(owners, o.node)
		}
	}
	return owners
}

// firstName returns the a of a.b(c).d, or nil.
func firstName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return firstName(e.X)
	case *ast.CallExpr:
		return firstName(e.Fun)
	case *ast.Ident:
		return e
	}
	return nil
}

func isDropped(call ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt:
		return true
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, call)
		return i >= 0 && isIdent(parent.Lhs[i], "_")
	}
	return false
}

// isNewTarget reports whether target surely points to a zero value. stack has the syntax around its call.
func (j *peerJudge) isNewTarget(target ast.Expr, stack []ast.Node) bool {
	if j.isZero(target) {
		return true
	}
	if address, ok := target.(*ast.UnaryExpr); ok && address.Op == token.AND {
		target = address.X
	}
	name, _ := target.(*ast.Ident)
	v, _ := j.info.Uses[name].(*types.Var)
	if v == nil || v.Kind() != types.LocalVar {
		return false
	}
	// The variable must start as zero, and this must be its first use, which runs once.
	for _, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return false
		}
		if n.Pos() <= v.Pos() && v.Pos() < n.End() {
			return j.isUntouched(v, n, name.Pos())
		}
	}
	return false
}

// isUntouched reports whether block declares v as zero, and doesn't mention it again before pos.
func (j *peerJudge) isUntouched(v *types.Var, block ast.Node, pos token.Pos) bool {
	startsZero := false
	for n := range ast.Preorder(block) {
		if n.Pos() >= pos {
			break
		}
		switch n := n.(type) {
		case *ast.LabeledStmt: // a goto may come back to it
			return false
		case *ast.Ident:
			if j.info.Uses[n] == v {
				return false
			}
		case *ast.ValueSpec:
			if i := slices.IndexFunc(n.Names, func(id *ast.Ident) bool { return j.info.Defs[id] == v }); i >= 0 {
				startsZero = n.Values == nil || i < len(n.Values) && j.isZero(n.Values[i])
			}
		case *ast.AssignStmt:
			if i := slices.IndexFunc(n.Lhs, func(e ast.Expr) bool { return j.info.Defs[nameOf(e)] == v }); i >= 0 {
				startsZero = i < len(n.Rhs) && j.isZero(n.Rhs[i])
			}
		}
	}
	return startsZero
}

// isZero reports whether e is T{}, &T{} or new(T).
func (j *peerJudge) isZero(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CompositeLit:
		return len(e.Elts) == 0
	case *ast.UnaryExpr:
		return e.Op == token.AND && j.isZero(e.X)
	case *ast.CallExpr:
		return j.info.Types[e.Fun].IsBuiltin() && isIdent(e.Fun, "new") && j.info.Types[e.Args[0]].IsType()
	}
	return false
}
