package brisk_test

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/brisk-go/brisk"

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// layers gives each folder's row in the table of docs/design.md. A folder may end in "/...".
type layers map[string]int

func readLayers(t *testing.T) layers {
	_, section, _ := strings.Cut(readText(t, "docs/design.md"), "\n## Layout")
	section, _, _ = strings.Cut(section, "\n## ")
	firstCells := regexp.MustCompile("(?m)^\\| (`.*?) \\|").FindAllStringSubmatch(section, -1)
	rows := layers{}
	for row, cell := range firstCells {
		previous := "."
		for _, quoted := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(cell[1], -1) {
			folder := quoted[1]
			if !strings.Contains(folder, "/") {
				folder = path.Join(path.Dir(previous), folder)
			}
			rows[folder], previous = row, folder
		}
	}
	return rows
}

// entryFor returns the name under which the table lists a package, or "".
func (l layers) entryFor(folder string) string {
	if _, ok := l[folder]; ok {
		return folder
	}
	for ; folder != "."; folder = path.Dir(folder) {
		if _, ok := l[folder+"/..."]; ok {
			return folder + "/..."
		}
	}
	return ""
}

// readImports returns what each package of the library and the command imports, by its folder.
// It reads the files of every platform, but no tests.
func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && name != "cmd/brisk" {
			_, noModule := os.Stat(path.Join(name, "go.mod"))
			if noModule == nil || entry.Name() == "testdata" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			list = append(list, strings.Trim(spec.Path.Value, `"`))
		}
		slices.Sort(list)
		imports[path.Dir(name)] = slices.Compact(list)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsPointDown(t *testing.T) {
	rows, used := readLayers(t), map[string]bool{}
	for folder, imports := range readImports(t) {
		entry := rows.entryFor(folder)
		if entry == "" {
			t.Errorf("%s is not in the table of docs/design.md", folder)
			continue
		}
		used[entry] = true
		isFormatOrBelow := rows[entry] >= rows["encoding/..."]
		for _, imported := range imports {
			own, isOwn := strings.CutPrefix(imported, module)
			target := rows.entryFor(cmp.Or(strings.TrimPrefix(own, "/"), "."))
			switch {
			case isOwn && target != "" && rows[target] <= rows[entry]:
				t.Errorf("%s imports %s, which is not below it in docs/design.md", folder, imported)
			case imported == "C", !isOwn && isFormatOrBelow && !formatsMayImport(imported):
				t.Errorf("%s imports %s", folder, imported)
			}
		}
	}
	for entry := range rows {
		if !used[entry] {
			t.Errorf("docs/design.md lists %s, which is no package", entry)
		}
	}
}

func formatsMayImport(imported string) bool {
	host, _, _ := strings.Cut(imported, "/")
	isStandard := !strings.Contains(host, ".")
	return isStandard || imported == "golang.org/x/sys/cpu" || strings.HasPrefix(imported, "golang.org/x/text/")
}

// Whatever the root requires, even for a test, raises the versions of every program that imports it.
func TestRootRequiresLittle(t *testing.T) {
	allowed := []string{"github.com/klauspost/compress", "github.com/maypok86/otter/v2", "golang.org/x/sys", "golang.org/x/text"}
	required := regexp.MustCompile(`(\S+) v\d+\.`).FindAllStringSubmatch(readText(t, "go.mod"), -1)
	if len(required) == 0 {
		t.Fatal("found no requirement in go.mod")
	}
	for _, match := range required {
		if !slices.Contains(allowed, match[1]) {
			t.Errorf("go.mod requires %s", match[1])
		}
	}
}
