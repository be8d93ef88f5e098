package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/packages"
)

// A dialect says how one configuration of another JSON library departs from encoding/json.
type dialect struct {
	strings, floats, maps string // in what Marshal writes
	decoding              string // "" if Unmarshal agrees on plain data
}

const (
	longEscapes      = `writes \b and \f as \u0008 and \u000c`
	unsortedKeys     = "doesn't sort map keys"
	otherKeys        = "escapes map keys differently"
	jsoniterFloats   = "writes 1e-7 as 1e-07"
	jsoniterDecoding = "keeps invalid UTF-8, lets null clear a string and stops at the first mismatch"
	sonicFloats      = "keeps -0 under omitempty"
	lostSign         = "reads -0 as 0" // sonic's; no other Unmarshal is judged by type

	defaultConfig = "ConfigDefault" // what both libraries' functions use
)

var jsoniterDialects = map[string]dialect{
	defaultConfig:                         {longEscapes, jsoniterFloats, unsortedKeys, jsoniterDecoding},
	"ConfigCompatibleWithStandardLibrary": {longEscapes, jsoniterFloats, otherKeys, jsoniterDecoding},
}

var sonicDialects = map[string]dialect{
	defaultConfig: {"doesn't escape <, > and &", sonicFloats, unsortedKeys, "accepts control characters and invalid UTF-8 in strings"},
	"ConfigStd":   {longEscapes, sonicFloats, otherKeys, ""},
}

// An edit replaces source text with a name from brisk's json package.
type edit struct {
	end  token.Pos
	name string
}

// noteHazard records what forbids swapping a library in any file. Its errors travel as plain error
// values, and its settings are global, so no analysis of types would find where they matter.
func (m *migration) noteHazard(s *source, pos token.Pos, text string) {
	if _, known := m.hazards[s]; !known {
		m.hazards[s] = obstacle{pos, text}
	}
}

func (m *migration) notePeerName(s *source, name *ast.Ident) {
	switch {
	case !s.isPeer():
	case s.dialect == nil && name.Name != "Error" && strings.HasSuffix(name.Name, "Error"):
		m.noteHazard(s, name.Pos(), "the program names its "+name.Name+", and brisk's errors are encoding/json's")
	case s.dialect != nil && strings.HasPrefix(name.Name, "Register"):
		m.noteHazard(s, name.Pos(), "the program changes how it works, by "+name.Name)
	}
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
			m.notePeerImport(path, f.syntax.Imports[i])
		}
		for _, s := range f.sites {
			for n := range ast.Preorder(f.syntax) {
				if selector, ok := n.(*ast.SelectorExpr); ok && !f.checked {
					m.notePeerName(s.source, selector.Sel)
				}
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

// A configured is a variable that holds one of a library's configurations.
type configured struct {
	site    *site
	dialect dialect
}

// A peerJudge decides on each use of another JSON library in one package.
type peerJudge struct {
	*migration
	info      *types.Info
	variables map[types.Object]configured
}

func (m *migration) judgePeers(pkg *packages.Package, files []*file, info *types.Info) {
	j := &peerJudge{m, info, map[types.Object]configured{}}
	for _, f := range files {
		for _, s := range f.sites {
			if imported := pkg.Imports[s.source.path]; s.source.isPeer() && imported != nil && imported.Module != nil {
				version := cmp.Or(imported.Module.Replace, imported.Module).Version
				if semver.Compare(version, s.source.since) < 0 {
					s.pin(s.spec.Pos(), "only its releases from %s on are known to agree with brisk, and this is %s", s.source.since, cmp.Or(version, "a local copy"))
				}
			}
		}
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			j.judge(f, n, stack)
			return true
		})
	}
	for _, f := range files {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok {
				if c, ok := j.variables[info.Uses[name]]; ok {
					j.judgeMethod(c, stack)
				}
			}
			return true
		})
	}
}

func (j *peerJudge) judge(f *file, n ast.Node, stack []ast.Node) {
	if why := j.goccyDeparture(n, stack); why != "" {
		j.noteHazard(sourceAt(goccy), n.Pos(), "it doesn't agree with brisk on "+why)
	}
	name, _ := n.(*ast.Ident)
	object := j.info.Uses[name]
	from := sourceOf(object)
	if from == nil {
		return
	}
	j.notePeerName(from, name)
	s := f.siteOf(from)
	if s == nil || from.dialect == nil || !isPackageLevel(object) {
		return
	}
	use, qualified := last(stack).(*ast.SelectorExpr)
	d, isConfig := from.dialect[name.Name]
	switch {
	case !qualified || use.Sel != name:
		s.pin(name.Pos(), "it is imported with a dot")
	case !isConfig:
		j.judgeCall(configured{s, from.dialect[defaultConfig]}, use, stack[:len(stack)-1])
		s.edits[use.Pos()] = edit{use.End(), name.Name}
	default:
		j.judgeConfig(configured{s, d}, use, stack[:len(stack)-1])
	}
}

