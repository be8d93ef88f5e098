package gen

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// A kind is a way in which generated code handles a type. That of a scalar ends the names of its functions in jsongen.
type kind string

const (
	engineKind  kind = "" // a field of this type is left to the engines
	stringKind  kind = "String"
	boolKind    kind = "Bool"
	integerKind kind = "Integer"
	floatKind   kind = "Float"
	timeKind    kind = "Time"
	structKind  kind = "struct"
	sliceKind   kind = "slice"
	pointerKind kind = "pointer"
)

// A shape is what the generator makes of a type.
type shape struct {
	kind kind
	typ  types.Type
	why  *obstacle // it is of engineKind
	elem *shape    // of a slice or pointer

	// flat says that the value is a scalar, or a struct of nothing but flat members that generated code writes.
	flat             bool
	encoder, decoder string // the names of its functions

	// The rest is for structs.
	name    string // within the names of its functions
	null    string // see nilOf
	fields  []field
	watched bool // it has a required field, so the engine decodes it
}

// leadsTo reports whether the code for s may run that for target.
func (s *shape) leadsTo(target *shape, seen map[*shape]bool) bool {
	if s.kind == engineKind || seen[s] {
		return false
	}
	seen[s] = true
	reaches := func(next *shape) bool { return next == target || next.leadsTo(target, seen) }
	return s.elem != nil && reaches(s.elem) || slices.ContainsFunc(s.fields, func(f field) bool { return reaches(f.shape) })
}

// An obstacle is the reason that a type is left to the engines.
type obstacle struct {
	pos    token.Pos // if it is a field's
	reason string
}

// A field is a member of a struct. Its place in the list is its number, for the engines too.
type field struct {
	schema.Tag
	*shape
	path string // from v, the pointer to the struct
}

var engine = &shape{}

func (g *generator) shapeOf(t types.Type) *shape {
	t = g.canonical(t)
	if s := g.shapes[t]; s != nil {
		return s
	}
	s := &shape{typ: t}
	g.shapes[t] = s // of engineKind for now, which is what `type T []T` remains
	switch method := g.codecMethod(t); {
	case nameOf(t) == "time.Time":
		s.kind, s.flat = timeKind, true
	case method != "":
		s.why = &obstacle{reason: "it has the method " + method + ", which would be called instead"}
	case nameOf(t) == "encoding/json.Number" || !g.canSpell(t):
	case nameOf(t) != "" && infoOf(t) == 0 && t.(*types.Named).Obj().Pkg() != g.pkg.Types:
		// A new release of another package mustn't break this one's build.
	default:
		g.shapeByKind(s)
	}
	return s
}

func (g *generator) shapeByKind(s *shape) {
	switch t := s.typ.Underlying().(type) {
	case *types.Basic:
		for info, kind := range map[types.BasicInfo]kind{
			types.IsString: stringKind, types.IsBoolean: boolKind, types.IsInteger: integerKind, types.IsFloat: floatKind,
		} {
			if t.Info()&info != 0 {
				s.kind, s.flat = kind, true
			}
		}
	case *types.Slice:
		if types.Identical(t.Elem().Underlying(), types.Typ[types.Byte]) {
			return
		}
		if s.elem = g.shapeOf(t.Elem()); s.elem.kind != engineKind {
			s.kind = sliceKind
		}
	case *types.Pointer:
		if s.elem = g.shapeOf(t.Elem()); s.elem.kind != engineKind && s.elem.kind != pointerKind && t == s.typ {
			s.kind = pointerKind
		}
	case *types.Struct:
		g.shapeStruct(s)
	}
	if s.kind != engineKind && nameOf(s.typ) != "" {
		g.pin(s.typ)
	}
}

