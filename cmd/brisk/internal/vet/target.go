package vet

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/brisk-go/brisk/internal/base/format"
)

// decodes take their target last, but for any options.
var decodes = append(callsOf(format.All, "Unmarshal", "Merge", "Decoder.Decode", "UnmarshalRead", "UnmarshalDecode"),
	"binary.Read", "binary.Decode", "asn1.Unmarshal", briskPath+".Codec.Unmarshal")

func nonPointer(p *pass) {
	check := func(call *ast.CallExpr, arg ast.Expr) {
		switch t := p.TypeOf(arg).Underlying().(type) {
		case *types.Interface: // a type parameter too
			return
		case *types.Pointer:
			if p.isAlwaysNil(arg) {
				p.report(arg, "%s can't store through %[2]s, which is nil; pass &%[2]s", shortCallee(call), types.ExprString(arg))
			}
			return
		case *types.Map:
			if slices.Contains(formBindings, p.names[call]) { // a form can fill one
				return
			}
		case *types.Slice:
			if p.formatOf(call) == "binary" {
				return
			}
		case *types.Basic:
			if t.Kind() == types.UntypedNil && p.formatOf(call) == "gob" { // discards a value
				return
			}
		}
		if !p.mayBeMeantToFail(call) {
			p.report(arg, "%s can't store into a value of type %s; pass a pointer", shortCallee(call), p.describe(p.TypeOf(arg)))
		}
	}
	for _, call := range p.calls(slices.Concat(decodes, bindings)...) {
		if len(call.Args) == 0 { // a typed decoder returns its value
			continue
		}
		for _, arg := range p.actual(p.targetArgument(call)) {
			if !p.Types[arg].IsNil() || within(arg, call) { // to a helper, nil may mean "no reply"
				check(call, arg)
			}
		}
	}
	for _, call := range p.calls("xml.Decoder.DecodeElement") {
		check(call, call.Args[0])
	}
}

// isAlwaysNil reports whether the pointer e is a variable that is never given a value.
func (s *source) isAlwaysNil(e ast.Expr) bool {
	v := s.local(e)
	if v == nil {
		return false
	}
	spec, ok := s.parent(s.mentions[v][0]).(*ast.ValueSpec)
	return ok && len(spec.Values) == 0 && s.isConstant(v)
}

// mayBeMeantToFail reports whether call is in a test that keeps its error.
func (s *source) mayBeMeantToFail(call *ast.CallExpr) bool {
	if !s.inTest(call) {
		return false
	}
	if left, _ := sides(s.parent(call)); len(left) > 0 {
		return types.ExprString(left[len(left)-1]) != "_"
	}
	_, dropped := s.parent(call).(*ast.ExprStmt)
	return !dropped
}

// shortCallee is callee without a receiver that is more than a name.
func shortCallee(call *ast.CallExpr) string {
	x, name := selected(call)
	if _, isName := x.(*ast.Ident); x == nil || isName {
		return callee(call)
	}
	return name
}
