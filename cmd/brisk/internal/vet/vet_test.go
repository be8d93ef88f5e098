package vet

import (
	"flag"
	"fmt"
	goformat "go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/pattern"
)

var update = flag.Bool("update", false, "write the golden file")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

// newModule returns a copy of a folder of testdata, as a module that can import brisk and the stubs.
func newModule(t *testing.T, folder string) string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Parallel()
	dir, stubs := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder))))
	check(t, os.CopyFS(stubs, os.DirFS("testdata/stubs")))
	root, err := filepath.Abs("../../../..")
	check(t, err)
	// brisk's own requirements are at hand, and so nothing is fetched.
	mod := strings.Replace(read(t, filepath.Join(root, "go.mod")), briskPath, "example.com/"+folder, 1)
	mod += fmt.Sprintf("require %[1]s v0.0.0\nreplace %[1]s => %[2]q\n", briskPath, root)
	for name, module := range map[string]string{
		"gin": "github.com/gin-gonic/gin v1.0.0", "echo": "github.com/labstack/echo/v4 v4.0.0",
		"fiber": "github.com/gofiber/fiber/v2 v2.0.0", "connect": "connectrpc.com/connect v1.0.0",
		"echo5": "github.com/labstack/echo/v5 v5.0.0", "fiber3": "github.com/gofiber/fiber/v3 v3.0.0",
	} {
		check(t, os.WriteFile(filepath.Join(stubs, name, "go.mod"), []byte("module "+strings.Fields(module)[0]+"\ngo 1.26\n"), 0o600))
		mod += fmt.Sprintf("require %[1]s\nreplace %[1]s => %[2]q\n", module, filepath.Join(stubs, name))
	}
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "go.sum"), []byte(read(t, filepath.Join(root, "go.sum"))), 0o600))
	return dir
}

func run(t *testing.T, o Options) Report {
	t.Helper()
	o.Checks = Analyzers
	report, err := Run(o, "./...")
	if err != nil || len(report.Broken) > 0 {
		t.Fatal(err, report.Broken)
	}
	return report
}

// A line of a fixture that ends in "// want CHECK WORDS" must get one finding of that check, with those
// words in its message. Every other line is a near miss, or a part of one, and must get none.
func TestChecks(t *testing.T) {
	fired := checkFixtures(t, newModule(t, "checks"))
	for _, a := range Analyzers {
		if !fired[a.Name] {
			t.Errorf("no fixture fires %s", a.Name)
		}
	}
}

func TestChecksOfJSONV2(t *testing.T) {
	if !compat.V2 {
		t.Skip("needs Go 1.27")
	}
	checkFixtures(t, newModule(t, "jsonv2"))
}

// checkFixtures returns the checks that have fired.
func checkFixtures(t *testing.T, dir string) map[string]bool {
	wants := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			for i, line := range strings.Split(read(t, path), "\n") {
				if _, want, ok := strings.Cut(line, "// want "); ok {
					wants[fmt.Sprint(path, ":", i+1)] = want
				}
			}
		}
		return err
	}))
	fired := map[string]bool{}
	for _, f := range run(t, Options{Dir: dir}).Findings {
		place := fmt.Sprint(f.File, ":", f.Line)
		if name, words, _ := strings.Cut(wants[place], " "); name != f.Check || !strings.Contains(f.Message, words) {
			t.Errorf("%v; want %q", f, wants[place])
		}
		delete(wants, place)
		fired[f.Check] = true
	}
	for place, want := range wants {
		t.Errorf("%s: no finding; want %q", place, want)
	}
	return fired
}

func TestFixesKeepBehaviour(t *testing.T) {
	dir := newModule(t, "fixes")
	output := func() string {
		cmd := exec.Command("go", "run", ".")
		cmd.Dir = dir
		text, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		return string(text)
	}
	before := output()
	report := run(t, Options{Dir: dir, Fix: true})
	if after := output(); after != before {
		t.Errorf("the program printed\n%s\nand now prints\n%s", before, after)
	}
	var left []string
	for _, f := range report.Findings {
		left = append(left, f.Check)
	}
	if want := []string{"stringcopy", "marshalwrite", "encodetostring", "csvrows"}; report.Fixed != 9 || !slices.Equal(left, want) {
		t.Errorf("fixed %d and left %v; want 9 and %v", report.Fixed, report.Findings, want)
	}
	const golden = "testdata/fixes/main.go.golden"
	fixed := read(t, filepath.Join(dir, "main.go"))
	if *update {
		check(t, os.WriteFile(golden, []byte(fixed), 0o600))
	}
	if formatted, _ := goformat.Source([]byte(fixed)); fixed != string(formatted) || fixed != read(t, golden) {
		t.Errorf("the fixed program isn't formatted, or differs from %s:\n%s", golden, fixed)
	}
}

func TestChecksAreDocumented(t *testing.T) {
	page, patterns := read(t, "../../../../docs/vet.md"), 0
	for _, a := range Analyzers {
		if !strings.Contains(page, "`"+a.Name+"`") {
			t.Errorf("docs/vet.md lacks %s", a.Name)
		}
		if slices.ContainsFunc(pattern.All, func(p pattern.Pattern) bool { return p.Name == a.Name }) {
			patterns++
		}
	}
	if patterns != 16 {
		t.Errorf("%d checks are for patterns, want 16", patterns)
	}
}
