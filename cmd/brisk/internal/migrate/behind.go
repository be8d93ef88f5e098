package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// leftBehind returns a paragraph on the other modules that the program is built from and that
// import encoding/json, or nothing if there are none. No swap of the user's imports reaches those.
func (m *migration) leftBehind() []string {
	var roots []*packages.Package
	for _, pkg := range m.builds[0].own {
		isTestVariant := pkg.ID != pkg.PkgPath
		if !isTestVariant {
			roots = append(roots, pkg)
		}
	}
	importers := map[string]bool{}
	for pkg := range packages.Postorder(roots) {
		mod := pkg.Module
		if mod == nil || mod.Main || pkg.Imports[standardJSON] == nil && pkg.Imports[standardJSONV2] == nil {
			continue
		}
		// brisk and its peers import it for its types, and do the work themselves.
		if !strings.HasPrefix(mod.Path+"/", briskModule+"/") && sourceAt(mod.Path) == nil {
			importers[mod.Path] = true
		}
	}
	if len(importers) == 0 {
		return nil
	}
	const most = 10
	lines := slices.Sorted(maps.Keys(importers))
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return []string{"These dependencies stay on encoding/json, also in the methods of their types that brisk calls:\n\t" +
		strings.Join(lines, "\n\t") +
		"\n" + `"brisk go build" reaches them, with no change to any file. "brisk profile" says what each way would save.`}
}
