package migrate

import (
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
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
	paths := map[string][]string{} // by the folder of a module that has them
	standard := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return s.isPeer() || s.path == standardJSONV2 && !hasJSONV2() })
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

// hasJSONV2 reports whether the go command has encoding/json/v2.
func hasJSONV2() bool { return exec.Command("go", "list", standardJSONV2).Run() == nil }

func TestJSONV2(t *testing.T) {
	if !hasJSONV2() {
		t.Skip("needs Go 1.27")
	}
	archive := txtar.Parse([]byte(`-- go.mod --
module example.com/m

go 1.27
-- both.go --
package m

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
)

var Options = json.JoinOptions(v1.FormatDurationAsNano(true), jsontext.Multiline(true),
	json.WithMarshalers(json.MarshalFunc(func(bool) ([]byte, error) { return []byte("1"), nil })))

func Write(enc *jsontext.Encoder, v json.MarshalerTo) *json.SemanticError {
	if on, _ := json.GetOption(enc.Options(), json.Deterministic); on {
		return nil
	}
	err, _ := json.MarshalEncode(enc, v, Options).(*json.SemanticError)
	return err
}
`))
	dir := extract(t, archive)
	checkVerdicts(t, dir, archive)
	wantAll(t, string(must(os.ReadFile(filepath.Join(dir, "both.go")))),
		`"encoding/json/jsontext"`, `v1 "`+briskJSON+`"`, "\t\""+briskJSON+`/v2"`)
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