func last(stack []ast.Node) ast.Node { return stack[len(stack)-1] }

// goccyDeparture describes a declaration that goccy treats in a way of its own. Values reach it
// through interfaces, so one anywhere in the program counts.
func (j *peerJudge) goccyDeparture(n ast.Node, stack []ast.Node) string {
	switch n := n.(type) {
	case *ast.FuncDecl:
		name, arguments := n.Name.Name, n.Type.Params.NumFields()
		if n.Recv != nil && (name == "MarshalJSON" && arguments == 1 || name == "UnmarshalJSON" && arguments == 2) {
			return "a method " + name + " that takes a context"
		}
	case *ast.StructType:
		fields, ok := j.info.TypeOf(n).(*types.Struct)
		if !ok {
			break
		}
		_, mayPromote := last(stack).(*ast.TypeSpec) // from one field, if the struct has a name
		for field := range fields.Fields() {
			t := types.Unalias(field.Type())
			pointer, isPointer := t.Underlying().(*types.Pointer)
			if _, isNamed := t.(*types.Named); isNamed && isPointer && field.Exported() {
				return "a field of a named pointer type"
			}
			if isPointer {
				t = pointer.Elem()
			}
			if field.Embedded() && hasCodecMethod(t) {
				if !mayPromote {
					return "the JSON or text methods that this struct embeds"
				}
				mayPromote = false
			}
		}
	}
	return ""
}

// judgeConfig takes a configuration whose method is called, or that starts a private variable.
func (j *peerJudge) judgeConfig(c configured, use *ast.SelectorExpr, stack []ast.Node) {
	var variable types.Object
	switch parent := last(stack).(type) {
	case *ast.SelectorExpr:
		j.judgeMethod(c, stack)
		c.site.edits[use.Pos()] = edit{parent.End(), parent.Sel.Name}
		return
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, ast.Expr(use)); i >= 0 && parent.Type == nil {
			variable = j.info.Defs[parent.Names[i]]
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, ast.Expr(use)); i < 0 {
			j.noteHazard(c.site.source, use.Pos(), "the program changes its "+use.Sel.Name)
		} else if name, ok := parent.Lhs[i].(*ast.Ident); ok {
			variable = j.info.Defs[name]
		}
	}
	if variable == nil || variable.Exported() {
		c.site.pin(use.Pos(), "%s is handed on, so not all its uses can be seen", use.Sel.Name)
		return
	}
	j.variables[variable] = c
	c.site.edits[use.Pos()] = edit{use.End(), "Config{}"}
	if isPackageLevel(variable) {
		c.site.variables = append(c.site.variables, variable.Name())
	}
}

// judgeMethod judges what is done with a configuration, which is below the top of stack.
func (j *peerJudge) judgeMethod(c configured, stack []ast.Node) {
	if method, ok := last(stack).(*ast.SelectorExpr); ok {
		j.judgeCall(c, method, stack[:len(stack)-1])
	} else {
		c.site.pin(last(stack).Pos(), "its configuration is changed or handed on, so not all its uses can be seen")
	}
}

func (j *peerJudge) judgeCall(c configured, function *ast.SelectorExpr, stack []ast.Node) {
	name, why := function.Sel.Name, ""
	call, ok := last(stack).(*ast.CallExpr)
	switch called := ok && call.Fun == function; {
	case name != "Marshal" && name != "Unmarshal":
		why = "brisk has no exact equivalent of " + name
	case !called:
		why = name + " is handed on, so not all its uses can be seen"
	case name == "Unmarshal" && c.dialect.decoding != "":
		why = "its Unmarshal " + c.dialect.decoding
	default:
		p := plainness{c.dialect, name == "Marshal", map[types.Type]bool{}}
		if why = p.ofArgument(j.info.TypeOf(call.Args[len(call.Args)-1])); why != "" {
			why = fmt.Sprintf("its %s %s", name, why)
		}
	}
	if why != "" {
		c.site.pin(function.Sel.Pos(), "%s", why)
	}
}
