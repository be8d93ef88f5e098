package migrate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A workspace is the user's code: one module, or those of a go.work file.
type workspace struct {
	env     struct{ GOOS, GOARCH, GOFLAGS, GOWORK string }
	modules []*module
	files   []*file // in the order of their paths within each module
	byPath  map[string]*file
	folders map[string][]*file
	// importedUnseen has the packages that are imported by code that isn't type-checked.
	importedUnseen map[string]bool
}

// A module is as "go list -m" describes it.
type module struct{ Path, Dir, GoMod, GoVersion string }

// A file is one of the user's Go files.
type file struct {
	path    string
	module  *module
	content []byte
	syntax  *ast.File
	imports []string
	sites   []*site

	linked   bool   // it is a symbolic link, or the target of one
	selected bool   // the request names it
	listed   bool   // some build includes it
	checked  bool   // some build includes it, and compiles
	problem  string // why one doesn't
	unparsed error
	// mended is set if this run writes the file anew, so that its present content doesn't count.
	mended bool
}

func (f *file) folder() string { return filepath.Dir(f.path) }

// A site is one file's import of a source: the unit that is swapped or left.
type site struct {
	node
	file    *file
	source  *source
	spec    *ast.ImportSpec
	blank   bool
	usesOwn bool // the file names something that involves an own type

	// For a peer with an API of its own:
	edits     map[token.Pos]edit
	variables []string // the package-level ones that hold its configuration
}

func (f *file) siteOf(s *source) *site {
	if i := slices.IndexFunc(f.sites, func(site *site) bool { return site.source == s }); i >= 0 {
		return f.sites[i]
	}
	return nil
}

func (f *file) siteFor(spec *ast.ImportSpec) *site {
	path, _, _ := strings.Cut(importPath(spec), viewMark)
	return f.siteOf(sourceAt(path))
}

func (m *migration) goCommand(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = m.Dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

// goFlags keeps the go command from editing go.mod.
func (m *migration) goFlags() []string {
	if strings.Contains(m.env.GOFLAGS, "-mod=mod") {
		return []string{"-mod=readonly"}
	}
	return nil
}

func (m *migration) findModules() error {
	out, err := m.goCommand("env", "-json", "GOOS", "GOARCH", "GOFLAGS", "GOWORK")
	if err == nil {
		err = json.Unmarshal(out, &m.env)
	}
	if err == nil {
		out, err = m.goCommand(append([]string{"list", "-m", "-json"}, m.goFlags()...)...)
	}
	if err != nil {
		return err
	}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		mod := new(module)
		if err := list.Decode(mod); err != nil {
			return err
		}
		if mod.Dir != "" && mod.Path != briskModule { // its drop-ins are made of the standard packages
			m.modules = append(m.modules, mod)
		}
	}
	if len(m.modules) == 0 {
		return errors.New("there is no module to migrate here; run this in a folder under your go.mod or go.work")
	}
	return nil
}

// readFiles reads every module, whichever packages are named, since the others may use them. It
// walks the folders itself: the go command passes over one that has no files for this platform.
func (m *migration) readFiles() error {
	m.byPath, m.folders, m.importedUnseen = map[string]*file{}, map[string][]*file{}, map[string]bool{}
	for _, mod := range m.modules {
		if err := m.readFolder(mod.Dir, mod); err != nil {
			return err
		}
	}
	for _, f := range m.files {
		if !f.linked {
			continue
		}
		if target, _ := filepath.EvalSymlinks(f.path); m.byPath[target] != nil {
			m.byPath[target].linked = true
		}
	}
	return nil
}

// readFolder reads a tree. mod is nil within a module that is not part of the workspace.
func (m *migration) readFolder(folder string, mod *module) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrPermission) {
		return nil // such as a database's volume; if it is a package, its importers fail
	}
	if mod != nil && folder != mod.Dir && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		if slices.ContainsFunc(m.modules, func(other *module) bool { return other.Dir == folder }) {
			return nil
		}
		mod = nil
	}
	for _, entry := range entries {
		name := entry.Name()
		switch path := filepath.Join(folder, name); {
		case err != nil:
			return err
		case name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor":
		case entry.IsDir():
			err = m.readFolder(path, mod)
		case !strings.HasSuffix(name, ".go"):
		case mod == nil:
			syntax, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			for _, imported := range importsOf(syntax) {
				m.importedUnseen[imported] = true
			}
		default:
			err = m.readFile(&file{path: path, module: mod, linked: entry.Type()&fs.ModeSymlink != 0})
		}
	}
	return err
}

