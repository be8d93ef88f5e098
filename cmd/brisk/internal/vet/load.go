package vet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
)

// load type-checks the packages that patterns name, each with its tests, and returns those that compile.
// broken is about the rest.
func load(o Options, patterns []string) (sound []*packages.Package, broken []error, err error) {
	config := loader.Config{Dir: o.Dir, Tests: true}
	if o.Tags != "" {
		config.BuildFlags = []string{"-tags=" + o.Tags}
	}
	roots, err := config.Whole(patterns...)
	if err != nil {
		return nil, nil, err
	}
	victims := map[string][]string{} // by their faults
	for _, pkg := range roots {
		if faults := faultsOf(pkg); pkg.IllTyped {
			victims[faults] = append(victims[faults], cmp.Or(pkg.PkgPath, pkg.ID))
		} else {
			sound = append(sound, pkg)
		}
	}
	for _, faults := range slices.Sorted(maps.Keys(victims)) {
		broken = append(broken, fmt.Errorf("can't compile, and so can't check, %s:%s", strings.Join(victims[faults], ", "), faults))
	}
	return sound, broken, nil
}

// faultsOf lists the first few errors of pkg, or else of an import that has some, a line for each.
func faultsOf(pkg *packages.Package) (text string) {
	const most = 10
	for i, e := range pkg.Errors {
		if i == most {
			return text + fmt.Sprintf("\n\tand %d more", len(pkg.Errors)-most)
		}
		text += "\n\t" + strings.TrimPrefix(relative(cmp.Or(e.Pos, "-"))+": ", "-: ") + relative(e.Msg)
	}
	for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
		if text == "" && pkg.Imports[path].IllTyped {
			text = faultsOf(pkg.Imports[path])
		}
	}
	return text
}