// resolve returns the members of the struct t, and the structs that it has read for them.
// They must be the same on every release of Go.
func (g *generator) resolve(t types.Type) (_ []schema.FieldOf[types.Type], read []types.Type, _ *obstacle) {
	g.visited, g.badTag = nil, nil
	classic := schema.ResolveIn[types.Type](g.universe, t, schema.Rules{Key: "json"})
	read = g.visited
	v2 := schema.ResolveIn[types.Type](g.universe, t, schema.Rules{Key: "json", V2: true})
	if g.badTag != nil {
		g.refuse(g.badTag.pos, "%s", g.badTag.reason)
	} else if classic.Err != nil {
		g.refuse(g.suspect, "%v", classic.Err)
	}
	for i := range max(len(classic.Fields), len(v2.Fields)) {
		longer := classic.Fields
		if i >= len(longer) {
			longer = v2.Fields
		}
		f := longer[i]
		if i >= min(len(classic.Fields), len(v2.Fields)) || !sameField(f, v2.Fields[i]) {
			return nil, nil, &obstacle{declarations(t, f.Index)[len(f.Index)-1].Pos(), "Go 1.26 and Go 1.27 differ about this field or its tag"}
		} else if f.Options.Payload {
			return nil, nil, &obstacle{declarations(t, f.Index)[len(f.Index)-1].Pos(), "this field is a payload, whose union is known only at run time"}
		}
	}
	for _, inner := range read {
		// Only what is pinned can be trusted to keep its fields. One that has no members, such as a mutex, is trusted.
		if !g.canSpell(inner.Underlying()) && (inner == t || slices.ContainsFunc(slices.Collect(structOf(inner).Fields()), mayBeMember)) {
			return nil, nil, &obstacle{reason: fmt.Sprintf("%s has fields that only another package can name", types.TypeString(inner, (*types.Package).Name))}
		}
	}
	return classic.Fields, read, nil
}

func mayBeMember(f *types.Var) bool { return f.Exported() || f.Embedded() }

func sameField(a, b schema.FieldOf[types.Type]) bool {
	b.CaseIgnore, b.CaseStrict = false, false // the engine does all that depends on these
	return a.Tag == b.Tag && slices.Equal(a.Index, b.Index)
}

// declarations returns the fields along an index sequence.
func declarations(t types.Type, index []int) (path []*types.Var) {
	for _, i := range index {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		f := structOf(t).Field(i)
		path, t = append(path, f), f.Type()
	}
	return path
}

func (g *generator) shapeStruct(s *shape) {
	members, read, why := g.resolve(s.typ)
	if s.why = why; why != nil {
		return
	}
	s.name = "Struct"
	if named, ok := s.typ.(*types.Named); ok {
		s.name = title(named.Obj().Name())
	}
	s.kind, s.encoder = structKind, g.function("Append"+s.name)
	g.structs = append(g.structs, s)
	declared, flat := 1-len(read), true // each embedded struct stands for its fields
	for _, inner := range read {
		declared += structOf(inner).NumFields()
		if g.canSpell(inner.Underlying()) && nameOf(inner) != "" {
			g.pin(inner)
		}
		g.pinEmbedded(inner)
	}
	for _, member := range members {
		f := g.fieldOf(s.typ, member)
		s.fields, s.watched, flat = append(s.fields, f), s.watched || member.Options.Required, flat && f.flat
	}
	s.flat = flat && !s.watched && declared == len(members)
}

func (g *generator) fieldOf(owner types.Type, member schema.FieldOf[types.Type]) field {
	along := declarations(owner, member.Index)
	if core := g.core(member.Type); unsupported(core) && !g.HasCodecMethods(core) {
		last := along[len(along)-1]
		g.refuse(last.Pos(), "JSON has no form for the field %s, of type %s; tag it `json:\"-\"`", last.Name(), types.TypeString(last.Type(), (*types.Package).Name))
	}
	path := []string{"v"}
	for _, f := range along {
		path = append(path, f.Name())
	}
	f := field{member.Tag, engine, strings.Join(path, ".")}
	if len(member.Via) > 0 || member.Sealed || member.Options.Form.Kind != schema.Usual {
		return f
	}
	if f.String && infoOf(member.Type)&(types.IsNumeric|types.IsBoolean) == 0 {
		return f
	}
	if target := g.Indirect(member.Type); f.OmitZero && nameOf(target) != "time.Time" && (g.HasIsZero(target) || g.IsStruct(member.Type)) {
		return f
	}
	f.shape = g.shapeOf(member.Type)
	return f
}

func unsupported(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return true
	case *types.Basic:
		return t.Info()&types.IsComplex != 0 || t.Kind() == types.UnsafePointer
	}
	return false
}