func (m *migration) readFile(f *file) (err error) {
	if f.content, err = os.ReadFile(f.path); err != nil {
		return err
	}
	f.syntax, f.unparsed = m.parse(f.path, f.content)
	f.imports = importsOf(f.syntax)
	f.mended = m.Tests && isIntactComparison(f.content)
	for i, spec := range f.syntax.Imports {
		from := sourceAt(f.imports[i])
		if from == nil {
			continue
		}
		s := f.siteOf(from)
		if s == nil {
			s = &site{file: f, source: from, spec: spec, blank: true, edits: map[token.Pos]edit{}}
			f.sites = append(f.sites, s)
			m.graph.nodes = append(m.graph.nodes, &s.node)
		}
		s.blank = s.blank && spec.Name != nil && spec.Name.Name == "_"
		// The type checker asks once a folder for each path, and this file needs a view of its own.
		spec.Path.Value = strconv.Quote(from.path + viewMark + strconv.Itoa(len(m.files)))
	}
	m.files = append(m.files, f)
	m.byPath[f.path] = f
	m.folders[f.folder()] = append(m.folders[f.folder()], f)
	return nil
}

// viewMark parts an import path from the index of the importing file. No real path has one.
const viewMark = "@"

func (m *migration) parse(path string, content []byte) (*ast.File, error) {
	return parser.ParseFile(m.positions, path, content, parser.ParseComments|parser.SkipObjectResolution)
}

func importsOf(syntax *ast.File) (paths []string) {
	if syntax != nil {
		for _, spec := range syntax.Imports {
			paths = append(paths, importPath(spec))
		}
	}
	return paths
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has reported a bad one
	return path
}

func (m *migration) selectFiles() error {
	patterns := m.Patterns
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		matches, found := m.matcher(pattern), false
		for _, f := range m.files {
			if matches(f) {
				f.selected, found = true, true
			}
		}
		if !found {
			return fmt.Errorf("%s matches no Go files of this module or workspace", pattern)
		}
	}
	for _, f := range m.files {
		f.mended = f.mended && f.selected
	}
	return nil
}

// matcher reads a pattern as the go command does: a file, a folder or an import path, with "...".
func (m *migration) matcher(pattern string) func(*file) bool {
	name := (*file).importPath
	if named := m.byPath[m.absolute(pattern)]; named != nil {
		return func(f *file) bool { return f == named }
	}
	if filepath.IsAbs(pattern) || gobuild.IsLocalImport(filepath.ToSlash(pattern)) {
		pattern, name = m.absolute(pattern), (*file).folder
	}
	expr := regexp.QuoteMeta(strings.ToValidUTF8(filepath.ToSlash(pattern), "\uFFFD"))
	if rest, ok := strings.CutSuffix(expr, `/\.\.\.`); ok {
		expr = rest + "(/.*)?"
	}
	matches := regexp.MustCompile("^" + strings.ReplaceAll(expr, `\.\.\.`, ".*") + "$")
	return func(f *file) bool { return matches.MatchString(filepath.ToSlash(name(f))) }
}

func (f *file) importPath() string {
	return path.Join(f.module.Path, filepath.ToSlash(strings.TrimPrefix(f.folder(), f.module.Dir)))
}

func (m *migration) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(m.Dir, path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// language returns the module's version of Go, as the go command reads its go line.
func (mod *module) language() string { return "go" + cmp.Or(mod.GoVersion, "1.16") }

// identifiers returns every name that a file spells.
func (f *file) identifiers() map[string]bool {
	names := map[string]bool{}
	for n := range ast.Preorder(f.syntax) {
		if id, ok := n.(*ast.Ident); ok {
			names[id.Name] = true
		}
	}
	return names
}

// declaredBeside returns the package-level names of f's package, in all its builds.
func (m *migration) declaredBeside(f *file) map[string]bool {
	names := map[string]bool{}
	for _, other := range m.folders[f.folder()] {
		if !other.mended && other.syntax.Name.Name == f.syntax.Name.Name {
			for _, name := range topLevelNames(other.syntax) {
				names[name] = true
			}
		}
	}
	return names
}

func topLevelNames(syntax *ast.File) (names []string) {
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, id := range n.Names {
				names = append(names, id.Name)
			}
		}
		return false
	})
	return names
}
