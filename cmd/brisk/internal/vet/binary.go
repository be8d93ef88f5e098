package vet

import (
	"go/ast"
	"go/constant"
	"go/types"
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

// putAppend looks for order.PutUint32(scratch, x), followed by dst = append(dst, scratch...).
func putAppend(p *pass) {
	names := []string{"binary.PutUvarint", "binary.PutVarint"}
	for _, order := range []string{"bigEndian", "littleEndian", "nativeEndian", "ByteOrder"} {
		for method := range putSizes {
			names = append(names, "binary."+order+"."+method)
		}
	}
	seen := map[*types.Var]bool{}
	for _, call := range p.calls(names...) {
		scratch := p.local(p.whole(call.Args[0]))
		if scratch != nil && !seen[scratch] && p.isHot(call) && p.isAppendedNext(call, scratch) {
			seen[scratch] = true
			p.report(call, "%s is filled only to be appended; use %s", scratch.Name(), appendName(call))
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

// isAppendedNext reports whether the statement after call appends just what that has put in scratch.
func (s *source) isAppendedNext(call *ast.CallExpr, scratch *types.Var) bool {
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
		return false
	}
	if _, method := selected(call); putSizes[method] != 0 {
		return s.lengthOf(appends.Args[1]) == putSizes[method]
	}
	slice, ok := appends.Args[1].(*ast.SliceExpr)
	return ok && s.local(slice.High) != nil && s.local(slice.High) == s.local(s.destination(call))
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
