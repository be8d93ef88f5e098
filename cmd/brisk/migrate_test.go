package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestMigrate(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Chdir(t.TempDir())
	const plain = "package shop\n\nimport (\n\t\"encoding/hex\"\n\t\"math\"\n)\n\nvar _, _ = hex.Dump, math.Pi\n"
	const swapped = "package shop\n\nimport (\n\t\"math\"\n\n\t\"github.com/brisk-go/brisk/encoding/hex\"\n)\n\nvar _, _ = hex.Dump, math.Pi\n"
	forms := map[string]func(string) string{
		"a.go":          func(s string) string { return s },
		"with space.go": strings.TrimSpace,
		"windows é.go":  func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
	}
	put := func(name, content string) {
		if err := os.WriteFile(name, []byte(content), 0o640); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(how, want string) {
		t.Helper()
		for name, form := range forms {
			if got, _ := os.ReadFile(name); string(got) != form(want) {
				t.Errorf("after %s, %s is %q", how, name, got)
			}
			put(name, form(plain))
		}
	}
	brisk := func(args string, status int, message string) string {
		t.Helper()
		var stdout, stderr strings.Builder
		got := run(&console{stdout: &stdout, stderr: &stderr}, strings.Fields("migrate "+args))
		if got != status || !strings.Contains(stderr.String(), message) {
			t.Errorf("brisk migrate %s: got %d, %q", args, got, &stderr)
		}
		return stdout.String()
	}
	brisk("", exitFailure, "no module")
	brisk("--accept escapes,nothing", exitUsage, `no corner "nothing"`)
	put("go.mod", "module shop\ngo 1.26\n")
	for name, form := range forms {
		put(name, form(plain))
	}
	brisk("./missing", exitFailure, "./missing matches no Go files")

	diff := brisk("", exitOK, "go mod tidy")
	expect("a dry run", plain)
	for _, tool := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
		if _, err := exec.LookPath(tool[0]); err != nil && os.Getenv("CI") != "true" {
			continue
		}
		cmd := exec.Command(tool[0], tool[1])
		cmd.Stdin = strings.NewReader(diff)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", tool, err, out)
		}
		expect(tool[0], swapped)
	}

	before, _ := os.Stat("a.go")
	if listed := brisk("--write", exitOK, "go mod tidy"); listed != "a.go\nwindows é.go\nwith space.go\n" {
		t.Errorf("listed %q", listed)
	}
	if after, _ := os.Stat("a.go"); after.Mode() != before.Mode() && runtime.GOOS != "windows" {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
	expect("--write", swapped)

	put("broken.go", "package shop\nvar _ = missing\n")
	brisk("--write", exitFailure, "broken.go:2:9: undefined: missing")
	expect("failures", plain)
	if entries, _ := os.ReadDir("."); len(entries) != len(forms)+2 {
		t.Errorf("temporary files are left: %v", entries)
	}
}
