package vet

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/brisk-go/brisk/internal/base/format"
)

// This file has the checks on how encoded bytes get to a writer.

var (
	marshals       = callsOf(format.All, "Marshal")
	marshalIndents = callsOf(format.All, "MarshalIndent")

	// sends are the frameworks' ways to respond with bytes.
	sends = []string{
		ginContext + ".Data", fiberContext + ".Send", fastContext + ".SetBody",
		echoContext + ".Blob", echoContext + ".JSONBlob", echoContext + ".XMLBlob",
	}
)

// writeOf returns the call that writes the bytes e, perhaps with a newline appended or in a helper, or nil.
func (s *source) writeOf(e ast.Expr) *ast.CallExpr {
	call, i := s.argumentOf(e)
	if s.names[call] == "append" && i == 0 && len(call.Args) == 2 && s.Types[call.Args[1]].Value != nil {
		return s.onlyWrite(call)
	}
	if s.names[call] == "bytes.NewReader" {
		return s.passedTo(call, "io.Copy")
	}
	reads := slices.DeleteFunc(s.readsInHelper(e), func(read ast.Expr) bool { return s.passedTo(read, "len") != nil })
	if s.isWritten(e) || len(reads) == 1 && s.isWritten(reads[0]) && s.loopOf(reads[0]) == nil {
		return call
	}
	return nil
}

// isWritten reports whether the bytes e are the argument of a call that writes them.
func (s *source) isWritten(e ast.Expr) bool {
	call, _ := s.argumentOf(e)
	_, name := selected(call)
	return name == "Write" && len(call.Args) == 1 && s.isMethod(call) || slices.Contains(sends, s.names[call]) ||
		s.names[call] == "fmt.Fprintf" && s.verbOf(e) == 's'
}

func (s *source) isMethod(call *ast.CallExpr) bool {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	return s.Selections[selector] != nil && s.Selections[selector].Kind() == types.MethodVal
}

// onlyWrite returns the call that writes the bytes e once, if nothing else is done but to count them.
func (s *source) onlyWrite(e ast.Expr) (write *ast.CallExpr) {
	for _, use := range s.uses(e) {
		if s.passedTo(use, "len") != nil {
			continue
		}
		call := s.writeOf(use)
		if call == nil || write != nil || s.loopOf(call) != s.loopOf(e) || s.functionOf(call) != s.functionOf(e) {
			return nil
		}
		write = call
	}
	return write
}

func marshalWrite(p *pass) {
	for _, call := range p.calls(marshals...) {
		switch write := p.onlyWrite(call); {
		case write == nil || !p.isHot(call):
		case p.formatOf(call) == "xml":
			p.report(call, "the result of Marshal is only written; use an xml.Encoder")
		case p.isJSONV2(call):
			p.report(call, "the result of Marshal is only written; use json.MarshalWrite")
		case p.responds(write):
			p.report(call, "the result of Marshal is only written; use brisk's web.Respond, or Append to a reused buffer")
		default:
			p.report(call, "the result of Marshal is only written; Append to a reused buffer")
		}
	}
}

func indent(p *pass) {
	report := func(call *ast.CallExpr, isSent bool) {
		if isSent && p.serves(call) && !p.isOnRequest(call) {
			p.report(call, "the response is always indented; send it compact, and allow ?pretty with brisk's web")
		}
	}
	for _, call := range p.calls(marshalIndents...) {
		report(call, p.indents(call.Args[1:]) && p.isSent(call))
	}
	for _, call := range p.calls("json.Marshal") {
		report(call, p.hasIndentOption(call) && p.isSent(call))
	}
	for _, call := range p.calls("json.MarshalWrite") {
		report(call, p.hasIndentOption(call) && p.fillsResponse(call.Args[0]))
	}
	for _, call := range p.calls("json.Indent") {
		report(call, p.indents(call.Args[2:]) && p.fillsResponse(call.Args[0]))
	}
	for _, call := range p.calls("json.Encoder.SetIndent", "xml.Encoder.Indent") {
		encoder, _ := selected(call)
		made := p.asCall(p.origin(encoder), "json.NewEncoder", "xml.NewEncoder")
		// A setting that is made in a block of its own is a choice.
		always := made != nil && enclosing[*ast.BlockStmt](p.source, made) == enclosing[*ast.BlockStmt](p.source, call)
		report(call, always && p.indents(call.Args) && p.fillsResponse(made.Args[0]))
	}
	for _, call := range p.calls(ginContext+".IndentedJSON", echoContext+".JSONPretty", echoContext+".XMLPretty") {
		report(call, true)
	}
}

// hasIndentOption reports whether a call of encoding/json/v2 is given jsontext.WithIndent.
func (s *source) hasIndentOption(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return s.asCall(arg, "json/jsontext.WithIndent") != nil })
}

// indents reports whether a prefix and an indent are constants, and not both empty.
func (s *source) indents(args []ast.Expr) bool {
	prefix, indent := s.Types[args[0]].Value, s.Types[args[1]].Value
	return prefix != nil && indent != nil && (prefix.String() != `""` || indent.String() != `""`)
}

var asksForIndent = regexp.MustCompile(`(?i)pretty|indent|compact|debug|verbose|human|\bdev`)

