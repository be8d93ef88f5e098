package gen

import (
	"go/types"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A kind is a way in which generated code handles a type. That of a leaf ends the names of its functions in jsongen.
type kind string

const (
	notFlat     kind = ""
	stringKind  kind = "String"
	boolKind    kind = "Bool"
	integerKind kind = "Integer"
	floatKind   kind = "Float"
	timeKind    kind = "Time"
	structKind  kind = "struct" // all of whose fields are in its JSON, and flat
)

// A shape is what the generator makes of a type.
type shape struct {
	kind kind
	typ  types.Type
	why  string // it is not flat

	// The rest is for flat structs.
	fields   []field
	embedded []types.Type // the structs that some of the fields are declared in

	// The file declares these once it uses the struct.
	alias, encoder, decoder string
}

// A field is a member of a struct. Its place in the list is its number, for the engines too.
type field struct {
	schema.Tag
	*shape
	path string // from the struct, such as ".Point.X"
}

// leaves returns the paths to the scalars and times in s.
func (s *shape) leaves() (paths []string) {
	if s.kind != structKind {
		return []string{""}
	}
	for _, f := range s.fields {
		for _, rest := range f.leaves() {
			paths = append(paths, f.path+rest)
		}
	}
	return paths
}

func (g *generator) shapeOf(t types.Type) *shape {
	t = g.canonical(t)
	if s := g.shapes[t]; s != nil {
		return s
	}
	s := &shape{typ: t}
	g.shapes[t] = s
	switch method := g.codecMethod(t); {
	case gotype.FullName(t) == "time.Time":
		s.kind = timeKind
	case method != "":
		s.why = "it has the method " + method
	case gotype.FullName(t) == "encoding/json.Number" || !g.canSpell(t):
	case gotype.IsBasic(t, types.IsString):
		s.kind = stringKind
	case gotype.IsBasic(t, types.IsBoolean):
		s.kind = boolKind
	case gotype.IsBasic(t, types.IsInteger):
		s.kind = integerKind
	case gotype.IsBasic(t, types.IsFloat):
		s.kind = floatKind
	case gotype.Declared(t) != nil && gotype.Declared(t).Pkg() != g.pkg.Types:
		// A new release of another package mustn't break this one's build.
	case gotype.Struct(t) != nil:
		s.why = g.readFields(s)
		if s.why == "" {
			s.kind = structKind
		}
	}
	return s
}

// readFields fills in the fields of the struct s, or says why it isn't flat.
func (g *generator) readFields(s *shape) (why string) {
	g.visited = nil
	members := schema.ResolveIn[types.Type](g.universe, s.typ, schema.Rules{Key: "json"}).Fields
	read := g.visited
	v2 := schema.ResolveIn[types.Type](g.universe, s.typ, schema.Rules{Key: "json", V2: true}).Fields
	if !slices.EqualFunc(members, v2, sameField) {
		return "Go 1.26 and Go 1.27 differ about its fields or tags"
	}
	declared := 1 - len(read) // each embedded struct stands for its fields
	for _, inner := range read {
		// Only what is pinned can be trusted to keep its fields.
		if !g.canSpell(inner) || !g.canSpell(inner.Underlying()) {
			return "it has fields that only another package can name"
		}
		if gotype.HasTag(gotype.Struct(inner), "brisk") {
			return "it has a brisk tag"
		}
		declared += gotype.Struct(inner).NumFields()
	}
	for _, member := range members {
		f := field{member.Tag, g.shapeOf(member.Type), pathOf(s.typ, member.Index)}
		if f.kind == notFlat || !g.isPlain(member) {
			return "its field " + strings.TrimPrefix(f.path, ".") + " isn't"
		}
		s.fields = append(s.fields, f)
	}
	if declared != len(members) {
		return "it has fields that aren't in its JSON"
	}
	s.embedded = read[1:]
	return ""
}

func sameField(a, b schema.FieldOf[types.Type]) bool {
	b.CaseIgnore, b.CaseStrict = false, false // the engine does all that depends on these
	return a.Tag == b.Tag && slices.Equal(a.Index, b.Index)
}

// isPlain reports whether generated code can reach the member, and knows what its options mean.
func (g *generator) isPlain(member schema.FieldOf[types.Type]) bool {
	switch t := member.Type; {
	case len(member.Via) > 0, member.Sealed:
		return false
	case member.String && !gotype.IsBasic(t, types.IsNumeric|types.IsBoolean):
		return false
	case member.OmitZero && gotype.FullName(t) != "time.Time":
		return !g.HasIsZero(t) && !g.IsStruct(t)
	}
	return true
}

// pathOf returns the selectors that an index sequence stands for in t.
func pathOf(t types.Type, index []int) (path string) {
	for i := range index {
		path += "." + gotype.FieldAt(t, index[:i+1]).Name()
	}
	return path
}
