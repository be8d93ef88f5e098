package migrate

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A peer is another JSON library. A use of one is swapped if the drop-in meets what the library
// documents for it, and the use reaches none of the corners in which the library falls short of that.
type peer struct {
	// For a library with an API of its own; both are nil if it mirrors encoding/json:
	configs []string // the variables whose methods can be swapped
	names   []string // the functions and types that can

	omitzeroSince string // the first release that is known to follow the option

	hints []hint
}

// A hint says why some names stay, and what comes nearest to them in brisk's json.
type hint struct{ names, why, nearest string }

var goccy = &peer{omitzeroSince: "v0.12.0", hints: []hint{
	{"MarshalNoEscape MarshalContext MarshalWithOption", "", "json.Marshal, or that of a json.Config"},
	{"MarshalIndentWithOption", "", "the MarshalIndent of a json.Config"},
	{"UnmarshalNoEscape UnmarshalContext UnmarshalWithOption", "", "json.Unmarshal, or that of a json.Config"},
	{"Decoder.DecodeContext Decoder.DecodeWithOption", "", "Decode"},
	{"Encoder.EncodeContext Encoder.EncodeWithOption", "", "Encode"},
	{"UnorderedMap", "", "json.Config.WithSortedKeys"},
	{"DisableHTMLEscape", "", "json.Config.WithHTMLEscaping"},
	{"CreatePath Path", "", "json.Lookup"},
}}

var jsoniter = &peer{
	configs: []string{"ConfigCompatibleWithStandardLibrary", "ConfigDefault"}, // the second leaves the order of keys open
	names:   append([]string{"Decoder", "Encoder"}, configMethods...),
	hints: []hint{
		{"ConfigFastest", "rounds floats to six decimals and doesn't escape HTML", "json.Fastest"},
		{"Config API", "", "json.Config"},
		{"MarshalToString", "", "json.Marshal"},
		{"UnmarshalFromString", "", "json.Unmarshal"},
		{"Get Any", "", "json.Lookup"},
		{"RawMessage", "", "json.RawMessage"},
		{"Number", "", "json.Number"},
	},
}

const (
	sonicEncoding = "doesn't escape HTML"
	sonicDecoding = "accepts control characters in strings"
)

var sonic = &peer{
	configs: []string{"ConfigStd"},
	names:   []string{"Valid"},

	omitzeroSince: "v1.15.0",

	hints: []hint{
		{"Marshal MarshalString", sonicEncoding, "json.Fastest.Marshal"},
		{"MarshalIndent", sonicEncoding, "json.Fastest.MarshalIndent"},
		{"Unmarshal UnmarshalString", sonicDecoding, "json.Unmarshal"},
		{"ConfigDefault ConfigFastest", sonicEncoding + " and " + sonicDecoding, "json.Fastest"},
		{"Config API", "", "json.Config"},
		{"MarshalToString", "", "json.Marshal"},
		{"UnmarshalFromString", "", "json.Unmarshal"},
		{"ValidString", "", "json.Valid"},
		{"Decoder", "", "*json.Decoder"},
		{"Encoder", "", "*json.Encoder"},
		{"Get GetFromString GetCopyFromString GetWithOptions", "", "json.Lookup"},
		{"NoCopyRawMessage", "", "json.RawMessage"},
		{"Pretouch PretouchMany", "", "json.Prewarm"},
	},
}

// configMethods are those that jsoniter's and sonic's configurations share with brisk's.
var configMethods = []string{"Marshal", "MarshalIndent", "NewDecoder", "NewEncoder", "Unmarshal", "Valid"}

// hasOwnAPI reports whether the uses of s must be rewritten, and not just its import.
func (s *source) hasOwnAPI() bool { return s.peer != nil && s.peer.configs != nil }

// lacks returns the reason to leave a use of one of the package's names.
func (s *source) lacks(name string) string {
	reason := "brisk has no exact equivalent of " + name
	if s.peer == nil {
		return reason
	}
	for _, h := range s.peer.hints {
		if slices.Contains(strings.Fields(h.names), name) {
			if h.why != "" {
				reason = "its " + name + " " + h.why
			}
			return reason + "; the nearest is " + h.nearest
		}
	}
	return reason
}

// An edit replaces source text with a name from brisk's json package.
type edit struct {
	end  token.Pos
	name string
}

// A peerJudge decides on each use of jsoniter and sonic in one package.
type peerJudge struct {
	*migration
	info    *types.Info
	configs map[types.Object]*site // the variables that hold a configuration, and whose import gave it
	streams map[types.Object]*site // the same for local variables with a decoder or an encoder
}

func (m *migration) judgePeers(pkg *packages.Package, files []*file, info *types.Info) {
	j := &peerJudge{m, info, map[types.Object]*site{}, map[types.Object]*site{}}
	for _, f := range files {
		for _, s := range f.sites {
			imported := pkg.Imports[s.source.path]
			if !s.source.isPeer() || imported == nil || imported.Module == nil {
				continue
			}
			m.versions[s.source.peer] = cmp.Or(imported.Module.Replace, imported.Module).Version
			if isFork(imported.Module) {
				s.pin(s.spec.Pos(), "it is replaced by %s, which may work otherwise", imported.Module.Replace.Path)
			}
		}
	}
	// A variable may be used in a file before the one that declares it.
	for _, judge := range []func(*file, *ast.Ident, []ast.Node){j.judgeImported, j.judgeVariable, j.noteCall} {
		for _, f := range files {
			ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
				if name, ok := n.(*ast.Ident); ok {
					judge(f, name, stack)
				}
				return true
			})
		}
	}
}

