package vet

import (
	"fmt"
	"go/ast"
	goformat "go/format"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A fix is a set of edits that keeps the behaviour of the code. It may leave an import unused,
// which the driver then removes, but it never needs a new one.
type fix []analysis.TextEdit

func (p *pass) report(n ast.Node, format string, args ...any) { p.reportFix(n, nil, format, args...) }

// reportFix makes a finding at n, unless there is one already or none is wanted there.
func (p *pass) reportFix(n ast.Node, edits fix, format string, args ...any) {
	file := enclosing[*ast.File](p.source, n)
	if p.reported[n] || isGenerated(file) || p.isSilenced(file, n) {
		return
	}
	p.reported[n] = true
	text := fmt.Sprintf(format, args...)
	d := analysis.Diagnostic{Pos: n.Pos(), End: n.End(), Message: text + " [" + p.analysis.Analyzer.Name + "]"}
	if len(edits) > 0 && !ast.IsGenerated(file) && !losesComment(file, edits) && !slices.ContainsFunc(file.Imports, isDotImport) {
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: text[strings.LastIndex(text, "; ")+2:], TextEdits: edits}}
	}
	p.analysis.Report(d)
}

// isDotImport reports whether spec is an import that the drivers can't remove when a fix takes its last use.
func isDotImport(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }

// isGenerated is false of cgo's copy of a file that a person wrote.
func isGenerated(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() < file.Package && !strings.Contains(c.Text, " by cmd/cgo;") &&
				strings.HasPrefix(c.Text, "// Code generated ") && strings.HasSuffix(c.Text, " DO NOT EDIT.") {
				return true
			}
		}
	}
	return false
}

// isSilenced looks for a directive on the line where n or its statement starts, or alone on the line above.
func (p *pass) isSilenced(file *ast.File, n ast.Node) bool {
	lines := []int{p.line(n.Pos())}
	if statement := enclosing[ast.Stmt](p.source, n); statement != nil {
		lines = append(lines, p.line(statement.Pos()))
	}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if !silences(c.Text, p.analysis.Analyzer.Name) {
				continue
			}
			// Other lines of comment may come between, and gofmt puts a directive after them.
			if slices.Contains(lines, p.line(c.Pos())) || slices.Contains(lines, p.line(group.End())+1) && !p.followsCode(file, c) {
				return true
			}
		}
	}
	return false
}

func silences(comment, check string) bool {
	words := strings.Fields(strings.TrimPrefix(comment, "//"))
	if len(words) == 0 || words[0] != "brisk:ignore" {
		return false
	}
	return len(words) == 1 || slices.Contains(strings.Split(strings.TrimSuffix(words[1], ":"), ","), check)
}

func (p *pass) followsCode(file *ast.File, c *ast.Comment) bool {
	line := p.line(c.Pos())
	return contains(file, func(n ast.Node) bool {
		return n.Pos() < c.Pos() && p.line(n.Pos()) == line || n.End() <= c.Pos() && p.line(n.End()) == line
	})
}

func (s *source) line(pos token.Pos) int { return s.fset.PositionFor(pos, false).Line }

func losesComment(file *ast.File, edits fix) bool {
	return slices.ContainsFunc(file.Comments, func(c *ast.CommentGroup) bool {
		return slices.ContainsFunc(edits, func(e analysis.TextEdit) bool { return e.Pos <= c.Pos() && c.Pos() < e.End })
	})
}

// replace returns the edit that puts the text of template in place of n. An argument may be an expression.
func (s *source) replace(n ast.Node, template string, args ...any) analysis.TextEdit {
	for i, arg := range args {
		if e, ok := arg.(ast.Expr); ok {
			var text strings.Builder
			_ = goformat.Node(&text, s.fset, e) // fails only on a kind of node that isn't an expression
			args[i] = text.String()
		}
	}
	return analysis.TextEdit{Pos: n.Pos(), End: n.End(), NewText: fmt.Appendf(nil, template, args...)}
}

// following returns the statement after this one in its block, or nil.
func (s *source) following(statement ast.Stmt) ast.Stmt {
	list := statements(s.parents[statement])
	if i := slices.Index(list, statement); i >= 0 && i+1 < len(list) {
		return list[i+1]
	}
	return nil
}

// mayUse reports whether the file of n may use what the given release of Go added.
func (s *source) mayUse(n ast.Node, release string) bool {
	own := s.FileVersions[enclosing[*ast.File](s, n)]
	return own == "" || version.Compare(own, release) >= 0
}

// callee returns the name of what call calls, as it is written.
func callee(call *ast.CallExpr) string { return types.ExprString(call.Fun) }
