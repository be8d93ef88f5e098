// Package loader lists and type-checks Go packages, for all the commands that read source.
//
// Of dependencies it checks only the declarations, from source, which go/packages can't be told to do.
// That is far less work than compiling them, and needs no reader for the compiler's format, which
// changes with the releases of Go.
package loader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Config says how to run the go command.
type Config struct {
	Dir        string            // "" for the current folder
	Env        []string          // nil for that of this process
	BuildFlags []string          // such as -tags
	Overlay    map[string][]byte // replaces files, by their absolute paths
	Tests      bool              // adds the packages of tests
}

// List finds the packages that patterns name and all that they import, with the names of their files.
// Nothing is compiled, so it needs no C compiler.
func (c Config) List(patterns ...string) ([]*packages.Package, error) {
	return c.list(0, patterns)
}

func (c Config) list(more packages.LoadMode, patterns []string) ([]*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	config := &packages.Config{Mode: mode | more, Dir: c.Dir, Env: c.Env, BuildFlags: c.BuildFlags, Overlay: c.Overlay, Tests: c.Tests}
	roots, err := packages.Load(config, patterns...)
	if err == nil {
		return roots, nil
	}
	message := err.Error()
	if _, complaint, _ := strings.Cut(message, "stderr: "); complaint != "" { // the go command's own words
		message = complaint
	}
	return nil, errors.New(strings.TrimSpace(message))
}

// forChecking is what the type checker must know of a package, beyond what List finds.
const forChecking = packages.NeedCompiledGoFiles | packages.NeedTypesSizes | packages.NeedForTest

// Declarations type-checks the one package that pattern names, without the bodies of its functions.
// Faults in its types are left to [TypeErrors], since a caller may need only the sound ones.
func (c Config) Declarations(pattern string) (*packages.Package, error) {
	found, err := c.list(forChecking, []string{pattern})
	if err != nil {
		return nil, err
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%s matches %d packages, and must match one", pattern, len(found))
	}
	(&checker{roots: found, overlay: c.Overlay}).checkAll()
	pkg := found[0]
	for _, e := range pkg.Errors {
		if e.Kind != packages.TypeError {
			err = errors.Join(err, errors.New(strings.TrimPrefix(e.Error(), "-: ")))
		}
	}
	if err != nil {
		return nil, errors.Join(err, TypeErrors(pkg))
	}
	return pkg, nil
}

// TypeErrors returns the faults in the declarations of pkg.
func TypeErrors(pkg *packages.Package) (err error) {
	for _, e := range pkg.TypeErrors {
		if !e.Soft {
			err = errors.Join(err, e)
		}
	}
	return err
}

// Whole type-checks the packages that patterns name, bodies included, and records their TypesInfo.
// Each file is in just one of them. A package that doesn't compile is IllTyped.
func (c Config) Whole(patterns ...string) ([]*packages.Package, error) {
	found, err := c.list(forChecking, patterns)
	if err != nil {
		return nil, err
	}
	roots := withoutTwins(found)
	if len(roots) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	(&checker{roots: roots, overlay: c.Overlay, bodies: true}).checkAll()
	return roots, nil
}

// withoutTwins leaves each file in one package: the one with the tests, if there is such.
func withoutTwins(roots []*packages.Package) []*packages.Package {
	tested, testMains := map[string]bool{}, map[string]bool{}
	for _, pkg := range roots {
		if pkg.ForTest == pkg.PkgPath {
			tested[pkg.PkgPath] = true
		}
		if pkg.ForTest != "" {
			testMains[pkg.ForTest+".test"] = true // a package of the user's may end in ".test" too
		}
	}
	return slices.DeleteFunc(roots, func(pkg *packages.Package) bool {
		return pkg.ForTest == "" && (tested[pkg.PkgPath] || testMains[pkg.ID])
	})
}
