package gen

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
)

// constraint returns a go:build line that holds where the types' files are all built, or "".
func (g *generator) constraint(typeNames []string) string {
	var terms []constraint.Expr
	for _, file := range g.pkg.Syntax {
		if slices.ContainsFunc(typeNames, func(name string) bool {
			pos := g.pkg.Types.Scope().Lookup(name).Pos()
			return file.FileStart <= pos && pos < file.FileEnd
		}) {
			terms = slices.Concat(terms, buildLine(file), platformOf(filepath.Base(g.pkg.Fset.Position(file.Package).Filename)))
		}
	}
	if len(terms) == 0 {
		return ""
	}
	all, seen := terms[0], map[string]bool{terms[0].String(): true}
	for _, term := range terms {
		if !seen[term.String()] {
			all, seen[term.String()] = &constraint.AndExpr{X: all, Y: term}, true
		}
	}
	return "//go:build " + all.String() + "\n\n"
}

// buildLine returns the file's go:build line, if it has one.
func buildLine(file *ast.File) []constraint.Expr {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				expr, _ := constraint.Parse(comment.Text) // the go command has accepted it
				return []constraint.Expr{expr}
			}
		}
	}
	return nil
}

// platformOf returns the tags that a name such as x_linux_amd64.go stands for. Only go/build knows
// which words are platforms, so it is given the last ones as tags until it takes the name.
func platformOf(name string) (tags []constraint.Expr) {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	stem, _, _ := strings.Cut(name, ".")
	for _, word := range slices.Backward(strings.Split(stem, "_")) {
		if ok, _ := nowhere.MatchFile("", stem+".go"); ok {
			break
		}
		nowhere.BuildTags = append(nowhere.BuildTags, word)
		tags = slices.Insert(tags, 0, constraint.Expr(&constraint.TagExpr{Tag: word}))
	}
	return tags
}

// Excluded reports whether the present build leaves the file out, and so can't see its types either.
func (f File) Excluded() bool {
	found, _ := loader.Config{Dir: filepath.Dir(f.Path)}.List(".")
	return len(found) == 1 && slices.ContainsFunc(found[0].IgnoredFiles, func(path string) bool { return filepath.Base(path) == filepath.Base(f.Path) })
}
