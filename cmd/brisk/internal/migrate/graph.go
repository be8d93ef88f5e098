package migrate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// A node is something that decides which package an own type comes from: a site, a type
// parameter, or another module's import. Nodes that are tied must decide alike.
type node struct {
	foreign   string // the package of another module that it belongs to
	obstacles []obstacle
	ties      []tie
}

// An obstacle is a reason to keep a node as it is.
type obstacle struct {
	pos  token.Pos
	text string
}

type tie struct {
	to   *node
	pos  token.Pos
	name string // of the type
}

// An origin is one mention of an own type, or of a type parameter that may stand for one.
type origin struct {
	*node
	name string // "" for a type parameter
}

type placedOrigin struct {
	origin
	pos token.Pos
}

type placedType struct {
	typ types.Type
	pos token.Pos
}

// A graph records how the own types move through the workspace.
type graph struct {
	nodes   []*node
	origins map[types.Object]origin
	keyed   map[any]*node
	own     map[*types.Package]bool

	erased   []placedType              // values whose type is lost to sight, in an interface or a type parameter
	boxed    []placedOrigin            // values put into an interface that has methods
	asserted map[string]token.Pos      // the types that something looks for in an interface
	methods  map[string][]placedOrigin // own types in the methods that the user declares, by method
	wanted   map[string][]origin       // the same, for interfaces that may be tested at run time
}

func newGraph() graph {
	return graph{
		origins:  map[types.Object]origin{},
		keyed:    map[any]*node{},
		own:      map[*types.Package]bool{},
		asserted: map[string]token.Pos{},
		methods:  map[string][]placedOrigin{},
		wanted:   map[string][]origin{},
	}
}

// shared returns the one node for a key. A source's stands for the values of its types that have
// lost their alias, such as the result of Encoding.WithPadding.
func (g *graph) shared(key any) *node {
	if g.keyed[key] == nil {
		g.keyed[key] = new(node)
		g.nodes = append(g.nodes, g.keyed[key])
	}
	return g.keyed[key]
}

func (n *node) pin(pos token.Pos, format string, args ...any) {
	if o := (obstacle{pos, fmt.Sprintf(format, args...)}); !slices.Contains(n.obstacles, o) {
		n.obstacles = append(n.obstacles, o)
	}
}

func (n *node) stays() bool { return n.obstacles != nil }

func (o origin) String() string {
	if o.name == "" {
		return "a type argument"
	}
	return "a " + o.name
}

func (o origin) tie(other origin, pos token.Pos) {
	if o.foreign != "" {
		o, other = other, o
	}
	switch {
	case o.node == other.node || o.foreign != "":
	case other.foreign != "":
		o.pin(pos, "%s passes to or from package %s", o, other.foreign)
	default:
		o.ties = append(o.ties, tie{other.node, pos, other.name})
		other.ties = append(other.ties, tie{o.node, pos, o.name})
	}
}

