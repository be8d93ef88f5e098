package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

// This file has the checks on base64, base32 and hex.

func encodeToString(p *pass) {
	for _, call := range p.calls("base64.Encoding.EncodeToString", "base32.Encoding.EncodeToString", "hex.EncodeToString") {
		if uses := p.uses(call); len(uses) == 1 && p.isHot(call) && p.loopOf(uses[0]) == p.loopOf(call) && p.isOnlyCopied(uses[0]) {
			p.reportFix(call, p.appendEncode(call), "the string from EncodeToString is only written; use AppendEncode")
		}
	}
}

// isOnlyCopied reports whether the string e is written, or appended to bytes.
func (s *source) isOnlyCopied(e ast.Expr) bool {
	if data := s.convertedTo(e, bytesType); data != nil {
		return s.onlyWrite(data) != nil || s.isSpread(data)
	}
	return s.isPrinted(e) || s.isSentAsText(e) || s.isSpread(e)
}

// appendEncode returns the fix for a call of EncodeToString whose result goes straight to its use.
func (s *source) appendEncode(call *ast.CallExpr) fix {
	encoding, _ := selected(call)
	outer, _ := s.argumentOf(call)
	if encoding == nil || outer == nil || !s.mayUse(call, "go1.22") {
		return nil
	}
	data := call.Args[0]
	if s.convertedTo(call, bytesType) != nil && s.onlyWrite(outer) != nil {
		// For empty data the result must still not be nil.
		return fix{s.replace(outer, "%s.AppendEncode([]byte{}, %s)", encoding, data)}
	}
	if !s.isApart(data) || !s.isPure(encoding) || s.isDeferred(call) {
		return nil
	}
	if dst := outer.Args[0]; s.isSpread(call) && s.isPure(dst) && types.Identical(s.TypeOf(dst), bytesType) {
		return fix{s.replace(outer, "%s.AppendEncode(%s, %s)", encoding, dst, data)}
	}
	if w := s.writerOfText(call); w != nil && typeName(s.TypeOf(w)) == "bytes.Buffer" && s.canSelect(operand(w)) && s.isPure(w) {
		return fix{s.replace(outer, "%[1]s.Write(%[2]s.AppendEncode(%[1]s.AvailableBuffer(), %[3]s))", operand(w), encoding, data)}
	}
	return nil
}

// isApart reports whether the bytes e can't share memory with any others. If they lay where
// AppendEncode writes, it would overwrite them before it had read them.
func (s *source) isApart(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return s.isPure(e) && len(e.Args) == 1 && types.Identical(s.TypeOf(e.Args[0]), stringType)
	case *ast.SliceExpr:
		v := s.local(e.X)
		if v == nil || !s.isPure(e) {
			return false
		}
		_, isArray := v.Type().Underlying().(*types.Array)
		return isArray && len(s.reads(v)) == 1
	}
	return false
}

func textEncoder(p *pass) {
	for _, call := range p.calls("base64.NewEncoder", "base32.NewEncoder", "hex.NewEncoder") {
		if !p.isHot(call) {
			continue
		}
		uses := slices.DeleteFunc(p.uses(call), func(use ast.Expr) bool {
			_, method := p.methodCall(use)
			return method == "Close"
		})
		if len(uses) == 1 && p.loopOf(uses[0]) == p.loopOf(call) && p.getsAllAtOnce(uses[0]) {
			p.report(call, "a streaming encoder is given bytes that are all in memory; use AppendEncode")
		}
	}
}

func (s *source) getsAllAtOnce(w ast.Expr) bool {
	if call := s.passedTo(w, "io.Copy"); call != nil {
		return s.readsMemory(call.Args[1])
	}
	_, method := s.methodCall(w)
	return method == "Write" || s.passedTo(w, "io.WriteString") != nil
}

func (s *source) readsMemory(r ast.Expr) bool {
	return s.asCall(s.origin(r), "bytes.NewReader", "bytes.NewBuffer", "bytes.NewBufferString", "strings.NewReader") != nil
}

func textDecoder(p *pass) {
	for _, call := range p.calls("base64.NewDecoder", "base32.NewDecoder", "hex.NewDecoder") {
		uses := p.uses(call)
		if len(uses) == 1 && p.isHot(call) && p.readsMemory(call.Args[len(call.Args)-1]) && p.passedTo(uses[0], "io.ReadAll", "io/ioutil.ReadAll") != nil {
			p.report(call, "a streaming decoder reads text that is all in memory; use AppendDecode or DecodeString")
		}
	}
}
