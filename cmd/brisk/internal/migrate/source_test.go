package migrate

import (
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestDropIns holds the lists of names in source.go to the packages that they describe.
func TestDropIns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Parallel()
	if !strings.Contains(string(must(os.ReadFile("../../../../go.mod"))), "\ngo "+briskGo+"\n") {
		t.Errorf("go.mod's go line is not %s", briskGo)
	}
	standard := slices.DeleteFunc(slices.Clone(sources), (*source).isPeer)
	paths := map[string][]string{} // by the folder of a module that has them
	for _, s := range standard {
		folder := "."
		if s.contrib != "" {
			folder = "../../../../contrib/protobuf"
		}
		paths[folder] = append(paths[folder], s.path, s.target())
	}
	loaded := map[string]*types.Scope{}
	for folder, list := range paths {
		for _, pkg := range must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: folder}, list...)) {
			loaded[pkg.PkgPath] = pkg.Types.Scope()
		}
	}
	for _, s := range standard {
		theirs, ours := apiOf(loaded[s.path], s.own), apiOf(loaded[s.target()], s.own)
		for name, object := range ours {
			list, listName := s.dropIn.added, "added"
			if other := theirs[name]; other != nil {
				list, listName = s.dropIn.shared, "shared"
				if _, isType := object.(*types.TypeName); isType && types.Identical(object.Type(), other.Type()) == slices.Contains(s.own, name) {
					t.Errorf("%s: own is wrong about %s", s.path, name)
				}
			}
			if !slices.Contains(list, name) {
				t.Errorf("%s: add %s to the %s names in source.go", s.path, name, listName)
			}
		}
		for _, name := range slices.Concat(s.dropIn.shared, s.dropIn.added) {
			if ours[name] == nil && (theirs[name] != nil || slices.Contains(s.dropIn.added, name)) {
				t.Errorf("%s has no %s", s.target(), name)
			}
		}
	}
}

func apiOf(scope *types.Scope, own []string) map[string]types.Object {
	api := map[string]types.Object{}
	add := func(prefix string, object types.Object) {
		if object.Exported() {
			api[prefix+object.Name()] = object
		}
	}
	for _, name := range scope.Names() {
		add("", scope.Lookup(name))
	}
	for _, name := range own {
		named := scope.Lookup(name).Type().(*types.Named)
		for method := range named.Methods() {
			add(name+".", method)
		}
		for field := range named.Underlying().(*types.Struct).Fields() {
			add(name+".", field)
		}
	}
	return api
}