// spread makes every node stay that is tied, however distantly, to one that stays.
func (m *migration) spread() {
	type step struct {
		*node
		cause obstacle
	}
	var queue []step
	for _, n := range m.graph.nodes {
		if n.stays() {
			queue = append(queue, step{n, n.obstacles[0]})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		cause := queue[0].cause
		for _, t := range queue[0].ties {
			if !t.to.stays() {
				t.to.pin(t.pos, "%s is shared with %s, where %s", origin{name: t.name}, m.position(cause.pos), cause.text)
				queue = append(queue, step{t.to, cause})
			}
		}
	}
}

// originOf reports whether t itself is an own type or a type parameter.
func (g *graph) originOf(t types.Type) (origin, bool) {
	for {
		switch u := t.(type) {
		case *types.Alias:
			if o, ok := g.origins[u.Obj()]; ok {
				return o, true
			}
			t = u.Rhs()
		case *types.Named:
			o, ok := g.origins[u.Obj()]
			return o, ok
		case *types.TypeParam:
			if pkg := u.Obj().Pkg(); pkg != nil && !g.own[pkg] {
				return origin{node: &node{foreign: pkg.Path()}}, true
			}
			return origin{node: g.shared(u.Obj().Pos())}, true // the same in every build
		default:
			return origin{}, false
		}
	}
}

// A search finds the origins in types.
type search struct {
	*graph
	entered map[*types.Named]bool // if not nil, it looks inside the user's named types too
	public  bool                  // it passes over what other packages can't reach
	found   []origin
}

// spelled returns the origins that are part of t's identity.
func (g *graph) spelled(t types.Type) []origin {
	s := search{graph: g}
	s.visit(t)
	return s.found
}

// reachable returns the own types that can be reached from a value of type t.
func (g *graph) reachable(t types.Type, public bool) []origin {
	s := search{graph: g, entered: map[*types.Named]bool{}, public: public}
	s.visit(t)
	return slices.DeleteFunc(s.found, func(o origin) bool { return o.name == "" })
}

func (s *search) visit(t types.Type) {
	if o, ok := s.originOf(t); ok {
		s.found = append(s.found, o)
		return
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			s.visit(argument)
		}
		if t = t.Origin(); s.entered != nil && !s.entered[t] && s.own[t.Obj().Pkg()] {
			s.entered[t] = true
			s.visit(t.Underlying())
			s.visitConstraints(t.TypeParams())
			for method := range t.Methods() {
				s.visitMember(method, false)
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			s.visitMember(field, field.Embedded())
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			s.visitMember(method, false)
		}
		for embedded := range t.EmbeddedTypes() {
			s.visit(embedded)
		}
	case *types.Union:
		for term := range t.Terms() {
			s.visit(term.Type())
		}
	case *types.Signature:
		s.visit(t.Params())
		s.visit(t.Results())
		s.visitConstraints(t.TypeParams())
	default:
		for _, part := range gotype.Parts(t) {
			s.visit(part)
		}
	}
}

// A container is a pointer, slice, array, channel or map.
type container interface{ Elem() types.Type }

func (s *search) visitMember(member types.Object, embedded bool) {
	if !s.public || embedded || member.Exported() {
		s.visit(member.Type())
	}
}

func (s *search) visitConstraints(list *types.TypeParamList) {
	for p := range list.TypeParams() {
		s.visit(p.Constraint())
	}
}

// noteForeignUse records a mention of an own type in another module, if that could be a test of
// what an interface holds. stack has the syntax around it.
func (g *graph) noteForeignUse(name, pkg string, use ast.Node, stack []ast.Node) {
	within := func(n ast.Node) bool { return n != nil && n.Pos() <= use.Pos() && use.End() <= n.End() }
	for _, n := range stack {
		switch n := n.(type) {
		case *ast.TypeAssertExpr:
			if within(n.Type) {
				g.asserted[name] = use.Pos()
			}
		case *ast.CaseClause:
			if use.Pos() < n.Colon {
				g.asserted[name] = use.Pos()
			}
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				if within(method) && method.Names != nil {
					key := method.Names[0].Name
					g.wanted[key] = append(g.wanted[key], origin{&node{foreign: pkg}, name})
				}
			}
		}
	}
}

// pinDynamic covers what would still compile after a swap, and then fail a type assertion.
func (m *migration) pinDynamic() {
	g := &m.graph
	for _, b := range g.boxed {
		if pos, ok := g.asserted[b.name]; ok {
			b.pin(b.pos, "%s goes into an interface, and %s may look for it there", b.origin, m.position(pos))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.methods)) {
		for _, declared := range g.methods[name] {
			for _, wanted := range g.wanted[name] {
				if wanted.name == declared.name {
					declared.tie(wanted, declared.pos)
				}
			}
		}
	}
}

// eachObject visits the package-level objects of the user's packages, in every build.
func (m *migration) eachObject(visit func(object types.Object, in *file, isTest bool)) {
	for _, b := range m.builds {
		for _, pkg := range b.sound {
			scope := b.first.check(pkg).types.Scope()
			for _, name := range scope.Names() {
				object := scope.Lookup(name)
				if f := m.fileAt(object.Pos()); f != nil {
					visit(object, f, pkg.ID != pkg.PkgPath)
				}
			}
		}
	}
}

// pinExported keeps the API that other modules can import.
func (m *migration) pinExported() {
	m.eachObject(func(object types.Object, _ *file, isTest bool) {
		pkg := object.Pkg()
		internal := strings.Contains("/"+pkg.Path()+"/", "/internal/") && !m.importedUnseen[pkg.Path()]
		if isTest || internal || pkg.Name() == "main" || !object.Exported() {
			return
		}
		for _, o := range m.graph.reachable(object.Type(), true) {
			o.pin(object.Pos(), "%s is part of the exported API, through %s.%s", o, pkg.Name(), object.Name())
		}
	})
}

// pinUnchecked keeps whatever a file that couldn't be checked may use, going by the names in it.
func (m *migration) pinUnchecked() {
	names := map[*file]map[string]bool{}
	for _, f := range m.files {
		if !f.checked && !f.mended {
			names[f] = f.identifiers()
			for _, path := range f.imports {
				m.importedUnseen[path] = true
			}
		}
	}
	m.eachObject(func(object types.Object, in *file, _ bool) {
		for _, f := range m.folders[in.folder()] {
			if !names[f][object.Name()] || strings.TrimSuffix(f.syntax.Name.Name, "_test") != strings.TrimSuffix(object.Pkg().Name(), "_test") {
				continue
			}
			for _, o := range m.graph.reachable(object.Type(), false) {
				o.pin(object.Pos(), "%s, which can't be checked, may reach %s through %s", m.relative(f.path), o, object.Name())
			}
		}
	})
}
