package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
)

// jsonMarshalers return their JSON as bytes.
var jsonMarshalers = []string{"MarshalJSON", "AppendBriskJSON"}

// isOtherMarshaler reports whether the named method writes text, or a format other than JSON.
func isOtherMarshaler(name string) bool {
	return slices.Contains(textMethods, name) || slices.ContainsFunc(format.All, func(f *format.Format) bool {
		return f != format.JSON && slices.Contains(f.Marshalers, name)
	})
}

// formatMarshal needs no loop or handler in view: a marshaler runs for each value of its type.
func formatMarshal(p *pass) {
	seen := map[*ast.FuncDecl]bool{}
	for _, call := range p.calls(
		"fmt.Sprintf", "fmt.Sprint", "fmt.Fprintf", "fmt.Fprint", "fmt.Appendf", "fmt.Append",
		"strconv.Quote", "strconv.AppendQuote", "strconv.QuoteToASCII", "strconv.AppendQuoteToASCII",
	) {
		method := enclosing[*ast.FuncDecl](p.source, call)
		if method == nil || method.Recv == nil || seen[method] || p.inTest(call) || p.isForFailure(call) {
			continue
		}
		name := method.Name.Name
		switch isJSON, quotes := slices.Contains(jsonMarshalers, name), p.formatOf(call) == "strconv"; {
		case isJSON && quotes:
			p.report(call, "%s is slow, and quotes by Go's rules and not JSON's; use json.AppendString", callee(call))
		case isJSON:
			p.report(call, "%s is slow in %s; use a format tag, or strconv's Append functions for numbers and json.AppendString for text", callee(call), name)
		case isOtherMarshaler(name) && !quotes:
			p.report(call, "%s is slow in %s; build the text with append and strconv", callee(call), name)
		default:
			continue
		}
		seen[method] = true
	}
}

// isForFailure reports whether call only helps to make an error, a panic, a log line or the name of an unknown value.
func (s *source) isForFailure(call *ast.CallExpr) bool {
	if clause := enclosing[*ast.CaseClause](s, call); clause != nil && clause.List == nil {
		return true
	}
	if strings.HasPrefix(s.names[call], "fmt.F") {
		return typeName(s.TypeOf(call.Args[0])) == "os.File"
	}
	return every(s.uses(call), func(use ast.Expr) bool {
		for n := s.parents[use]; ; n = s.parents[n] {
			e, ok := n.(ast.Expr)
			if !ok {
				return false
			}
			outer, _ := e.(*ast.CallExpr)
			if t := s.TypeOf(e); t != nil && types.AssignableTo(t, errorType) && !s.isEncoding(outer) ||
				s.names[outer] == "panic" || strings.HasPrefix(s.names[outer], "log") {
				return true
			}
		}
	})
}

// isEncoding reports whether call returns an error only because writing may fail.
func (s *source) isEncoding(call *ast.CallExpr) bool {
	return strings.HasPrefix(s.names[call], "xml.Encoder.") || strings.HasPrefix(s.names[call], "json.Encoder.")
}
