package gen

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/brisk-go/brisk/cmd/brisk/internal/loader"
)

func load(t *testing.T, dir string, overlay map[string][]byte) *packages.Package {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	pkg, err := loader.Config{Dir: dir, Overlay: overlay}.Declarations(".")
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func read(t *testing.T, path string) (absolute string, content []byte) {
	t.Helper()
	absolute, err := filepath.Abs(path)
	if err == nil {
		content, err = os.ReadFile(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return absolute, content
}

// This runs on each release of Go, and so also shows that the output doesn't depend on that.
func TestCommittedOutputIsFresh(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	files, err := Find("../../../../internal/json/gentest", true)
	if err != nil || len(files) != 1 {
		t.Fatal(files, err)
	}
	if stale, err := files[0].Update(false); stale || err != nil {
		t.Errorf("run go generate for %s: %v", files[0].Path, err)
	}
}

func TestRefusals(t *testing.T) {
	pkg := load(t, "testdata/refused", nil)
	_, text := read(t, "testdata/refused/types.go")
	name, tried := "", 0
	for i, line := range strings.Split(string(text), "\n") {
		if match := regexp.MustCompile(`^type (\w+)`).FindStringSubmatch(line); match != nil {
			name = match[1]
		}
		if _, reason, ok := strings.Cut(line, " // "); ok {
			tried++
			want := regexp.MustCompile(fmt.Sprintf(`types\.go:%d:\d+: .*%s`, i+1, regexp.QuoteMeta(reason)))
			if _, err := generate(pkg, []string{name}); err == nil || !want.MatchString(err.Error()) {
				t.Errorf("%s: got %v, want %s", name, err, want)
			}
		}
	}
	if _, err := generate(pkg, []string{"Absent"}); tried == 0 || err == nil || !strings.Contains(err.Error(), "has no type Absent") {
		t.Errorf("%d tried, %v", tried, err)
	}
}

func TestOtherStructsGetTheOrdinaryCalls(t *testing.T) {
	pkg := load(t, "testdata/ordinary", nil)
	_, text := read(t, "testdata/ordinary/types.go")
	cases := regexp.MustCompile(`(?m)^// (\w+): (.*)$`).FindAllSubmatch(text, -1)
	for _, c := range cases {
		out, err := generate(pkg, []string{string(c[1])})
		if err != nil || !bytes.Contains(out, c[2]) || bytes.Contains(out, []byte("jsongen.Encoder")) {
			t.Errorf("%s: want the ordinary calls, because %s; got %v\n%s", c[1], c[2], err, out)
		}
	}
	if len(cases) == 0 {
		t.Error("no cases")
	}
}

func TestAwkwardNames(t *testing.T) {
	text, err := generate(load(t, "testdata/awkward", nil), []string{"v"})
	if err != nil || !bytes.Contains(text, []byte("\n//go:build !plan9\n")) || !bytes.Contains(text, []byte(".Enter()")) {
		t.Fatalf("%v\n%s", err, text)
	}
	path, _ := read(t, "testdata/awkward/types.go")
	config := packages.Config{Mode: packages.LoadAllSyntax, Dir: "testdata/awkward", Overlay: map[string][]byte{filepath.Join(filepath.Dir(path), "v_brisk.go"): text}}
	if found, err := packages.Load(&config, "."); err != nil || len(found[0].Errors) > 0 {
		t.Errorf("%v %v\n%s", err, found[0].Errors, text)
	}
}

func TestPlatformOf(t *testing.T) {
	for name, want := range map[string]string{
		"x.go": "[]", "linux.go": "[]", "x_y.go": "[]", "linux_x.go": "[]", "x_linux.go": "[linux]", "linux_arm64.go": "[arm64]",
		"x_y_windows_386.go": "[windows 386]", "x_linux_windows.go": "[windows]", "x_js.pb.go": "[js]",
	} {
		if got := fmt.Sprint(platformOf(name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestChangesFailTheBuild(t *testing.T) {
	path, text := read(t, "../../../../internal/json/gentest/types.go")
	changes := []struct{ old, new, pin string }{
		{"type Empty struct{}", "type Empty struct{ Added int }", "_ Empty ="},
		{"\tInside int\n", "", "_ inner ="},
		{"Where  Point", "There  Point", "_ Flat ="},
		{"U8  uint8", "U8 int8", "_ Scalars ="},
		{`json:"kelvin"`, `json:"celsius"`, "_ Names ="},
		{"Level int8", "Level uint8", "(*Level)"},
		{"Alias = Point", "Alias = Owner", "_ *Alias "},
		{"// Owner is", "func (Ratio) MarshalJSON() ([]byte, error) { return nil, nil }\n//", "\tRatio\n"},
		{"// Point is held", "func (*Label) UnmarshalText([]byte) error { return nil }\n//", "\tLabel\n"},
	}
	for _, c := range changes {
		if !bytes.Contains(text, []byte(c.old)) {
			t.Fatalf("the specimens lack %q", c.old)
		}
		text = bytes.Replace(text, []byte(c.old), []byte(c.new), 1)
	}
	pkg := load(t, "../../../../internal/json/gentest", map[string][]byte{path: text})
	_, generated := read(t, "../../../../internal/json/gentest/types_brisk.go")
	lines, failing := strings.SplitAfter(string(generated), "\n"), ""
	for _, e := range pkg.TypeErrors {
		if at := e.Fset.Position(e.Pos); filepath.Base(at.Filename) == "types_brisk.go" {
			failing += lines[at.Line-1] + lines[at.Line]
		}
	}
	for _, c := range changes {
		if !strings.Contains(failing, c.pin) {
			t.Errorf("%q in place of %q isn't among the failures:\n%s", c.new, c.old, failing)
		}
	}
}
