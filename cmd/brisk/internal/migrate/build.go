package migrate

import (
	"bytes"
	"cmp"
	"fmt"
	gobuild "go/build"
	"go/build/constraint"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
)

// A platform is a choice of what build constraints test.
type platform struct {
	os, arch string
	cgo      bool
	tags     string // with commas between them
}

// A build is the workspace and all that it imports, for one platform.
type build struct {
	byID  map[string]*packages.Package
	own   []*packages.Package // with their test variants, each after what it imports
	sound []*packages.Package // those of own that were checked, and compile
	first *checker
}

// has reports whether the go command has found the package at path.
func (b *build) has(path string) bool { return b.byID[path] != nil && len(b.byID[path].GoFiles) > 0 }

// checkBuilds analyses the go command's own build, and then as many others as it takes to include
// every file that can be built at all.
func (m *migration) checkBuilds() error {
	host := platform{os: m.env.GOOS, arch: m.env.GOARCH, cgo: true}
	if err := m.checkBuild(host); err != nil {
		return err
	}
	var problems []string
	for _, f := range m.files {
		if f.selected && f.listed && !f.checked && !f.mended && !slices.Contains(problems, f.problem) {
			problems = append(problems, f.problem)
		}
	}
	if problems != nil {
		return fmt.Errorf("the packages must compile before they are migrated:\n%s", strings.Join(problems, "\n"))
	}
	if !m.Tests && !slices.ContainsFunc(m.files, func(f *file) bool { return f.selected && f.sites != nil }) {
		return nil
	}
	ports := portsFrom(host)
	tried := map[platform]bool{host: true}
	for _, f := range m.files {
		if f.listed || f.mended {
			continue
		}
		if p, ok := f.platform(ports); ok && !tried[p] {
			tried[p] = true
			if err := m.checkBuild(p); err != nil {
				return err
			}
		}
	}
	return nil
}

// portNames has first the ports that a package is most likely to compile on. It spares building
// "go tool dist". A file for a port that it lacks is left unchecked.
const portNames = `linux/amd64,arm64,386,arm,loong64,mips,mips64,mips64le,mipsle,ppc64,ppc64le,riscv64,s390x
	windows/amd64,arm64,386 darwin/arm64,amd64 freebsd/amd64,arm64,386,arm netbsd/amd64,arm64,386,arm
	openbsd/amd64,arm64,386,arm,ppc64,riscv64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64
	android/arm64,amd64,386,arm ios/arm64,amd64 js/wasm wasip1/wasm plan9/amd64,386,arm`

func portsFrom(host platform) []platform {
	ports := []platform{host}
	for name := range strings.FieldsSeq(portNames) {
		system, archs, _ := strings.Cut(name, "/")
		for arch := range strings.SplitSeq(archs, ",") {
			ports = append(ports, platform{os: system, arch: arch})
		}
	}
	return ports
}

// platform looks for a platform that includes f, with few tags.
func (f *file) platform(ports []platform) (platform, bool) {
	const mostTags = 8 // all their subsets are tried
	tags := slices.DeleteFunc(f.tags(), func(tag string) bool {
		return slices.Contains([]string{"ignore", "cgo", "unix", "gc", "gccgo"}, tag) || strings.Contains(tag, ".") ||
			slices.ContainsFunc(ports, func(p platform) bool { return tag == p.os || tag == p.arch })
	})
	tags = tags[:min(len(tags), mostTags)]
	for subset := range 1 << len(tags) {
		var chosen []string
		for i, tag := range tags {
			if subset>>i&1 != 0 {
				chosen = append(chosen, tag)
			}
		}
		for _, p := range ports {
			p.tags = strings.Join(chosen, ",")
			for _, p.cgo = range []bool{true, false} {
				if p.includes(f) {
					return p, true
				}
			}
		}
	}
	return platform{}, false
}

