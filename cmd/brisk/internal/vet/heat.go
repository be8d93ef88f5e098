package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A function is a declaration or a literal, outside the tests.
type function struct {
	node    ast.Node
	callees []*function     // those that it mentions or holds, other than through a sync.Once
	calls   []*ast.CallExpr // of it
	serves  bool            // it is a handler, or a handler leads to it
	recurs  bool            // it may run after start-up
}

// reach returns the functions that roots lead to, and roots themselves.
func reach(roots []*function) map[*function]bool {
	seen := map[*function]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; !seen[f] {
			seen[f] = true
			queue = append(queue, f.callees...)
		}
	}
	return seen
}

// findHeat links the package's functions, and marks those that serve requests or outlast start-up.
func (s *source) findHeat() {
	var handlers, entries []*function
	abstract := s.interfaceMethods()
	for node, f := range s.functions {
		var mentions []ast.Expr
		var isEntry bool
		switch node := node.(type) {
		case *ast.FuncLit:
			mentions = []ast.Expr{node}
		case *ast.FuncDecl:
			mentions = s.mentionsOf(node, abstract[node.Name.Name])
			starts := node.Recv == nil && (node.Name.Name == "init" || node.Name.Name == "main" && s.pkg.Name() == "main")
			isEntry = !starts && (len(mentions) == 0 || node.Name.IsExported() && s.pkg.Name() != "main")
		}
		for _, mention := range mentions {
			isEntry = s.link(mention, f) || isEntry
		}
		if s.isHandler(node) {
			handlers, isEntry = append(handlers, f), true
		}
		if isEntry {
			entries = append(entries, f)
		}
	}
	for f := range reach(handlers) {
		f.serves = true
	}
	for f := range reach(entries) {
		f.recurs = true
	}
}

// interfaceMethods returns, by name, the methods of the package's own interfaces that it uses.
func (s *source) interfaceMethods() map[string][]*types.Func {
	methods := map[string][]*types.Func{}
	for object := range s.mentions {
		if f, ok := object.(*types.Func); ok && f.Pkg() == s.pkg && f.Signature().Recv() != nil && types.IsInterface(f.Signature().Recv().Type()) {
			methods[f.Name()] = append(methods[f.Name()], f)
		}
	}
	return methods
}

// mentionsOf returns the expressions outside decl that name it, or one of the abstract methods that it implements.
func (s *source) mentionsOf(decl *ast.FuncDecl, abstract []*types.Func) (list []ast.Expr) {
	f, ok := s.Defs[decl.Name].(*types.Func)
	if !ok {
		return nil
	}
	ids := slices.Clone(s.mentions[f])
	for _, method := range abstract {
		face := method.Signature().Recv().Type().Underlying().(*types.Interface)
		if receiver := f.Signature().Recv(); receiver != nil && types.Implements(types.NewPointer(indirect(receiver.Type())), face) {
			ids = append(ids, s.mentions[method]...)
		}
	}
	for _, id := range ids {
		if s.Defs[id] != nil || within(id, decl) {
			continue
		}
		var e ast.Expr = id
		if selector, ok := s.parent(e).(*ast.SelectorExpr); ok {
			e = selector
		}
		switch instance := s.parent(e).(type) {
		case *ast.IndexExpr, *ast.IndexListExpr:
			e = instance.(ast.Expr)
		}
		list = append(list, e)
	}
	return list
}

// link records a mention of f, and reports whether it lets f run at any time.
func (s *source) link(mention ast.Expr, f *function) (escapes bool) {
	if s.passedTo(mention, "sync.Once.Do", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues") != nil {
		return false
	}
	caller := s.functionOf(s.parent(mention))
	if caller != nil {
		caller.callees = append(caller.callees, f)
	}
	if call := s.invocation(mention); call != nil {
		f.calls = append(f.calls, call)
		_, spawned := s.parent(call).(*ast.GoStmt)
		return spawned
	}
	// A literal in a function is taken to be a part of that function.
	return caller == nil || mention != f.node
}

// invocation returns the call e(...), or nil.
func (s *source) invocation(e ast.Expr) *ast.CallExpr {
	if call, ok := s.parent(e).(*ast.CallExpr); ok && ast.Unparen(call.Fun) == e {
		return call
	}
	return nil
}

// functionOf returns the innermost function that is n or holds it, or nil.
func (s *source) functionOf(n ast.Node) *function {
	for ; n != nil; n = s.parents[n] {
		if f := s.functions[n]; f != nil {
			return f
		}
	}
	return nil
}

// loopOf returns the innermost loop that may run n again and again, or nil.
func (s *source) loopOf(n ast.Node) ast.Stmt {
	var returns, breaks bool
	for outer := s.parents[n]; outer != nil; n, outer = outer, s.parents[outer] {
		if list := statements(outer); len(list) > 0 && !s.mayContinue(outer, n) {
			switch last := list[len(list)-1].(type) {
			case *ast.ReturnStmt:
				returns = true
			case *ast.BranchStmt:
				breaks = breaks || last.Tok == token.BREAK
			case *ast.ExprStmt:
				returns = returns || s.asCall(last.X, "panic", "os.Exit", "log.Fatal", "log.Fatalf") != nil
			}
		}
		switch outer := outer.(type) {
		case *ast.FuncLit:
			if s.invocation(outer) == nil {
				return nil
			}
			returns, breaks = false, false
		case *ast.ForStmt:
			if n != outer.Init && !returns && !breaks {
				return outer
			}
			breaks = false
		case *ast.RangeStmt:
			if n == outer.Body && !returns && !breaks {
				return outer
			}
			breaks = false
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			breaks = false
		}
	}
	return nil
}

// mayContinue reports whether block has a continue statement after n.
func (s *source) mayContinue(block, n ast.Node) bool {
	return contains(block, func(inner ast.Node) bool {
		branch, ok := inner.(*ast.BranchStmt)
		return ok && branch.Tok == token.CONTINUE && branch.Pos() >= n.End()
	})
}

// serves reports whether n runs for a request.
func (s *source) serves(n ast.Node) bool {
	f := s.functionOf(n)
	return f != nil && f.serves
}

// loops reports whether n is in a loop that isn't part of start-up.
func (s *source) loops(n ast.Node) bool {
	f := s.functionOf(n)
	return f != nil && f.recurs && s.loopOf(n) != nil && !s.handlesError(n)
}

// handlesError reports whether n is in the body of an "if err != nil".
func (s *source) handlesError(n ast.Node) bool {
	for ; n != nil && s.functions[n] == nil; n = s.parents[n] {
		if choice, ok := s.parents[n].(*ast.IfStmt); ok && n == choice.Body {
			test, ok := choice.Cond.(*ast.BinaryExpr)
			if ok && test.Op == token.NEQ && s.Types[test.Y].IsNil() && types.Identical(s.TypeOf(test.X), errorType) {
				return true
			}
		}
	}
	return false
}

// isHot reports whether the speed of n is likely to matter.
func (s *source) isHot(n ast.Node) bool {
	f := s.functionOf(n)
	return f != nil && !s.handlesError(n) &&
		(f.serves || s.loops(n) || slices.ContainsFunc(f.calls, func(call *ast.CallExpr) bool { return s.loops(call) }))
}
