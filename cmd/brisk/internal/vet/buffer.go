package vet

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/brisk-go/brisk/internal/base/format"
)

// This file has the checks on encoders and buffers that serve one message.

func callBuffer(p *pass) {
	// Where the standard package is another, its encoder has no Append beside it.
	appending := formatsWhere(func(f *format.Format) bool { return f.Standard == "" })
	for _, call := range p.calls(callsOf(appending, "NewEncoder")...) {
		destination := operand(call.Args[0])
		buffer := p.local(destination)
		if buffer == nil || !p.isNewBuffer(buffer) || !p.isHot(p.mentions[buffer][0]) || p.loopOf(p.mentions[buffer][0]) != p.loopOf(call) {
			continue
		}
		if p.onlyCall(call, "Encode", "SetEscapeHTML") != nil {
			p.report(call, "a buffer and an encoder are made for one value; use %s.Append, with a reused buffer if you can", p.formatOf(call))
		}
	}
}

// isNewBuffer reports whether v is a buffer that starts with no memory from elsewhere.
func (s *source) isNewBuffer(v *types.Var) bool {
	return isMemory(v.Type()) && every(s.values(v), func(value ast.Expr) bool {
		if call := s.asCall(value, "bytes.NewBuffer"); call != nil {
			value = ast.Unparen(call.Args[0])
		}
		_, isLiteral := operand(value).(*ast.CompositeLit)
		return isLiteral || s.Types[value].IsNil() || s.asCall(value, "new", "make") != nil
	})
}

// pooledBytes is a matter of correctness, and so applies to cold code too.
func pooledBytes(p *pass) {
	for _, call := range p.calls("bytes.Buffer.Bytes") {
		receiver, _ := selected(call)
		buffer := p.local(receiver)
		if buffer == nil {
			continue
		}
		for _, exit := range p.returnsOf(call) {
			if p.functionOf(exit) == p.functionOf(p.mentions[buffer][0]) && p.isPooledBy(exit, buffer) {
				p.report(call, "these bytes are returned, but their buffer goes back to the pool and will be overwritten; Append to a buffer of the caller's")
			}
		}
	}
}

// returnsOf returns the statements that return the slice e, or a part of it.
func (s *source) returnsOf(e ast.Expr) (list []*ast.ReturnStmt) {
	for _, use := range s.uses(e) {
		switch outer := s.parent(use).(type) {
		case *ast.ReturnStmt:
			list = append(list, outer)
		case *ast.SliceExpr:
			list = append(list, s.returnsOf(outer)...)
		case *ast.CallExpr:
			if s.asCall(outer, "bytes.TrimSpace", "bytes.TrimSuffix", "bytes.TrimRight") != nil ||
				s.Types[outer.Fun].IsType() && types.Identical(s.TypeOf(outer).Underlying(), bytesType) {
				list = append(list, s.returnsOf(outer)...)
			}
		}
	}
	return list
}

// isPooledBy reports whether buffer is sure to be in a pool once exit has returned.
func (s *source) isPooledBy(exit *ast.ReturnStmt, buffer *types.Var) bool {
	return slices.ContainsFunc(s.reads(buffer), func(read ast.Expr) bool {
		if !s.isPut(read) {
			return false
		}
		statement := enclosing[ast.Stmt](s, read)
		if deferred := enclosing[*ast.DeferStmt](s, read); deferred != nil {
			statement = deferred
		}
		return statement.End() <= exit.Pos() && within(exit, s.parents[statement])
	})
}

// isPut reports whether e is given to a sync.Pool, or to a function of the package that does so.
func (s *source) isPut(e ast.Expr) bool {
	puts := func(e ast.Expr) bool { return s.passedTo(e, "sync.Pool.Put") != nil }
	return puts(e) || slices.ContainsFunc(s.reads(s.parameterFor(e)), puts)
}

func gobPerMessage(p *pass) {
	for _, call := range p.calls("gob.NewEncoder", "gobstream.NewEncoder") {
		if p.isHot(call) && p.onlyCall(call, "Encode") != nil {
			p.report(call, "a new gob encoder works out the schema again for one message; use gobstream.Marshal or Append, or keep the encoder")
		}
	}
	for _, call := range p.calls("gob.NewDecoder", "gobstream.NewDecoder") {
		if p.isHot(call) && p.onlyCall(call, "Decode") != nil {
			p.report(call, "a new gob decoder compiles the schema again for one message; use gobstream.Unmarshal")
		}
	}
}
