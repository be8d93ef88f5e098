package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func csvFlush(p *pass) {
	for _, call := range p.calls("csv.Writer.Flush") {
		loop := p.loopOf(call)
		if !p.loops(call) || p.parent(p.parent(p.parent(call))) != loop || p.isLive(loop) {
			continue // a flush under a condition is a policy
		}
		receiver, _ := selected(call)
		if v := p.variable(receiver); v != nil && v.Pos() > loop.Pos() && v.Pos() < loop.End() {
			continue
		}
		if contains(loop, func(n ast.Node) bool { return p.asCall(n, "csv.Writer.Write") != nil && p.loopOf(n) == loop }) {
			p.report(call, "the CSV writer is flushed for each row; flush once, after the loop")
		}
	}
}

// isLive reports whether loop waits for its rows or hurries them on, so that each should go out at once.
func (s *source) isLive(loop ast.Stmt) bool {
	return contains(loop, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.RangeStmt:
			_, waits := s.TypeOf(n.X).Underlying().(*types.Chan)
			return waits
		case *ast.UnaryExpr:
			return n.Op == token.ARROW
		}
		return s.asCall(n, "time.Sleep", "net/http.Flusher.Flush", "net/http.ResponseController.Flush", "os.File.Sync") != nil
	})
}

func csvReuse(p *pass) {
	for _, made := range p.calls("csv.NewReader") {
		var reads []*ast.CallExpr
		var setting *ast.SelectorExpr // of ReuseRecord
		escapes := false
		for _, use := range p.uses(made) {
			field, ok := p.parent(use).(*ast.SelectorExpr)
			if call, name := p.methodCall(use); name == "Read" && p.functionOf(call) == p.functionOf(made) {
				reads = append(reads, call)
			} else if ok && field.Sel.Name == "ReuseRecord" {
				setting = field
			} else {
				escapes = escapes || !ok || field.Sel.Name == "Read"
			}
		}
		switch {
		case len(reads) == 0:
		case setting != nil:
			p.findKeptRecords(setting, reads)
		case !escapes:
			p.suggestReuse(made, reads[len(reads)-1])
		}
	}
}

// findKeptRecords is a matter of correctness, and so applies to cold code too.
func (p *pass) findKeptRecords(setting *ast.SelectorExpr, reads []*ast.CallExpr) {
	if value, _ := p.assigned(setting); p.Types[value].Value == nil || p.Types[value].Value.String() != "true" {
		return
	}
	for i, read := range reads {
		for _, use := range p.uses(read) {
			if p.passedTo(use, "len") != nil || p.isComparedWithNil(use) {
				continue
			}
			overwritten := slices.ContainsFunc(reads[i+1:], func(next *ast.CallExpr) bool {
				return next.End() <= use.Pos() && !slices.Contains(p.uses(next), use)
			})
			if read.Pos() > setting.Pos() && (overwritten || p.loopOf(read) != nil && (p.isKept(use) || p.isForNextPass(use, read))) {
				p.report(use, "the record is kept, but with ReuseRecord the next Read overwrites it; keep a slices.Clone of it")
				break
			}
		}
	}
}

// isForNextPass reports whether use sets a variable that the next pass of the loop looks at after the call read.
func (s *source) isForNextPass(use ast.Expr, read *ast.CallExpr) bool {
	v := s.local(use)
	_, set := s.assigned(use)
	return set && slices.ContainsFunc(s.reads(v), func(look ast.Expr) bool {
		return read.End() <= look.Pos() && look.Pos() < use.Pos() && !s.isComparedWithNil(look) && s.passedTo(look, "len") == nil
	})
}

// isKept reports whether the slice e is put in a collection or sent on a channel.
func (s *source) isKept(e ast.Expr) bool {
	switch outer := s.parent(e).(type) {
	case *ast.SendStmt:
		return true
	case *ast.SliceExpr, *ast.KeyValueExpr, *ast.CompositeLit, *ast.UnaryExpr:
		return slices.ContainsFunc(s.uses(outer.(ast.Expr)), s.isKept)
	case *ast.CallExpr:
		_, spawned := s.parent(outer).(*ast.GoStmt)
		return spawned || s.names[outer] == "append" && indexOf(outer.Args, e) > 0 && !s.isSpread(e)
	}
	switch to := s.destination(e).(type) {
	case *ast.IndexExpr:
		return true
	case *ast.SelectorExpr: // a field of a struct that is kept in its turn
		return slices.ContainsFunc(s.reads(s.local(to.X)), func(read ast.Expr) bool { return read.Pos() > e.Pos() && s.isKept(read) })
	}
	return false
}

// suggestReuse reports the last read of a reader if it is in a loop that only looks at each record.
func (p *pass) suggestReuse(made, read *ast.CallExpr) {
	loop, record := p.loopOf(read), p.local(p.destination(read))
	if !p.loops(read) || within(made, loop) || record == nil || !within(p.mentions[record][0], loop) {
		return
	}
	if !every(p.reads(record), func(use ast.Expr) bool {
		inHelper := p.readsInHelper(use)
		return p.functionOf(use) == p.functionOf(read) && (p.isLookedAt(use) || len(inHelper) > 0 && every(inHelper, p.isLookedAt))
	}) {
		return
	}
	if contains(loop, func(n ast.Node) bool {
		other := p.asCall(n, "csv.Reader.Read")
		return other != nil && p.local(p.destination(other)) != record
	}) {
		return
	}
	// Set just before the loop, it leaves alone the records that were read earlier, such as a header.
	var edits fix
	reader, _ := selected(read)
	if v := p.local(reader); typeName(p.TypeOf(reader)) == "csv.Reader" && v != nil && len(p.values(v)) == 1 &&
		p.parents[loop] == p.parents[enclosing[ast.Stmt](p.source, made)] {
		edits = fix{{Pos: loop.Pos(), End: loop.Pos(), NewText: []byte(v.Name() + ".ReuseRecord = true\n")}}
	}
	p.reportFix(read, edits, "each record gets a new slice, though none is kept; set ReuseRecord before the loop")
}

// isLookedAt reports whether only the length or the strings of the record e are taken.
func (s *source) isLookedAt(e ast.Expr) bool {
	switch outer := s.parent(e).(type) {
	case *ast.IndexExpr:
		return s.address(outer) == outer
	case *ast.RangeStmt:
		return true
	}
	return s.passedTo(e, "len", "strings.Join", "csv.Writer.Write") != nil && !s.isDeferred(e) || s.isSpread(e)
}

func csvBufio(p *pass) {
	for _, call := range p.calls("csv.NewWriter") {
		// NewWriterSize is left alone: the CSV writer adopts a larger buffer.
		buffered := p.asCall(p.origin(call.Args[0]), "bufio.NewWriter")
		if buffered == nil || !p.isHot(call) && !slices.ContainsFunc(p.uses(call), func(use ast.Expr) bool { return p.loops(use) }) {
			continue
		}
		onlyFlushed := every(p.uses(buffered), func(use ast.Expr) bool {
			_, method := p.methodCall(use)
			return method == "Flush" || use == ast.Unparen(call.Args[0])
		})
		if !onlyFlushed {
			continue
		}
		var edits fix
		if buffered == ast.Unparen(call.Args[0]) {
			edits = fix{p.replace(buffered, "%s", buffered.Args[0])}
		}
		p.reportFix(buffered, edits, "the CSV writer has a buffer of its own; drop the bufio.Writer")
	}
}
