package goroot

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

// A target is a standard package that leads to the engine. A file of graft has the other end.
type target struct {
	path            string
	entryPoints     []string
	implementations int // how often each of those is declared
}

var (
	// jsonV1 is declared with and without encoding/json/v2 beneath it.
	jsonV1 = target{path: "encoding/json", implementations: 2, entryPoints: []string{
		"Marshal", "MarshalIndent", "Unmarshal", "Valid", "Compact", "Indent", "HTMLEscape", "NewDecoder", "NewEncoder",
		"Decoder", "Decoder.Decode", "Decoder.Token", "Decoder.More", "Decoder.Buffered", "Decoder.InputOffset",
		"Decoder.UseNumber", "Decoder.DisallowUnknownFields",
		"Encoder", "Encoder.Encode", "Encoder.SetIndent", "Encoder.SetEscapeHTML",
	}}
	jsonV2 = target{path: "encoding/json/v2", implementations: 1, entryPoints: []string{"Marshal", "MarshalWrite", "Unmarshal", "UnmarshalRead"}}
)

// targetsOf leaves out the encoding/json/v2 of Go 1.26, which is an experiment.
func targetsOf(t toolchain) []target {
	if version.Compare(t.release(), "go1.27") < 0 {
		return []target{jsonV1}
	}
	return []target{jsonV1, jsonV2}
}

// patch returns, by name, the files of the package in the folder dir that need edits, with them.
func (t target) patch(dir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	patched, declared := map[string][]byte{}, map[string]int{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || isTest(entry.Name()) {
			continue
		}
		source, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), entry.Name(), source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		p := patch{target: t, file: file, source: source, declared: declared}
		ast.Inspect(file, p.visit)
		if len(p.insertions) > 0 {
			patched[entry.Name()] = []byte(gosource.Apply(string(source), p.insertions))
		}
	}
	for _, name := range t.entryPoints {
		if declared[name] != t.implementations {
			return nil, fmt.Errorf("it has %d declarations of %s, and not %d", declared[name], name, t.implementations)
		}
		delete(declared, name)
	}
	if len(declared) > 0 {
		return nil, fmt.Errorf("it has %s, which the engine lacks", strings.Join(slices.Sorted(maps.Keys(declared)), ", "))
	}
	return patched, nil
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// A patch is the edits to one file. It only inserts text, and no newline, so every line keeps its number.
type patch struct {
	target
	file       *ast.File
	source     []byte
	insertions []gosource.Splice
	declared   map[string]int // counts the entry points, and any other exported method of a stream
}

func (p *patch) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.TypeSpec:
		fields, isStruct := node.Type.(*ast.StructType)
		if isStruct && isStream(node.Name) {
			p.declared[node.Name.Name]++
			p.insert(fields.Fields.Opening+1, " brisk brisk"+node.Name.Name+";")
		}
	case *ast.FuncDecl:
		if node.Body == nil {
			return false
		}
		if node.Recv != nil {
			p.divertMethod(node)
		} else if p.isFunction(node.Name) {
			p.divertFunction(node)
		}
	case *ast.CallExpr:
		// The standard code is the way back and the shadow's reference, so it must never lead to the engine.
		if name, ok := node.Fun.(*ast.Ident); ok && p.isFunction(name) {
			p.insert(name.Pos(), "standard")
		}
	}
	return true
}

func isStream(name *ast.Ident) bool { return name.Name == "Decoder" || name.Name == "Encoder" }

func (p *patch) isFunction(name *ast.Ident) bool {
	return !isStream(name) && slices.Contains(p.entryPoints, name.Name)
}

// divertFunction ends F after a choice between briskF and standardF, and gives its body to standardF.
// F keeps its place and its documentation.
func (p *patch) divertFunction(f *ast.FuncDecl) {
	name := f.Name.Name
	signature := p.source[p.offset(f.Type.Params.Pos()):p.offset(f.Body.Lbrace)]
	p.declared[name]++
	p.insert(f.Body.Lbrace+1, fmt.Sprintf(" if useBrisk { %s }; %s }; func standard%s%s{",
		tailCall("brisk", f), tailCall("standard", f), name, signature))
}

// divertMethod has a method of a stream call its twin, if the stream was made for the engine.
func (p *patch) divertMethod(f *ast.FuncDecl) {
	receiver := f.Recv.List[0]
	typ := receiver.Type
	if pointer, ok := typ.(*ast.StarExpr); ok {
		typ = pointer.X
	}
	name, ok := typ.(*ast.Ident)
	if !ok || !isStream(name) || !f.Name.IsExported() || len(receiver.Names) == 0 {
		return
	}
	twin := receiver.Names[0].Name + ".brisk."
	p.declared[name.Name+"."+f.Name.Name]++
	p.insert(f.Body.Lbrace+1, fmt.Sprintf(" if %sInUse() { %s };", twin, tailCall(twin, f)))
}

// tailCall returns statements that end f with a call of the function that has prefix before f's name.
func tailCall(prefix string, f *ast.FuncDecl) string {
	var arguments []string
	for _, parameter := range f.Type.Params.List {
		for _, name := range parameter.Names {
			arguments = append(arguments, name.Name)
		}
		if _, variadic := parameter.Type.(*ast.Ellipsis); variadic {
			arguments[len(arguments)-1] += "..."
		}
	}
	call := prefix + f.Name.Name + "(" + strings.Join(arguments, ", ") + ")"
	if f.Type.Results == nil {
		return call + "; return"
	}
	return "return " + call
}

func (p *patch) offset(pos token.Pos) int { return int(pos - p.file.FileStart) }

func (p *patch) insert(pos token.Pos, text string) {
	p.insertions = append(p.insertions, gosource.Splice{Start: p.offset(pos), End: p.offset(pos), Text: text})
}
