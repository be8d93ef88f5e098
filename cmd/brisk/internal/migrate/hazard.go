package migrate

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// noteHazard records what forbids swapping a peer in any file. Its errors travel
// in interfaces, and its settings are global, so no analysis of types would find where they matter.
func (m *migration) noteHazard(s *source, pos token.Pos, text string) {
	if _, known := m.hazards[s]; !known {
		m.hazards[s] = obstacle{pos, text}
	}
}

// notePeerName takes a name that belongs to s, or may, and the syntax around it.
func (m *migration) notePeerName(s *source, name *ast.Ident, stack []ast.Node) {
	switch {
	case s.peer == goccy && strings.HasSuffix(name.Name, "Error") && slices.Contains(s.dropIn.shared, name.Name):
		m.noteHazard(s, name.Pos(), "the program names its "+name.Name+", and brisk's errors are encoding/json's")
	case s.peer == jsoniter && strings.HasPrefix(name.Name, "Register"):
		m.noteHazard(s, name.Pos(), "the program changes how it works, by "+name.Name)
	case s.isPeer() && slices.Contains(s.peer.configs, name.Name):
		assignment, ok := last(above(stack)).(*ast.AssignStmt)
		if ok && name.Pos() < assignment.TokPos {
			m.noteHazard(s, name.Pos(), "the program changes its "+name.Name)
		}
	}
}

// surveyPeer looks for hazards in a file that imports s by the given name, and isn't type-checked.
func (m *migration) surveyPeer(s *source, syntax *ast.File, imported string) {
	ast.PreorderStack(syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		// RegisterExtension is also a method of the configurations that all packages share.
		if use, ok := n.(*ast.SelectorExpr); ok && (isIdent(use.X, imported) || use.Sel.Name == "RegisterExtension") {
			m.notePeerName(s, use.Sel, append(stack, use))
		}
		return true
	})
}

func (m *migration) notePeerImport(path string, spec *ast.ImportSpec) {
	switch s := peerAbove(path); {
	case s == nil:
	case path == s.path+"/decoder":
		m.noteHazard(s, spec.Pos(), "the program imports the package of its error types, and brisk's errors are encoding/json's")
	case path == s.path+"/extra":
		m.noteHazard(s, spec.Pos(), "the program changes how it works, by its package extra")
	}
}

func (m *migration) pinPeers() {
	for _, f := range m.files {
		for i, path := range f.imports {
			spec := f.syntax.Imports[i]
			m.notePeerImport(path, spec)
			if s := sourceAt(path); s != nil && s.isPeer() && !f.checked {
				m.surveyPeer(s, f.syntax, s.nameIn(spec))
			}
		}
	}
	for _, f := range m.files {
		for _, s := range f.sites {
			if hazard, ok := m.hazards[s.source]; ok {
				s.pin(hazard.pos, "%s", hazard.text)
			}
			for _, name := range s.variables {
				for _, other := range m.folders[f.folder()] {
					if !other.checked && !other.mended && other.identifiers()[name] {
						s.pin(s.spec.Pos(), "%s, which can't be checked, may use %s", m.relative(other.path), name)
					}
				}
			}
		}
	}
}
