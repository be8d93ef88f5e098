package profile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	briskModule   = "github.com/brisk-go/brisk"
	briskInternal = briskModule + "/internal/"
	enginePrefix  = "encoding/json/internal/brisk/" // where "brisk go" puts a copy of briskInternal
	unknownName   = "(unknown)"
)

// An origin says whose code a function is.
type origin uint8

const (
	support    origin = iota // the runtime, the standard library and brisk's helpers
	dependency               // another module's, or generated
	own
)

// A function is all that its name and its file say about a function of the profile.
type function struct {
	name, file string // printable, and without type arguments
	start      int64
	pkg        string
	local      string // the name without the package, as in "Decoder.Decode"
	closure    bool
	inEngine   bool // it is in the copy of brisk that "brisk go" builds in; pkg is the original's
	origin     origin

	codec     *codec // non-nil if a call of it starts serialization
	direction direction
	seen      direction // those of the whole stacks in which it serializes
	marks     marks
}

// A frame is a line of a function.
type frame struct {
	*function
	line int64
}

func (f *frame) place() Place { return Place{f.name, f.file, f.line} }

var (
	closureName = regexp.MustCompile(`\.(func|gowrap|deferwrap)\d|-range\d`)
	undecorated = strings.NewReplacer("(", "", "*", "", ")", "", "[...]", "")
)

func newFunction(name, file string, start int64) *function {
	f := &function{name: cmp.Or(printable(withoutTypeArguments(name)), unknownName), file: printable(file), start: start}
	slash := strings.LastIndexByte(f.name, '/') + 1
	last, local, ok := strings.Cut(f.name[slash:], ".")
	switch {
	case isSonicCode(f.name, file):
		f.pkg, f.local = sonic, f.name
	case !ok || strings.HasPrefix(name, "type:"): // assembly, C, or the compiler's own
		f.local = f.name
	default:
		f.pkg = f.name[:slash] + strings.ReplaceAll(last, "%2e", ".")
		if _, vendored, ok := strings.Cut(f.pkg, "/vendor/"); ok {
			f.pkg = vendored
		}
		f.local = undecorated.Replace(local)
		f.closure = closureName.MatchString(local)
	}
	return f
}

// isSonicCode recognizes what sonic loads at run time: compiled types and its C routines.
func isSonicCode(name, file string) bool {
	if strings.HasPrefix(name, "encode_") || strings.HasPrefix(name, "decode_") {
		return file == "?" || file == ""
	}
	return strings.HasPrefix(name, "_") && slices.Contains([]string{"avx2", "avx", "sse"}, path.Dir(file))
}

func withoutTypeArguments(name string) string {
	first, last := strings.IndexByte(name, '['), strings.LastIndexByte(name, ']')
	if first < 0 || last < first {
		return name
	}
	var text []byte
	depth := 0
	for _, c := range []byte(name[first:last]) {
		switch {
		case c == '[':
			if depth++; depth == 1 {
				text = append(text, "[..."...)
			}
		case c == ']' && depth > 0:
			if depth--; depth == 0 {
				text = append(text, c)
			}
		case depth == 0:
			text = append(text, c)
		}
	}
	return name[:first] + string(text) + name[last:]
}

// base returns the last part of the name: that of the method, for a method.
func (f *function) base() string { return f.local[strings.LastIndexByte(f.local, '.')+1:] }

// module returns the path of f's module if its file lies in the module cache, and else its package.
// The file gives only the depth of the folder, since the cache respells capital letters.
func (f *function) module() string {
	_, versioned, _ := strings.Cut(path.Dir(f.file), "@v")
	module := f.pkg
	for range strings.Count(versioned, "/") {
		module = path.Dir(module)
	}
	return module
}

// inBriskInternal reports whether f is in brisk's internal package of that name, in whatever folder.
func (f *function) inBriskInternal(name string) bool {
	return strings.HasPrefix(f.pkg, briskInternal) && path.Base(f.pkg) == name
}

