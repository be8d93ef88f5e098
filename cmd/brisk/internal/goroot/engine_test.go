package goroot

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// On every platform, the engine must need nothing that a mirror lacks, and must not import the package that imports it.
func TestEngineIsSelfContained(t *testing.T) {
	engine := must(engineFiles())
	packages := map[string]bool{"golang.org/x/sys/cpu": true}
	for name := range engine {
		packages[path.Dir(name)] = true
	}
	imported := map[string]bool{}
	for name, source := range engine {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		for _, spec := range must(parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)).Imports {
			target := strings.Trim(spec.Path.Value, `"`)
			imported[target] = true
			isStandard := !strings.Contains(target, ".") && !strings.HasPrefix(target, enginePath)
			if target == jsonV1.path || target == jsonV2.path {
				t.Errorf("%s imports %s, which the engine must reach through compat/standard.go", name, target)
			} else if !isStandard && !packages[target] {
				t.Errorf("%s imports %s, which internal/engine.go doesn't embed", name, target)
			}
		}
	}
	for name := range packages {
		if !imported[name] && name != jsonV1.path && name != jsonV2.path {
			t.Errorf("%s is embedded for nothing", name)
		}
	}
}

func TestEngineIn(t *testing.T) {
	const digest = "0123456789abcdef"
	binary := filepath.Join(t.TempDir(), "binary")
	engineIn := func(content string) string {
		write(t, binary, content)
		return must(EngineIn(binary))
	}
	// The stamp may lie across the end of the reader's buffer.
	for padding := 4060; padding < 4100; padding++ {
		if got := engineIn(strings.Repeat("x", padding) + stamp(digest)); got != digest {
			t.Errorf("after %d bytes: got %q", padding, got)
		}
	}
	for _, content := range []string{"", stampEdge, stamp("short"), "brisk engine " + digest} {
		if got := engineIn(content); got != "" {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o777); err != nil {
		t.Fatal(err)
	}
}
