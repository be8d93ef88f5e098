package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// This file follows values into and out of the package's own functions, such as a writeJSON.

// argumentsFor returns what the package passes for v, if that is a parameter which keeps its value.
func (s *source) argumentsFor(v *types.Var) (list []ast.Expr) {
	if v == nil || v.Kind() != types.ParamVar || !s.isConstant(v) {
		return nil
	}
	decl := enclosing[*ast.FuncDecl](s, s.mentions[v][0])
	if decl == nil {
		return nil
	}
	for _, mention := range s.mentionsOf(decl, nil) {
		if call := s.invocation(mention); call != nil {
			if i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return s.parameterFor(arg) == v }); i >= 0 {
				list = append(list, call.Args[i])
			}
		}
	}
	return list
}

// parameterFor returns the parameter that e is passed as, if the function is known and it takes e alone.
func (s *source) parameterFor(e ast.Expr) *types.Var {
	call, i := s.argumentOf(e)
	if call == nil || !s.isPlain(call) {
		return nil
	}
	f := typeutil.StaticCallee(s.Info, call)
	if f == nil {
		return nil
	}
	signature := f.Origin().Signature()
	if signature.Variadic() && i >= signature.Params().Len()-1 {
		return nil
	}
	return signature.Params().At(i)
}

// readsInHelper returns the uses that a function of the package makes of its argument e.
// It returns none if some may come after the call.
func (s *source) readsInHelper(e ast.Expr) []ast.Expr {
	v := s.parameterFor(e)
	if v == nil || s.isDeferred(e) {
		return nil
	}
	reads := s.reads(v)
	if !every(reads, func(read ast.Expr) bool { return s.functionOf(read) == s.functionOf(s.mentions[v][0]) }) {
		return nil
	}
	return reads
}

// actual returns the expressions that e stands for: e itself or, if it is an interface that a
// function only passes on, the arguments of its callers.
func (s *source) actual(e ast.Expr) (list []ast.Expr) {
	seen := map[*types.Var]bool{}
	for queue := []ast.Expr{e}; len(queue) > 0; queue = queue[1:] {
		e, v := queue[0], s.variable(queue[0])
		if v == nil || v.Kind() != types.ParamVar || !types.IsInterface(v.Type()) || !s.isOnlyRealUse(e, v) {
			list = append(list, e)
		} else if !seen[v] {
			seen[v] = true
			queue = append(queue, s.argumentsFor(v)...)
		}
	}
	return list
}

// isOnlyRealUse reports whether v, apart from e, is only compared with nil or put in a message.
func (s *source) isOnlyRealUse(e ast.Expr, v *types.Var) bool {
	return every(s.reads(v), func(read ast.Expr) bool {
		call, _ := s.argumentOf(read)
		return read == ast.Unparen(e) || s.isComparedWithNil(read) || s.names[call] == "fmt.Errorf" || strings.HasPrefix(s.names[call], "log")
	})
}