// isOnRequest reports whether n seems to run only if someone has asked for readable output.
func (s *source) isOnRequest(n ast.Node) bool {
	decl := enclosing[*ast.FuncDecl](s, n)
	if decl != nil && asksForIndent.MatchString(decl.Name.Name) && !s.takesRequest(decl) {
		return true
	}
	asks := func(e ast.Expr) bool {
		return e != nil && asksForIndent.MatchString(types.ExprString(s.origin(e))+types.ExprString(e))
	}
	for ; n != nil; n = s.parents[n] {
		switch n := n.(type) {
		case *ast.IfStmt:
			if asks(n.Cond) {
				return true
			}
		case *ast.CaseClause:
			if slices.ContainsFunc(n.List, asks) {
				return true
			}
		}
		// The compact form may have been sent already: if !pretty { ...; return }.
		for _, earlier := range statements(s.parents[n]) {
			if choice, ok := earlier.(*ast.IfStmt); ok && choice.End() <= n.Pos() && asks(choice.Cond) && s.encodesIn(choice) {
				return true
			}
		}
	}
	return false
}

func (s *source) takesRequest(decl *ast.FuncDecl) bool {
	return slices.ContainsFunc(decl.Type.Params.List, func(f *ast.Field) bool { return typeName(s.TypeOf(f.Type)) == "net/http.Request" })
}

func (s *source) encodesIn(n ast.Node) bool {
	return contains(n, func(n ast.Node) bool {
		return s.asCall(n, marshals...) != nil || s.asCall(n, jsonResponses...) != nil || s.asCall(n, "json.NewEncoder", "xml.NewEncoder") != nil
	})
}

// isSent reports whether the bytes or text e become the body of a response.
func (s *source) isSent(e ast.Expr) bool {
	return slices.ContainsFunc(s.uses(e), func(use ast.Expr) bool {
		call, _ := s.argumentOf(use)
		if call == nil {
			return false
		}
		if s.Types[call.Fun].IsType() || s.asCall(call, "append", "bytes.NewReader") != nil {
			return s.isSent(call)
		}
		return s.responds(call)
	})
}

// fillsResponse reports whether the writer w is a response, or a buffer that is sent as one.
func (s *source) fillsResponse(w ast.Expr) bool {
	writers := append(s.argumentsFor(s.variable(w)), w, s.origin(w))
	return slices.ContainsFunc(writers, func(w ast.Expr) bool { return isResponse(s.TypeOf(w)) }) || slices.ContainsFunc(s.reads(s.local(operand(w))), func(use ast.Expr) bool {
		call, name := s.methodCall(use)
		return (name == "Bytes" || name == "String") && s.isSent(call) || name == "WriteTo" && s.responds(call)
	})
}

func collectedSlice(p *pass) {
	for _, call := range p.calls(slices.Concat(jsonResponses, []string{"json.Marshal", "json.MarshalWrite", "json.Write", "json.Encoder.Encode", "web.Respond"})...) {
		if !p.isHot(call) || p.names[call] == "json.Marshal" && p.onlyWrite(call) == nil {
			continue
		}
		for _, arg := range call.Args {
			for _, list := range p.actual(arg) {
				list = operand(list)
				made := p.asCall(p.origin(list), "slices.Collect")
				if p.isHot(list) && (made != nil && len(p.uses(made)) == 1 || p.isCollected(list)) {
					p.report(list, "%s is built only to be encoded; stream an iter.Seq with json.WriteArray or web.Stream", types.ExprString(list))
				}
			}
		}
	}
}

// isCollected reports whether list is the only real use of a slice that one loop fills.
func (s *source) isCollected(list ast.Expr) bool {
	v := s.local(list)
	if v == nil || hasMethod(v.Type(), "MarshalJSON", "MarshalText") {
		return false
	}
	if slice, ok := v.Type().Underlying().(*types.Slice); !ok || types.Identical(slice, bytesType) {
		return false
	}
	if loop := s.loopOf(list); loop != nil && !within(s.mentions[v][0], loop) {
		return false // a batch that is sent now and then
	}
	var filler ast.Stmt
	for _, use := range s.reads(v) {
		if use == list {
			continue
		}
		loop := s.loopOf(use)
		if !s.addsElement(use, v) || loop == nil || within(list, loop) || s.isLocked(loop) || s.mayGiveUp(loop) {
			return false
		}
		filler = loop
	}
	return filler != nil && every(s.values(v), func(value ast.Expr) bool {
		_, isLiteral := value.(*ast.CompositeLit)
		return isLiteral || s.asCall(value, "make", "append") != nil
	})
}

func (s *source) addsElement(use ast.Expr, v *types.Var) bool {
	if element, ok := s.parent(use).(*ast.IndexExpr); ok {
		_, set := s.assigned(element)
		return set
	}
	call := s.passedTo(use, "append")
	return call != nil && indexOf(call.Args, use) == 0 && s.local(s.destination(call)) == v
}

// mayGiveUp reports whether loop may return, when a stream would have sent a part of the answer. A loop over
// a cursor, such as sql.Rows, is let off: it fails only if its source does, which a stream has to allow for.
func (s *source) mayGiveUp(loop ast.Stmt) bool {
	if loop, ok := loop.(*ast.ForStmt); ok {
		condition, _ := loop.Cond.(*ast.CallExpr)
		if _, method := selected(condition); method == "Next" {
			return false
		}
	}
	return contains(loop, func(n ast.Node) bool {
		_, returns := n.(*ast.ReturnStmt)
		return returns && s.functionOf(n) == s.functionOf(loop)
	})
}

// isLocked reports whether the function has taken a lock before n. A stream would hold it while a client reads.
func (s *source) isLocked(n ast.Node) bool {
	return contains(s.functionOf(n).node, func(other ast.Node) bool {
		return other.Pos() < n.End() && s.asCall(other, "sync.Mutex.Lock", "sync.RWMutex.Lock", "sync.RWMutex.RLock") != nil
	})
}
