package gen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/jsongen"
)

// A universe is the schema.TypeSystem of source code.
type universe struct {
	known    typeutil.Map
	packages map[*types.Package]*packages.Package
	hidden   map[*types.Package]map[string][]string // see hiddenMethods
	aliases  []*types.Alias                         // that canonical has seen through
	visited  []types.Type                           // the structs that the resolver has read
	invalid  bool                                   // a type that matters has an error
}

func newUniverse(root *packages.Package) *universe {
	u := &universe{packages: map[*types.Package]*packages.Package{}, hidden: map[*types.Package]map[string][]string{}}
	for pkg := range packages.Postorder([]*packages.Package{root}) {
		u.packages[pkg.Types] = pkg
	}
	return u
}

// canonical returns one type for all that are identical to t.
func (u *universe) canonical(t types.Type) types.Type {
	if alias, ok := t.(*types.Alias); ok && !slices.Contains(u.aliases, alias) {
		u.aliases = append(u.aliases, alias)
		u.canonical(alias.Rhs())
	}
	found, ok := u.known.At(t).(types.Type)
	if !ok {
		found = types.Unalias(t)
		u.known.Set(t, found)
		u.invalid = u.invalid || t.Underlying() == types.Typ[types.Invalid]
	}
	return found
}

func (u *universe) NumField(t types.Type) int {
	u.visited = append(u.visited, t)
	return gotype.Struct(t).NumFields()
}

func (u *universe) Field(t types.Type, i int) schema.Declared[types.Type] {
	f := gotype.Struct(t).Field(i)
	return schema.Declared[types.Type]{
		Name: f.Name(), Type: u.canonical(f.Type()), Tag: reflect.StructTag(gotype.Struct(t).Tag(i)), Exported: f.Exported(), Embedded: f.Embedded(),
	}
}

// Options returns none, as a struct with a brisk tag isn't flat whatever that says.
func (u *universe) Options(types.Type, int, bool) (schema.Options, error) {
	return schema.Options{}, nil
}

func (u *universe) Indirect(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return u.canonical(pointer.Elem())
	}
	return t
}

func (u *universe) IsStruct(t types.Type) bool { return gotype.Struct(t) != nil }

// Collects says yes to all: whatever an `embed` option does, its struct is left to the engines.
func (u *universe) Collects(types.Type) bool { return true }

func (u *universe) HasCodecMethods(t types.Type) bool { return u.codecMethod(t) != "" }

func (u *universe) HasIsZero(t types.Type) bool { return u.mayHave(t, "IsZero", nil) }

// codecMethod returns the name of a method by which t may take over its JSON on some release of Go, or "".
func (u *universe) codecMethod(t types.Type) string {
	for method := range reflect.TypeFor[jsongen.CodecMethods]().Methods() {
		if u.mayHave(t, method.Name, nil) {
			return method.Name
		}
	}
	return ""
}

// mayHave reports whether *t has the method in this build or another. It goes by the name
// alone, since a needless yes only leaves the type to the engines.
func (u *universe) mayHave(t types.Type, method string, around []types.Type) bool {
	if _, ok := t.(*types.Pointer); ok || slices.Contains(around, t) {
		return false
	}
	if found, _, _ := types.LookupFieldOrMethod(t, true, nil, method); found != nil {
		return true
	}
	if name := gotype.Declared(t); name != nil && slices.Contains(u.hiddenMethods(name.Pkg())[name.Name()], method) {
		return true
	}
	if s := gotype.Struct(t); s != nil {
		for f := range s.Fields() {
			if f.Embedded() && u.mayHave(u.Indirect(u.canonical(f.Type())), method, append(around, t)) {
				return true
			}
		}
	}
	return false
}

// hiddenMethods returns, by type, the methods in the files that this build leaves out, such as those for Go 1.27.
func (u *universe) hiddenMethods(pkg *types.Package) map[string][]string {
	if u.hidden[pkg] != nil {
		return u.hidden[pkg]
	}
	methods := map[string][]string{}
	for _, path := range u.packages[pkg].IgnoredFiles {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if file == nil || file.Name.Name != pkg.Name() {
			continue
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv.NumFields() == 1 {
				receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(f.Recv.List[0].Type), "(*)"), "[")
				methods[receiver] = append(methods[receiver], f.Name.Name)
			}
		}
	}
	u.hidden[pkg] = methods
	return methods
}
