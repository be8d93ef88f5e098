package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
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
	if method, ok := n.(*ast.FuncDecl); ok && takesContext(method) {
		j.noteHazard(sourceAt("github.com/goccy/go-json"), method.Name.Pos(), "the program has a "+method.Name.Name+" method that takes a context, which brisk doesn't call")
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

func takesContext(method *ast.FuncDecl) bool {
	arguments := method.Type.Params.NumFields()
	return method.Recv != nil && (method.Name.Name == "MarshalJSON" && arguments == 1 || method.Name.Name == "UnmarshalJSON" && arguments == 2)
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

// A plainness finds what in a type a library doesn't treat just as encoding/json does.
type plainness struct {
	dialect
	encoding bool
	seen     map[types.Type]bool
}

func unknown(t types.Type) string {
	return "is not known to treat " + types.TypeString(t, (*types.Package).Name) + " as brisk does"
}

func (p plainness) ofArgument(t types.Type) string {
	if _, ok := t.Underlying().(*types.Pointer); !ok && !p.encoding {
		return unknown(t)
	}
	return p.of(t)
}

// of returns how the library departs on values of type t, or "".
func (p plainness) of(t types.Type) string {
	t = types.Unalias(t)
	if p.seen[t] {
		return ""
	}
	p.seen[t] = true
	if t.String() == "time.Time" && !p.encoding {
		return ""
	}
	if hasCodecMethod(t) || strings.HasSuffix(t.String(), ".Number") {
		return unknown(t)
	}
	whenEncoding := func(why string) string {
		if p.encoding {
			return why
		}
		return ""
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch kind := u.Info(); {
		case kind&(types.IsBoolean|types.IsInteger) != 0:
			return ""
		case kind&types.IsString != 0:
			return whenEncoding(p.strings)
		case kind&types.IsFloat != 0:
			return whenEncoding(p.floats)
		}
	case *types.Interface:
		if isInterface(t) && u.Empty() {
			return whenEncoding(p.strings + ", and this value may hold anything")
		}
	case *types.Map:
		if p.encoding {
			return p.maps
		}
		// Into any other element that a map has already, sonic merges.
		if _, scalar := u.Elem().Underlying().(*types.Basic); u.Key() == types.Typ[types.String] && (scalar || isInterface(u.Elem())) {
			return p.of(u.Elem())
		}
	case *types.Struct:
		return p.ofStruct(t, u)
	case *types.Pointer, *types.Slice:
		return p.of(u.(container).Elem())
	}
	return unknown(t)
}

var plainTag = regexp.MustCompile(`^([\w-]*)(,omitempty)?$`)

func (p plainness) ofStruct(t types.Type, fields *types.Struct) string {
	names := map[string]bool{}
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i))
		if tag.Get("json") == "-" || !field.Exported() && !field.Embedded() && tag == "" {
			continue
		}
		parts := plainTag.FindStringSubmatch(tag.Get("json"))
		if parts == nil || field.Embedded() || !field.Exported() || tag.Get("brisk") != "" {
			return unknown(t)
		}
		name := strings.ToLower(cmp.Or(parts[1], field.Name()))
		if names[name] || !plainTag.MatchString(name) {
			return unknown(t)
		}
		names[name] = true
		if why := p.of(field.Type()); why != "" {
			return why
		}
	}
	return ""
}

func hasCodecMethod(t types.Type) bool {
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if name := method.Obj().Name(); strings.Contains(name, "JSON") || strings.HasSuffix(name, "Text") {
			return true
		}
	}
	return false
}
