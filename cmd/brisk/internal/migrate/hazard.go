package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// noteHazard records what forbids swapping a peer in any file. Its errors and its arguments travel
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
	imported := map[*source]bool{}
	for _, f := range m.files {
		for i, path := range f.imports {
			spec := f.syntax.Imports[i]
			m.notePeerImport(path, spec)
			if s := sourceAt(path); s != nil && s.isPeer() {
				imported[s] = true
				if !f.checked {
					m.surveyPeer(s, f.syntax, s.nameIn(spec))
				}
			}
		}
	}
	for s := range imported {
		m.notePeerTypes(s)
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

// notePeerTypes looks for a value that may reach s, and that only s can encode or decode.
func (m *migration) notePeerTypes(s *source) {
	search := peerSearch{s, map[types.Type]bool{}}
	for _, value := range m.graph.erased {
		if what := search.find(value.typ); what != "" {
			m.noteHazard(s, value.pos, "a value that may reach it has "+what)
			return
		}
	}
}

// A peerSearch finds what in a type a peer supports, and encoding/json doesn't.
type peerSearch struct {
	*source
	seen map[types.Type]bool
}

func (p peerSearch) find(t types.Type) string {
	t = types.Unalias(t)
	if p.seen[t] {
		return ""
	}
	p.seen[t] = true
	if what := p.special(t); what != "" {
		return what
	}
	if methodOf(t, "MarshalJSON") != nil && methodOf(t, "UnmarshalJSON") != nil {
		return ""
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return p.findInFields(u)
	case *types.Map:
		if p.isSpecialKey(u.Key()) {
			return "a " + shortName(u) + ", whose keys brisk refuses"
		}
		return p.find(u.Elem())
	case container:
		return p.find(u.Elem())
	}
	return ""
}

// special describes a type that the peer knows by its name, or by a method.
func (p peerSearch) special(t types.Type) string {
	named, ok := t.(*types.Named)
	if !ok {
		return ""
	}
	name := named.Obj().Name()
	if p.peer == jsoniter && sourceOf(named.Obj()) == p.source && slices.Contains([]string{"RawMessage", "Number", "Any"}, name) {
		return "a " + shortName(t) + ", and " + p.lacks(name)
	}
	for i, verb := range []string{"MarshalJSON", "UnmarshalJSON"} { // encoding/json's take 0 and 1 arguments
		if method := methodOf(t, verb); p.peer == goccy && method != nil && method.Signature().Params().Len() == i+1 {
			return "a " + shortName(t) + ", whose " + verb + " takes a context"
		}
	}
	return ""
}

func (p peerSearch) isSpecialKey(key types.Type) bool {
	if methodOf(key, "MarshalText") != nil || methodOf(key, "UnmarshalText") != nil {
		return false
	}
	basic, ok := key.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsBoolean|types.IsFloat) != 0 || p.peer != sonic && isInterface(key)
}

func (p peerSearch) findInFields(fields *types.Struct) string {
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i)).Get("json")
		if tag == "-" || !field.Exported() && !field.Embedded() {
			continue
		}
		if p.peer == jsoniter && isLooseTag(tag, field.Type()) {
			return "the tag " + strconv.Quote(tag) + " on " + field.Name() + ", which brisk ignores as encoding/json does"
		}
		if what := p.find(field.Type()); what != "" {
			return what
		}
	}
	return ""
}

// isLooseTag reports whether a tag has a name that encoding/json refuses, or quotes what it doesn't.
func isLooseTag(tag string, t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	_, isScalar := t.Underlying().(*types.Basic)
	parts := strings.Split(tag, ",")
	return strings.ContainsFunc(parts[0], isBarredFromTags) || !isScalar && slices.Contains(parts[1:], "string")
}

func isBarredFromTags(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) || strings.ContainsRune("\"'`\\", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func methodOf(t types.Type, name string) *types.Func {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := member.(*types.Func)
	return method
}

func shortName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