// tags returns the words of f's build constraint.
func (f *file) tags() []string {
	words := map[string]bool{}
	for _, group := range f.syntax.Comments {
		for _, c := range group.List {
			if c.Pos() > f.syntax.Package {
				break
			}
			if expr, err := constraint.Parse(c.Text); err == nil {
				expr.Eval(func(tag string) bool { words[tag] = true; return true })
			}
		}
	}
	return slices.Sorted(maps.Keys(words))
}

func (p platform) includes(f *file) bool {
	c := gobuild.Default
	c.GOOS, c.GOARCH, c.CgoEnabled, c.BuildTags = p.os, p.arch, p.cgo, strings.Split(p.tags, ",")
	c.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.content)), nil }
	ok, _ := c.MatchFile(filepath.Split(f.path))
	return ok
}

// isPortable reports whether every build includes f.
func (f *file) isPortable() bool {
	return len(f.tags()) == 0 && platform{os: "none", arch: "none"}.includes(f) && !slices.Contains(f.imports, "C")
}

func (m *migration) checkBuild(p platform) error {
	b, err := m.load(p)
	if err != nil {
		return err
	}
	m.builds = append(m.builds, b)
	b.first = m.newChecker(b, nil)
	// Only a package with a new file has more to tell, and those above it if it exposes an own type.
	fresh, exposing := map[*packages.Package]bool{}, map[*packages.Package]bool{}
	for _, pkg := range b.own {
		fresh[pkg] = slices.ContainsFunc(m.filesOf(pkg), func(f *file) bool { return !f.checked })
	}
	for _, pkg := range b.own {
		for _, imported := range pkg.Imports {
			exposing[pkg] = exposing[pkg] || exposing[imported]
		}
		if !fresh[pkg] && !exposing[pkg] {
			continue
		}
		o := b.first.check(pkg)
		exposing[pkg] = exposing[pkg] || m.exposes(o.types)
		if o.problem == nil {
			b.sound = append(b.sound, pkg)
		}
		for _, f := range m.filesOf(pkg) {
			f.listed = true
			if o.problem == nil {
				f.checked = true
			} else {
				f.problem = cmp.Or(f.problem, m.describe(o.problem))
			}
		}
	}
	return nil
}

func (m *migration) exposes(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
		return token.IsExported(name) && len(m.graph.reachable(pkg.Scope().Lookup(name).Type(), true)) > 0
	})
}

// load only lists the packages. Nothing is compiled, so it needs neither brisk nor a C compiler.
func (m *migration) load(p platform) (*build, error) {
	config := loader.Config{
		Dir:        m.Dir,
		Tests:      true,
		BuildFlags: m.goFlags(),
		Env:        append(os.Environ(), "PWD="+m.Dir, "GOPACKAGESDRIVER=off", "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0"),
	}
	if p.cgo {
		config.Env = append(config.Env, "CGO_ENABLED=1")
	}
	if len(m.builds) > 0 {
		config.BuildFlags = append(config.BuildFlags, "-tags="+p.tags)
	}
	var patterns []string
	for _, s := range sources {
		if s.contrib != "" && !slices.ContainsFunc(m.files, func(f *file) bool { return slices.Contains(f.imports, s.contrib) }) {
			continue // the module need not have it, and lists it anyway if it imports it
		}
		if !s.isPeer() { // to make stand-ins from
			patterns = append(patterns, s.path)
		}
	}
	if m.Tests {
		patterns = append(patterns, comparisonImports()...)
	}
	for _, mod := range m.modules {
		patterns = append(patterns, filepath.Join(mod.Dir, "..."))
	}
	roots, err := config.List(patterns...)
	if err != nil {
		return nil, err
	}
	b := &build{byID: map[string]*packages.Package{}}
	for pkg := range packages.Postorder(roots) {
		b.byID[pkg.ID] = pkg
		if m.filesOf(pkg) != nil {
			b.own = append(b.own, pkg)
		}
	}
	return b, nil
}

// filesOf returns the files of one of the user's packages, and nil for any other package.
func (m *migration) filesOf(pkg *packages.Package) (files []*file) {
	for _, path := range pkg.GoFiles {
		if f := m.byPath[path]; f != nil && !f.mended {
			files = append(files, f)
		}
	}
	return files
}