func isFork(m *packages.Module) bool { return m.Replace != nil && m.Replace.Path != m.Path }

func last(stack []ast.Node) ast.Node { return stack[len(stack)-1] }

func above(stack []ast.Node) []ast.Node { return stack[:len(stack)-1] }

func (j *peerJudge) judgeImported(f *file, name *ast.Ident, stack []ast.Node) {
	object := j.info.Uses[name]
	from := sourceOf(object)
	if from == nil {
		return
	}
	j.notePeerName(from, name, stack)
	s := f.siteOf(from)
	if s == nil || !from.hasOwnAPI() || !isPackageLevel(object) {
		return
	}
	switch use, qualified := last(stack).(*ast.SelectorExpr); {
	case !qualified || use.Sel != name:
		s.pin(s.spec.Pos(), "it is imported with a dot")
	case slices.Contains(from.peer.configs, name.Name):
		j.judgeConfig(s, use, above(stack))
	case slices.Contains(from.peer.names, name.Name):
		s.edits[use.Pos()] = edit{use.End(), name.Name}
	default:
		s.pin(name.Pos(), "%s", from.lacks(name.Name))
	}
}

// judgeConfig takes a configuration whose method is named, or that starts a private variable.
func (j *peerJudge) judgeConfig(s *site, use *ast.SelectorExpr, stack []ast.Node) {
	switch variable := j.variableStartedBy(use, last(stack)); {
	case variable == nil:
		if j.judgeMethod(s, use, stack) {
			method := last(stack).(*ast.SelectorExpr)
			s.edits[use.Pos()] = edit{method.End(), method.Sel.Name}
		}
	case isPackageLevel(variable) && variable.Exported():
		s.pin(use.Pos(), "%s is exported, so not all its uses can be seen; the nearest is json.Config{}", variable.Name())
	default:
		j.configs[variable] = s
		s.edits[use.Pos()] = edit{use.End(), "Config{}"}
		if isPackageLevel(variable) {
			s.variables = append(s.variables, variable.Name())
		}
	}
}

// variableStartedBy returns the variable that takes its type from value, or nil.
func (j *peerJudge) variableStartedBy(value ast.Expr, parent ast.Node) types.Object {
	switch parent := parent.(type) {
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, value); i >= 0 && parent.Type == nil && parent.Names[i].Name != "_" {
			return j.info.Defs[parent.Names[i]]
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, value); i >= 0 {
			return j.info.Defs[nameOf(parent.Lhs[i])]
		}
	}
	return nil
}

func (j *peerJudge) judgeVariable(_ *file, name *ast.Ident, stack []ast.Node) {
	variable := j.info.Uses[name]
	if s := j.configs[variable]; s != nil {
		j.judgeMethod(s, name, stack)
	} else if s := j.streams[variable]; s != nil {
		j.judgeStream(s, name, last(stack))
	}
}

// judgeMethod reports whether all that is done with a configuration is to name a method that brisk has.
func (j *peerJudge) judgeMethod(s *site, config ast.Expr, stack []ast.Node) bool {
	method, ok := last(stack).(*ast.SelectorExpr)
	if !ok {
		s.pin(config.Pos(), "%s is changed or handed on, so not all its uses can be seen; the nearest is json.Config{}", nameOf(config).Name)
		return false
	}
	if !slices.Contains(configMethods, method.Sel.Name) {
		s.pin(method.Sel.Pos(), "%s", s.source.lacks(method.Sel.Name))
		return false
	}
	if kind, makesStream := strings.CutPrefix(method.Sel.Name, "New"); makesStream {
		s.usesOwn = true
		j.judgeNewStream(s, kind, method, above(stack))
	}
	return true
}

// judgeNewStream follows a decoder or an encoder that a method returns, and that so has no alias
// to say whose it is.
func (j *peerJudge) judgeNewStream(s *site, kind string, method ast.Expr, stack []ast.Node) {
	call, ok := last(stack).(*ast.CallExpr)
	if !ok || call.Fun != method {
		j.shareStream(s, kind, method.Pos())
		return
	}
	parent := last(above(stack))
	if variable := j.variableStartedBy(call, parent); variable != nil && !isPackageLevel(variable) {
		j.streams[variable] = s
	} else {
		j.judgeStream(s, call, parent)
	}
}

func (j *peerJudge) judgeStream(s *site, stream ast.Expr, parent ast.Node) {
	if _, namesMethod := parent.(*ast.SelectorExpr); !namesMethod { // brisk has all their methods
		spelled := j.info.TypeOf(stream).String()
		j.shareStream(s, spelled[strings.LastIndexByte(spelled, '.')+1:], stream.Pos())
	}
}

// shareStream covers a decoder or an encoder that leaves the function that made it.
func (j *peerJudge) shareStream(s *site, kind string, pos token.Pos) {
	if name := s.source.typeName(kind); slices.Contains(s.source.own, kind) {
		origin{&s.node, name}.tie(origin{j.graph.shared(s.source), name}, pos)
	} else {
		s.pin(pos, "its %s is an interface, and is handed on; the nearest is *%s", kind, name)
	}
}