// within reports whether pkg is one of the roots, or lies below one.
func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(pkg, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// A module's path needs no dot, so the standard library is known by its top folders.
var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug
	embed encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os
	path plugin reflect regexp runtime simd slices sort strconv strings structs sync syscall testing text time
	unicode unique unsafe uuid vendor weak`)

// A layout is where the program's source files lay when it was built.
type layout struct {
	modules  []string          // the user's, if they were named
	packages map[string]string // by folder
	roots    map[string]string // the folders of the standard library and brisk, by import path
	main     string            // the main module's folder, if it was built from the module cache
}

// classify works out what each function is.
func classify(functions []*function, modules []string) {
	l := layout{modules: modules, packages: map[string]string{}, roots: map[string]string{}}
	for _, f := range functions {
		if !f.closure && f.pkg != "" && strings.HasSuffix(f.file, ".go") {
			l.learn(f)
		}
	}
	for _, f := range functions {
		// A closure is named after the function into which its maker was inlined, so that the body
		// of json.ReadLines may be "main.run.ReadLines.func1". Its file tells the truth.
		if f.closure {
			f.pkg = cmp.Or(l.packageOf(path.Dir(f.file)), f.pkg)
		}
		if folder, ok := strings.CutPrefix(f.pkg, enginePrefix); ok {
			f.pkg, f.inEngine = briskInternal+folder, true
		}
		f.origin = l.originOf(f)
		f.direction = directionOf(f)
		f.codec = codecOf(f)
		f.marks = marksOf(f)
	}
}

func (l *layout) learn(f *function) {
	folder := path.Dir(f.file)
	// A linkname gives a function of the runtime another package's name.
	if f.pkg == "main" || !within(f.pkg, standardRoots...) || strings.HasSuffix(folder, f.pkg) {
		l.packages[folder] = f.pkg
	}
	if root, ok := strings.CutSuffix(folder, "/runtime"); ok && f.pkg == "runtime" {
		l.roots[""] = root
	}
	if rest, ok := strings.CutPrefix(f.pkg, briskModule+"/"); ok && isBriskLibrary(f.pkg) {
		l.roots[briskModule] = strings.TrimSuffix(folder, "/"+rest)
	}
	if module, rest, ok := strings.Cut(f.file, "@v"); ok && f.pkg == "main" {
		version, _, _ := strings.Cut(rest, "/")
		l.main = module + "@v" + version
	}
}

func (l *layout) packageOf(folder string) string {
	if pkg, ok := l.packages[folder]; ok {
		return pkg
	}
	if within(folder, standardRoots...) && l.packages["runtime"] != "" { // built with -trimpath
		return folder
	}
	for _, module := range []string{"", briskModule} {
		if root, ok := l.roots[module]; ok {
			if rest, ok := strings.CutPrefix(folder, root+"/"); ok {
				if pkg := path.Join(module, rest); module == "" || isBriskLibrary(pkg) {
					return pkg
				}
			}
		}
	}
	if module, rest, ok := strings.Cut(folder, "@v"); ok && !l.inMain(folder) {
		if _, cached, ok := strings.Cut(module, "/pkg/mod/"); ok {
			module = cached
		}
		_, rest, _ = strings.Cut(rest, "/")
		return path.Join(module, rest)
	}
	return ""
}

func (l *layout) inMain(file string) bool { return l.main != "" && within(file, l.main) }

// isBriskLibrary leaves out brisk's own programs, which use it as anyone's do.
func isBriskLibrary(pkg string) bool {
	rest, ok := strings.CutPrefix(pkg, briskModule+"/")
	return pkg == briskModule || ok && !within(rest, "examples", "bench", "interop", "cmd")
}

func (l *layout) originOf(f *function) origin {
	switch {
	case strings.HasSuffix(f.file, ".pb.go") || strings.HasSuffix(f.file, ".pb.gw.go"):
		return dependency
	case f.pkg == "main":
		return own
	case f.pkg == "" || f.pkg == briskModule || isBriskLibrary(f.pkg) && within(f.pkg, briskModule+"/internal"):
		return support
	case within(strings.TrimSuffix(f.pkg, "_test"), l.modules...):
		return own
	case within(f.pkg, standardRoots...):
		return support
	case len(l.modules) > 0 || isBriskLibrary(f.pkg) || strings.Contains(f.file, "/vendor/"):
		return dependency
	case strings.Contains(f.file, "@v") && !l.inMain(f.file):
		return dependency
	}
	return own
}
