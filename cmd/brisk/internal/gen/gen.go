// Package gen writes JSON methods for Go structs, as calls of the package jsongen.
//
// It reads source code and runs none of it. Which fields a struct has is up to schema, as it is for
// the engines, and whatever isn't plain is left to them: so the generator knows few of JSON's rules.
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

	"github.com/brisk-go/brisk/cmd/brisk/internal/source"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/jsongen"
)

var (
	supportPath = reflect.TypeFor[jsongen.Depth]().PkgPath()
	jsonPath    = reflect.TypeFor[json.Config]().PkgPath()
)

// A generator writes one file.
type generator struct {
	pkg *packages.Package
	*universe
	names

	shapes  map[types.Type]*shape
	structs []*shape // which get an encoding function, in the order of their discovery
	pinned  []types.Type
	decoded []*shape // those that get a decoding function
	refused error

	support string // what the file calls the package jsongen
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
	pkg, err := source.Load(filepath.Dir(path), ".", overlay)
	if err != nil {
		return nil, err
	}
	return generate(pkg, f.Types)
}

func generate(pkg *packages.Package, typeNames []string) ([]byte, error) {
	g := &generator{pkg: pkg, universe: newUniverse(pkg), names: newNames(pkg.Types, typeNames[0]), shapes: map[types.Type]*shape{}}
	g.support = g.importName(supportPath, "jsongen")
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
		g.encoder(s)
	}
	for i := 0; i < len(g.decoded); i++ { // one may need another
		g.decoder(g.decoded[i])
	}
	g.pins()
	// Other faults are of no account: the package may well use the methods that it now lacks.
	if g.invalid {
		return nil, errors.Join(source.TypeErrors(pkg), errors.New("the types have errors, or use types that do"))
	} else if g.refused != nil {
		return nil, g.refused
	}
	return format.Source(fmt.Appendf(nil, "%s\n\n%spackage %s\n\n%s\nconst _ = %s.SupportsVersion1\n%s",
		header(typeNames), g.constraint(typeNames), pkg.Name, g.importDeclaration(), g.support, &g.out))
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
	s := g.shapeOf(t)
	if s.kind != structKind {
		why := s.why
		if why == nil {
			why = &obstacle{reason: "it is no struct"}
		}
		if !why.pos.IsValid() {
			why = &obstacle{object.Pos(), why.reason}
		}
		g.refuse(why.pos, "can't generate for %s: %s", name, why.reason)
		return nil
	}
	return s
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

// methods writes the two methods. No body spells a user's type, whose name one of its own variables might hide.
func (g *generator) methods(s *shape, name string) {
	jsonName := g.importName(jsonPath, "json")
	ordinary, decoding := "return "+jsonName+".Append(dst, v)", ""
	switch {
	case s.watched:
		decoding = fmt.Sprintf("return %s.Unmarshal(data, v) // which knows the required fields", jsonName)
	case !s.flat:
		decoding = fmt.Sprintf("return %s.Unmarshal(data, v, %s)", g.support, g.decoderOf(s))
	default:
		ordinary = "clone := *v // so that v doesn't escape\nreturn " + jsonName + ".Append(dst, &clone)"
		decoding = fmt.Sprintf(`if v == nil {
				return %[2]s.Unmarshal(data, %[4]s)
			}
			d := %[1]s.BeginFlat(data)
			if d == nil {
				clone := *v
				err := %[2]s.Unmarshal(data, &clone)
				*v = clone
				return err
			}
			clone := *v
			%[3]s(d, &clone)
			keep, err := d.EndFlat(%[4]s)
			if keep {
				*v = clone
			}
			return err`, g.support, jsonName, g.decoderOf(s), g.nilOf(s))
	}
	appendName, decodeName := methodNames(name)
	g.printf(`
		// %[2]s appends the JSON of v to dst, as json.Append does.
		func (v *%[1]s) %[2]s(dst []byte) ([]byte, error) {
			if v == nil {
				return append(dst, "null"...), nil
			}
			var e %[3]s.Encoder
			b := e.Start()
			if b == nil {
				%[4]s
			}
			return e.Finish(dst, %[5]s(&e, b, v, %[3]s.Depth{}))
		}`, name, appendName, g.support, ordinary, s.encoder)
	g.printf(`
		// %[2]s decodes data into v, as json.Unmarshal does.
		func (v *%[1]s) %[2]s(data []byte) error {
			%[3]s
		}`, name, decodeName, decoding)
}

// printf writes a line of code, which gofmt will indent.
func (g *generator) printf(format string, args ...any) {
	if text := g.pending; text != "" {
		g.pending = ""
		g.printf("b = append(b, %s...)", literal(text))
	}
	fmt.Fprintf(&g.out, format+"\n", args...)
}
