package migrate

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

// rewrite returns f with its imports swapped. Outside the declarations that hold them, and the
// calls of a peer, every byte stays.
func (m *migration) rewrite(f *file) []byte {
	offset := m.positions.File(f.syntax.Package).Offset
	var splices []gosource.Splice
	swaps := map[string]swap{}
	for _, s := range f.going() {
		to := swap{path: s.source.target()}
		if s.source.hasOwnAPI() {
			to.name = m.nameForJSON(s)
			for pos, e := range s.edits {
				splices = append(splices, gosource.Splice{Start: offset(pos), End: offset(e.end), Text: to.name + "." + e.name})
			}
		}
		swaps[s.source.path] = to
	}
	text := gosource.Apply(string(f.content), splices)

	// The syntax that was checked has marked paths, so the imports are read again.
	positions := token.NewFileSet()
	syntax, _ := parser.ParseFile(positions, "", text, parser.ImportsOnly)
	offset, splices = positions.File(syntax.Package).Offset, nil
	for _, decl := range syntax.Decls {
		if slices.ContainsFunc(decl.(*ast.GenDecl).Specs, func(spec ast.Spec) bool { return swaps[importPath(spec.(*ast.ImportSpec))].path != "" }) {
			start, end := offset(decl.Pos()), offset(decl.End())
			splices = append(splices, gosource.Splice{Start: start, End: end, Text: rewriteImports(text[start:end], swaps, f.module.Path)})
		}
	}
	return []byte(gosource.Apply(text, splices))
}

// nameForJSON returns the name under which a peer's file imports brisk's json.
func (m *migration) nameForJSON(s *site) string {
	spelled, declared := s.file.identifiers(), m.declaredBeside(s.file)
	if s.spec.Name != nil && s.spec.Name.Name == "json" {
		return "json"
	}
	imported := slices.ContainsFunc(s.file.imports, func(p string) bool { return strings.HasSuffix(p, "json") })
	if !spelled["json"] && !declared["json"] && !imported {
		return "json"
	}
	return gosource.Unused("briskjson", func(name string) bool { return spelled[name] || declared[name] })
}

// A swap is what an import becomes.
type swap struct {
	path string
	name string // "" keeps the one that it has
}

// replace returns the text that ends an import, and where it starts.
func (s swap) replace(old *ast.ImportSpec) (token.Pos, string) {
	quoted := strconv.Quote(s.path)
	switch s.name {
	case "":
		return old.Path.Pos(), quoted
	case path.Base(s.path):
		return old.Pos(), quoted
	}
	return old.Pos(), s.name + " " + quoted
}

const declarationPrefix = "package p\n\n"

// parseImports parses one declaration, and returns what turns its positions into offsets.
func parseImports(decl string) (*ast.GenDecl, func(token.Pos) int) {
	positions := token.NewFileSet()
	syntax, _ := parser.ParseFile(positions, "", declarationPrefix+decl, parser.ParseComments)
	return syntax.Decls[0].(*ast.GenDecl), func(pos token.Pos) int {
		return positions.PositionFor(pos, false).Offset - len(declarationPrefix)
	}
}

// rewriteImports swaps paths in one declaration, and groups and sorts them as goimports would.
func rewriteImports(decl string, swaps map[string]swap, module string) string {
	crlf := strings.Contains(decl, "\r\n")
	decl = string(withoutCR([]byte(decl)))
	syntax, offset := parseImports(decl)
	var splices []gosource.Splice
	var fromStandard []string
	for _, spec := range syntax.Specs {
		spec := spec.(*ast.ImportSpec)
		if to, ok := swaps[importPath(spec)]; ok {
			start, text := to.replace(spec)
			splices = append(splices, gosource.Splice{Start: offset(start), End: offset(spec.End()), Text: text})
			if gosource.IsStandard(importPath(spec)) {
				fromStandard = append(fromStandard, to.path)
			}
		}
	}
	decl = regroup(gosource.Apply(decl, splices), fromStandard, module)
	if tidy, err := format.Source([]byte(declarationPrefix + decl)); err == nil {
		decl = strings.TrimSpace(strings.TrimPrefix(string(tidy), declarationPrefix))
	}
	if crlf {
		decl = strings.ReplaceAll(decl, "\n", "\r\n")
	}
	return decl
}

func withoutCR(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// An entry is one import with its comments, as whole lines.
type entry struct{ path, text string }

// regroup moves the swapped imports, with their comments, to where they now belong. It returns
// decl as it is unless each import has lines of its own.
func regroup(decl string, fromStandard []string, module string) string {
	syntax, offset := parseImports(decl)
	lineEnd := func(pos token.Pos) int { return offset(pos) + strings.IndexByte(decl[offset(pos):]+"\n", '\n') + 1 }
	if !syntax.Lparen.IsValid() {
		return decl
	}
	head := lineEnd(syntax.Lparen)
	var groups [][]entry
	done := head
	for _, spec := range syntax.Specs {
		spec := spec.(*ast.ImportSpec)
		end := lineEnd(spec.End())
		if spec.Comment != nil {
			end = lineEnd(spec.Comment.End())
		}
		if offset(spec.Pos()) < done || end > len(decl) {
			return decl
		}
		text := decl[done:end]
		if first, rest, _ := strings.Cut(text, "\n"); strings.TrimSpace(first) == "" {
			groups, text = append(groups, nil), rest
		} else if groups == nil {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], entry{importPath(spec), text})
		done = end
	}
	for i, group := range groups { // gofmt would sort them too, but part them from the comments above them
		groups[i] = slices.DeleteFunc(slices.Clone(group), isSwapped)
		for _, e := range group {
			if isSwapped(e) {
				groups[i] = insertSorted(groups[i], e)
			}
		}
	}
	groups = moveOut(groups, fromStandard, module)
	var blocks []string
	for _, group := range groups {
		block := ""
		for _, e := range group {
			block += e.text
		}
		if block != "" {
			blocks = append(blocks, block)
		}
	}
	return decl[:head] + strings.Join(blocks, "\n") + decl[done:]
}

func isSwapped(e entry) bool { return strings.HasPrefix(e.path, briskModule+"/") }

func insertSorted(group []entry, e entry) []entry {
	i := slices.IndexFunc(group, func(other entry) bool { return other.path > e.path })
	if i < 0 {
		i = len(group)
	}
	return slices.Insert(group, i, e)
}

// moveOut takes entries that were standard out of the standard library's groups, into the first
// group of other modules' packages. That is a new one if there is none.
func moveOut(groups [][]entry, paths []string, module string) [][]entry {
	isLocal := func(e entry) bool { return strings.HasPrefix(e.path+"/", module+"/") }
	isMoving := func(e entry) bool { return slices.Contains(paths, e.path) }
	isOutside := func(e entry) bool { return !gosource.IsStandard(e.path) && !isLocal(e) && !isMoving(e) }
	var moving []entry
	after := 0
	for i, group := range groups {
		if slices.ContainsFunc(group, isMoving) && !slices.ContainsFunc(group, isOutside) {
			moving = append(moving, slices.DeleteFunc(slices.Clone(group), func(e entry) bool { return !isMoving(e) })...)
			groups[i], after = slices.DeleteFunc(group, isMoving), i+1
		}
	}
	home := slices.IndexFunc(groups, func(group []entry) bool { return slices.ContainsFunc(group, isOutside) })
	if home < 0 {
		groups, home = slices.Insert(groups, after, nil), after
	}
	for _, e := range moving {
		groups[home] = insertSorted(groups[home], e)
	}
	return groups
}
