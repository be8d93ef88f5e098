// Package gen writes JSON methods for Go structs, as calls of the package jsongen.
//
// It reads source code and runs none of it. Which fields a struct has is up to schema, as it is for the
// engines, and a struct that isn't flat gets the ordinary calls: so the generator knows few of JSON's rules.
// Its output doesn't depend on the release of Go that runs it.
package gen

import (
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/jsongen"
)

var (
	supportPath = reflect.TypeFor[jsongen.Encoder]().PkgPath()
	jsonPath    = reflect.TypeFor[json.Config]().PkgPath()
)

// A generator writes one file.
type generator struct {
	pkg *packages.Package
	*universe
	names

	shapes  map[types.Type]*shape
	structs []*shape // which get functions, in the order of their first use
	pinned  []types.Type
	refused error

	support string // what the file calls the package jsongen
	json    string // and brisk's encoding/json
	out     strings.Builder
	pending string // JSON text that is yet to be appended
}

// ignored stands in for a file that is to play no part.
const ignored = "//go:build ignore\n\npackage ignore\n"

// Generate returns what the file should hold. What it holds now plays no part, and needn't compile.
func (f File) Generate() ([]byte, error) {
	path, err := filepath.Abs(f.Path)
	if err != nil {
		return nil, err
	}
	overlay := map[string][]byte{path: []byte(ignored)}
	siblings, _ := Find(filepath.Dir(path), false) // Load reports what can't be read
	for _, sibling := range siblings {
		if _, err := parser.ParseFile(token.NewFileSet(), sibling.Path, nil, parser.SkipObjectResolution); err != nil {
			overlay[sibling.Path] = []byte(ignored) // or two merge conflicts would each wait for the other
		}
	}
	pkg, err := loader.Config{Dir: filepath.Dir(path), Overlay: overlay}.Declarations(".")
	if err != nil {
		return nil, err
	}
	return generate(pkg, f.Types)
}

func generate(pkg *packages.Package, typeNames []string) ([]byte, error) {
	g := &generator{pkg: pkg, universe: newUniverse(pkg), names: newNames(pkg.Types, typeNames[0]), shapes: map[types.Type]*shape{}}
	g.support, g.json = g.importName(supportPath, "jsongen"), g.importName(jsonPath, "json")
	for _, name := range strings.Fields("append bool byte error false len nil true") {
		if own := pkg.Types.Scope().Lookup(name); own != nil {
			g.refuse(own.Pos(), "generated code needs Go's own %s, which this hides", name)
		}
	}
	for _, name := range typeNames {
		if root := g.root(name); root != nil {
			g.methods(root, name)
		}
	}
	for _, s := range g.structs {
		// No function spells a user's type, whose name one of its own variables might hide.
		g.printf("\ntype %s = %s", s.alias, g.spell(s.typ))
		g.encoder(s)
		g.decoder(s)
	}
	if len(g.structs) > 0 {
		g.pins()
	}
	// Other faults are of no account: the package may well use the methods that it now lacks.
	if g.invalid {
		return nil, errors.Join(loader.TypeErrors(pkg), errors.New("the types have errors, or use types that do"))
	} else if g.refused != nil {
		return nil, g.refused
	}
	return format.Source(fmt.Appendf(nil, "%s\n\n%spackage %s\n\n%s\n\nconst _ = %s.SupportsVersion2\n%s",
		header(typeNames), g.constraint(typeNames), pkg.Name, gosource.Imports(g.imports), g.support, &g.out))
}

func (g *generator) refuse(pos token.Pos, format string, args ...any) {
	g.refused = errors.Join(g.refused, fmt.Errorf("%s: %s", g.pkg.Fset.Position(pos), fmt.Sprintf(format, args...)))
}

// root returns the shape of the named struct, or refuses it.
func (g *generator) root(name string) *shape {
	object, ok := g.pkg.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		g.refused = errors.Join(g.refused, fmt.Errorf("the package %s has no type %s in this build", g.pkg.PkgPath, name))
		return nil
	}
	t, ok := object.Type().(*types.Named)
	if !ok {
		g.refuse(object.Pos(), "%s is an alias; name the type itself", name)
		return nil
	} else if t.TypeParams().Len() > 0 {
		g.refuse(object.Pos(), "%s is generic; name a struct that embeds one of its instances", name)
		return nil
	}
	appendName, decodeName := methodNames(name)
	for _, method := range []string{appendName, decodeName} {
		if found, index, _ := types.LookupFieldOrMethod(t, true, g.pkg.Types, method); found != nil && len(index) == 1 {
			g.refuse(found.Pos(), "%s already has %s", name, method)
		}
	}
	if gotype.Struct(t) == nil {
		g.refuse(object.Pos(), "can't generate for %s: it is no struct", name)
		return nil
	}
	return g.shapeOf(t)
}

// methodNames returns names that hold the type's. Promoted to a struct that embeds the type, a method
// then still says what it encodes, and satisfies no interface by which a library would take it for the whole.
func methodNames(typeName string) (appendName, decodeName string) {
	return "Append" + title(typeName) + "JSON", "Decode" + title(typeName) + "JSON"
}

func title(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// methods writes the two methods.
func (g *generator) methods(s *shape, name string) {
	appending := fmt.Sprintf("return %s.Append(dst, v)", g.json)
	decoding := fmt.Sprintf("return %s.Unmarshal(data, v)", g.json)
	if s.kind == structKind {
		g.use(s)
		appending, decoding = g.appendMethod(s), g.decodeMethod(s)
	} else {
		g.printf("\n// %s isn't flat, so its methods make the ordinary calls: %s.", name, s.why)
	}
	appendName, decodeName := methodNames(name)
	g.printf(`
		// %[2]s appends the JSON of v to dst, as json.Append does.
		func (v *%[1]s) %[2]s(dst []byte) ([]byte, error) {
			%[3]s
		}`, name, appendName, appending)
	g.printf(`
		// %[2]s decodes data into v, as json.Unmarshal does.
		func (v *%[1]s) %[2]s(data []byte) error {
			%[3]s
		}`, name, decodeName, decoding)
}

// use sees to it that the file has the functions and the pins for the flat type of s, and for those in it.
func (g *generator) use(s *shape) {
	if s.kind != timeKind {
		g.pin(s.typ)
	}
	if s.kind != structKind || s.alias != "" {
		return
	}
	name := "Struct"
	if named, ok := s.typ.(*types.Named); ok {
		name = title(named.Obj().Name())
	}
	s.alias, s.encoder, s.decoder = g.function("Type"+name), g.function("Append"+name), g.function("Decode"+name)
	g.structs = append(g.structs, s)
	for _, inner := range s.embedded {
		g.pin(inner)
	}
	for _, f := range s.fields {
		g.use(f.shape)
	}
}

// printf writes a line of code, which gofmt will indent.
func (g *generator) printf(format string, args ...any) {
	if text := g.pending; text != "" {
		g.pending = ""
		g.printf("b = append(b, %s...)", gosource.Literal(text))
	}
	fmt.Fprintf(&g.out, format+"\n", args...)
}
