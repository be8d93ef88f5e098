package vet

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

func binaryLoop(p *pass) {
	seen := map[ast.Stmt]bool{}
	for _, call := range p.calls("binary.Read", "binary.Write") {
		if !p.loops(call) || seen[p.loopOf(call)] || isBrisk(typeutil.Callee(p.Info, call)) {
			continue
		}
		if slice, ok := p.TypeOf(call.Args[2]).Underlying().(*types.Slice); ok && types.Identical(slice, bytesType) {
			continue // the standard package passes these on as they are
		}
		seen[p.loopOf(call)] = true
		p.report(call, "%s allocates a buffer on each pass of the loop; import brisk's encoding/binary, which reuses one", callee(call))
	}
}

var putSizes = map[string]int64{"PutUint16": 2, "PutUint32": 4, "PutUint64": 8}

// A put is the two statements order.PutUint32(scratch, x) and dst = append(dst, scratch...).
type put struct{ call, appends *ast.CallExpr }

func putAppend(p *pass) {
	names := []string{"binary.PutUvarint", "binary.PutVarint"}
	for _, order := range []string{"bigEndian", "littleEndian", "nativeEndian", "ByteOrder"} {
		for method := range putSizes {
			names = append(names, "binary."+order+"."+method)
		}
	}
	puts := map[*types.Var][]put{}
	var scratches []*types.Var
	for _, call := range p.calls(names...) {
		scratch := p.local(p.whole(call.Args[0]))
		if appends := p.appendAfter(call, scratch); appends != nil {
			scratches, puts[scratch] = append(scratches, scratch), append(puts[scratch], put{call, appends})
		}
	}
	for _, scratch := range scratches {
		if i := slices.IndexFunc(puts[scratch], func(u put) bool { return p.isHot(u.call) }); i >= 0 {
			call := puts[scratch][i].call
			p.reportFix(call, p.appendDirectly(scratch, puts[scratch]), "%s is filled only to be appended; use %s", scratch.Name(), appendName(call))
		}
	}
}

func appendName(call *ast.CallExpr) string {
	name := callee(call)
	return "Append" + name[strings.LastIndex(name, "Put")+len("Put"):]
}

// whole returns x for x[:] and x[:n], and any other expression as it is.
func (s *source) whole(e ast.Expr) ast.Expr {
	if slice, ok := ast.Unparen(e).(*ast.SliceExpr); ok && s.startsAtZero(slice) {
		return slice.X
	}
	return e
}

func (s *source) startsAtZero(slice *ast.SliceExpr) bool {
	low := s.Types[slice.Low].Value
	return slice.Low == nil || low != nil && constant.Sign(low) == 0
}

// appendAfter returns the call that appends just what call has put in scratch, if that comes next.
func (s *source) appendAfter(call *ast.CallExpr, scratch *types.Var) *ast.CallExpr {
	if scratch == nil {
		return nil
	}
	var last ast.Expr
	switch next := s.following(enclosing[ast.Stmt](s, call)).(type) {
	case *ast.AssignStmt:
		last = next.Rhs[0]
	case *ast.ReturnStmt:
		if len(next.Results) > 0 {
			last = next.Results[0]
		}
	}
	appends := s.asCall(last, "append")
	if appends == nil || !appends.Ellipsis.IsValid() || s.local(s.whole(appends.Args[1])) != scratch {
		return nil
	}
	if _, method := selected(call); putSizes[method] != 0 {
		if s.lengthOf(appends.Args[1]) == putSizes[method] {
			return appends
		}
	} else if slice, ok := appends.Args[1].(*ast.SliceExpr); ok && s.local(slice.High) != nil && s.local(slice.High) == s.local(s.destination(call)) {
		return appends
	}
	return nil
}

// lengthOf returns the length of a slice or an array, if it is plain to see, and otherwise 0.
func (s *source) lengthOf(e ast.Expr) int64 {
	if array, ok := s.TypeOf(e).Underlying().(*types.Array); ok {
		return array.Len()
	}
	var length ast.Expr
	if slice, ok := ast.Unparen(e).(*ast.SliceExpr); ok && s.startsAtZero(slice) {
		if length = slice.High; length == nil {
			return s.lengthOf(slice.X)
		}
	} else if call := s.asCall(s.origin(e), "make"); call != nil {
		length = call.Args[1]
	}
	if value := s.Types[length].Value; value != nil {
		n, _ := constant.Int64Val(constant.ToInt(value))
		return n
	}
	return 0
}

// appendDirectly returns the fix that does without scratch, if puts are all that it is used for.
func (s *source) appendDirectly(scratch *types.Var, puts []put) fix {
	declaration := enclosing[ast.Stmt](s, s.mentions[scratch][0])
	if len(s.mentions[scratch]) != 1+2*len(puts) || !s.declaresOnlyScratch(declaration, scratch) || !s.mayUse(declaration, "go1.19") {
		return nil
	}
	edits := fix{s.remove(declaration)}
	for _, u := range puts {
		order, method := selected(u.call)
		statement, alone := s.parent(u.call).(*ast.ExprStmt)
		dst, value := u.appends.Args[0], u.call.Args[1]
		if !alone || putSizes[method] == 0 || s.lengthOf(u.call.Args[0]) < putSizes[method] || types.IsInterface(s.TypeOf(order)) ||
			!hasMethod(s.TypeOf(order), appendName(u.call)) || !types.Identical(s.TypeOf(dst), bytesType) ||
			!s.isPure(order) || !s.isPure(value) || !s.isPure(dst) {
			return nil
		}
		if contains(s.parent(u.appends), func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			return ok && !within(e, u.appends) && !s.isPure(e) // it would come before value is taken
		}) {
			return nil
		}
		edits = append(edits, s.remove(statement), s.replace(u.appends, "%s.%s(%s, %s)", order, appendName(u.call), dst, value))
	}
	return edits
}

// declaresOnlyScratch reports whether the statement does nothing but make new memory for v.
func (s *source) declaresOnlyScratch(statement ast.Stmt, v *types.Var) bool {
	if decl, ok := statement.(*ast.DeclStmt); ok && (len(decl.Decl.(*ast.GenDecl).Specs) > 1 || decl.Decl.(*ast.GenDecl).Doc != nil) {
		return false
	}
	if contains(statement, func(n ast.Node) bool {
		id, _ := n.(*ast.Ident)
		return s.local(id) != nil && s.local(id) != v // this may be its only use
	}) {
		return false
	}
	left, right := sides(s.parent(s.mentions[v][0]))
	return len(left) == 1 && s.following(statement) != nil && every(right, func(value ast.Expr) bool {
		if call := s.asCall(value, "make"); call != nil {
			return len(call.Args) == 2 && s.Types[call.Args[1]].Value != nil
		}
		literal, ok := value.(*ast.CompositeLit)
		return ok && len(literal.Elts) == 0
	})
}
