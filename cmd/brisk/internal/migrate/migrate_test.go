package migrate

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // type checking makes much garbage
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func put(t *testing.T, dir, name string, content []byte) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

func extract(t *testing.T, archive *txtar.Archive) string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Parallel()
	dir := t.TempDir()
	for _, f := range archive.Files {
		put(t, dir, f.Name, f.Data)
	}
	return dir
}

func plan(t *testing.T, r Request) *Result {
	t.Helper()
	result, err := Plan(r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func apply(t *testing.T, dir string, result *Result) {
	for _, c := range result.Changes {
		put(t, dir, c.Path, c.New)
	}
}

func changed(result *Result) (names []string) {
	for _, c := range result.Changes {
		names = append(names, filepath.ToSlash(c.Path))
	}
	return names
}

func reasons(result *Result, name string) (text string) {
	for _, f := range result.Left {
		if filepath.ToSlash(f.Position.Filename) == name {
			text += filepath.ToSlash(f.String()) + "\n"
		}
	}
	return text
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

// checkVerdicts holds a result to the comments of an archive, applies it, and wants no more from a second run.
func checkVerdicts(t *testing.T, dir string, archive *txtar.Archive, accept ...string) *Result {
	result := plan(t, Request{Dir: dir, Accept: accept})
	stays, imports := regexp.MustCompile(`// stays: (.*)`), regexp.MustCompile(`"(encoding|github.com|google.golang.org)/`)
	for _, f := range archive.Files {
		want, got := stays.FindSubmatch(f.Data), reasons(result, f.Name)
		goes := want == nil && imports.Match(f.Data) && !strings.HasPrefix(f.Name, "ext/") && !strings.HasPrefix(f.Name, "vendor/")
		if slices.Contains(changed(result), f.Name) != goes || want == nil && got != "" {
			t.Errorf("%s: want swapped = %v; reasons: %s", f.Name, goes, got)
		} else if want != nil {
			wantAll(t, f.Name+"\n"+got, string(want[1]))
		}
	}
	apply(t, dir, result)
	if again := plan(t, Request{Dir: dir, Accept: accept}); again.Changes != nil || strings.Contains(strings.Join(again.Advice, ""), "mod tidy") {
		t.Errorf("a second run changes %v, and advises %q", changed(again), again.Advice)
	}
	return result
}

// goWithBrisk runs the go command in a module that is pointed at this copy of brisk.
func goWithBrisk(t *testing.T, dir string, args ...string) (string, error) {
	root := must(filepath.Abs("../../../.."))
	put(t, dir, "go.sum", must(os.ReadFile(filepath.Join(root, "go.sum"))))
	put(t, dir, "go.mod", append(must(os.ReadFile(filepath.Join(dir, "go.mod"))),
		"require "+briskModule+" v0.0.0\nreplace "+briskModule+" => "+strconv.Quote(root)+"\n"...))
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-mod=mod", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestFlows(t *testing.T) {
	archive := must(txtar.ParseFile("testdata/flows.txtar"))
	dir := extract(t, archive)
	result := checkVerdicts(t, dir, archive)
	wantAll(t, strings.Join(result.Advice, "\n"), "from 1.21 to 1.26.0", "its own variables", "go mod edit -go=1.26.0 -replace "+briskModule+"=")
	if out, err := goWithBrisk(t, dir, "build", "./..."); err != nil {
		t.Errorf("the result doesn't build: %v\n%s", err, out)
	}
}

func TestPeers(t *testing.T) {
	archive := must(txtar.ParseFile("testdata/peers.txtar"))
	dir := extract(t, archive)
	result := checkVerdicts(t, dir, archive, Corners()...)
	diff, _ := result.Diff()
	wantAll(t, string(diff), `+import briskjson "`+briskJSON, "+var json = briskjson.Config{}", "+\treturn json.Unmarshal(nil, v)",
		"+var Marshal = json.Marshal", "+type reader struct{ d *briskjson.Decoder }")
	wantAll(t, strings.Join(result.Advice, "\n"), "go mod vendor", "will now be as in encoding/json")
}

func TestPeerHazards(t *testing.T) {
	const (
		goccyFile, jsoniterFile, sonicFile = "goccy/plain.go", "usual/b.go", "sonic/direct.go"

		useGoccy    = `import "github.com/goccy/go-json"; `
		useJsoniter = `import "github.com/json-iterator/go"; `
	)
	for _, test := range []struct {
		source string
		want   map[string]string
	}{
		{useGoccy + useJsoniter + "func f(v any) { _ = v.(*json.SyntaxError); jsoniter.RegisterTypeEncoder() }; var _ any = &map[float64]int{}",
			map[string]string{goccyFile: "names its SyntaxError", jsoniterFile: "by RegisterTypeEncoder", sonicFile: "the value is a map[float64]int"}},
		{useJsoniter + `import "github.com/bytedance/sonic"; func f() { sonic.ConfigStd = nil }
			type s struct{ Raw []jsoniter.RawMessage }; type c struct{}; func (*c) UnmarshalJSON(ctx, data any); func g[T any]() {}; var _, _ = g[*s], g[*c]`,
			map[string]string{goccyFile: "takes a context", jsoniterFile: "other.s.Raw[] is a jsoniter.RawMessage", sonicFile: "changes its ConfigStd"}},
		{"var _ any = &[]map[any]int{}", map[string]string{jsoniterFile: "a map[any]int", sonicFile: "", goccyFile: "keys that brisk refuses"}},
		{useJsoniter + "var _ any = jsoniter.Get(nil)", map[string]string{jsoniterFile: "a jsoniter.Any"}},
		{`import _ "example.com/plugin"`, map[string]string{jsoniterFile: "by RegisterExtension (vendor/example.com/plugin/a.go"}},
	} {
		t.Run("", func(t *testing.T) {
			dir := extract(t, must(txtar.ParseFile("testdata/peers.txtar")))
			put(t, dir, "other/a.go", []byte("package other; "+test.source))
			result := plan(t, Request{Dir: dir, Patterns: []string{"./goccy", "example.com/app/usual", sonicFile}, Accept: Corners()})
			for name, want := range test.want {
				wantAll(t, reasons(result, name), want)
				if slices.Contains(changed(result), name) != (want == "") || reasons(result, "other/a.go") != "" {
					t.Errorf("%s: changed %v, left %v", name, changed(result), result.Left)
				}
			}
		})
	}
}

// The libraries are outlines here. interop/migrate holds the corners to the real ones.
func TestCorners(t *testing.T) {
	archive := must(txtar.ParseFile("testdata/peers.txtar"))
	archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name != "go.mod" && !strings.HasPrefix(f.Name, "vendor/") })
	archive.Files = append(archive.Files, must(txtar.ParseFile("testdata/corners.txtar")).Files...)
	result := checkVerdicts(t, extract(t, archive), archive)
	wantAll(t, strings.Join(result.Advice, "\n"), "--accept escapes,floats,omitzero,partial,pointer-methods,")
}

func TestCornerInATypeArgument(t *testing.T) {
	dir := extract(t, must(txtar.ParseFile("testdata/peers.txtar")))
	put(t, dir, "generic/a.go", []byte(`package generic; import "github.com/json-iterator/go"
		type secret int; func (*secret) MarshalJSON() ([]byte, error)
		func send[T any]() { _, _ = jsoniter.Marshal(struct{ Item T }{}) }; var _ = send[secret]`))
	wantAll(t, reasons(plan(t, Request{Dir: dir}), "generic/a.go"), "the value is a generic.secret", "[pointer-methods]")
}

func TestPeerFork(t *testing.T) {
	dir := extract(t, txtar.Parse([]byte(`
-- go.mod --
module example.com/app
go 1.26
require github.com/goccy/go-json v0.12.0
replace github.com/goccy/go-json => ./fork
-- fork/go.mod --
module github.com/goccy/go-json
-- fork/json.go --
package json
func Valid([]byte) bool { return true }
-- a.go --
package app
import "github.com/goccy/go-json"
var _ = json.Valid
`)))
	wantAll(t, reasons(plan(t, Request{Dir: dir}), "a.go"), "it is replaced by ./fork")
}

func TestDependenciesStayBehind(t *testing.T) {
	dir := extract(t, txtar.Parse([]byte(`
-- go.mod --
module example.com/app
go 1.26
require (
	example.com/sdk v1.0.0
	example.com/assert v1.0.0
)
replace example.com/sdk => ./sdk
replace example.com/assert => ./assert
-- sdk/go.mod --
module example.com/sdk
-- sdk/client.go --
package sdk
import _ "example.com/sdk/model"
-- sdk/model/model.go --
package model
import _ "encoding/json"
-- assert/go.mod --
module example.com/assert
-- assert/assert.go --
package assert
import _ "encoding/json"
-- a.go --
package app
import _ "example.com/sdk"
-- a_test.go --
package app
import _ "example.com/assert"
`)))
	wantAll(t, strings.Join(plan(t, Request{Dir: dir}).Advice, ""), "calls:\n\texample.com/sdk\n\"brisk go build\"")
}

func TestWorkspace(t *testing.T) {
	dir := extract(t, txtar.Parse([]byte(`
-- go.work --
go 1.26
use (
	./a
	./b
)
-- a/go.mod --
module example.com/a
go 1.26
-- a/internal/x/x.go --
package x
import "encoding/json"
var D *json.Decoder
-- a/a.go --
package a
import "encoding/hex"
var _ = hex.Dump
-- b/go.mod --
module example.com/a/b
go 1.24
-- b/b.go --
package b
import ("encoding/json"; "example.com/a/internal/x")
var _ *json.Decoder = x.D
`)))
	whole := plan(t, Request{Dir: dir})
	if got := changed(whole); !slices.Equal(got, []string{"a/a.go", "a/internal/x/x.go", "b/b.go"}) {
		t.Errorf("changed %v", got)
	}
	wantAll(t, strings.Join(whole.Advice, "\n"), "go -C a mod edit -replace", "go -C b mod edit -go=1.26.0", "go work use")

	part := plan(t, Request{Dir: filepath.Join(dir, "b"), Patterns: []string{"../a/..."}})
	wantAll(t, reasons(part, "../a/internal/x/x.go"), "shared with b.go:2:9, where the file is not among those named")
	if diff, folder := part.Diff(); folder != ".." || !bytes.HasPrefix(diff, []byte("--- a/a/a.go\n")) {
		t.Errorf("diff for %s:\n%s", folder, diff)
	}
}

func TestComparison(t *testing.T) {
	dir := extract(t, must(txtar.ParseFile("testdata/compared.txtar")))
	result := plan(t, Request{Dir: dir, Tests: true})
	if got := changed(result); !slices.Equal(got, []string{"differs/brisk_test.go", "differs/differs.go", "shop/brisk2_test.go", "shop/shop.go"}) {
		t.Fatalf("changed %v, left %v", got, result.Left)
	}
	wantAll(t, reasons(result, "shop/shop.go"), "shop.Tagged is not compared")
	written := result.Changes[2].New
	if !bytes.Equal(must(format.Source(written)), written) || bytes.Contains(written, []byte("map[string]int")) {
		t.Errorf("it isn't formatted, or has a type that is not the user's:\n%s", written)
	}
	apply(t, dir, result)

	out, _ := goWithBrisk(t, dir, "test", "-v", "-vet=off", "-bench=.", "-benchtime=1x", "./...")
	wantAll(t, out, "ok  \texample.com/app/shop", "BenchmarkBrisk/Order/decode/brisk",
		"--- FAIL: TestBriskAgrees/Spy/encode", "--- FAIL: TestBriskAgrees/Spy/decode", "--- SKIP: TestBriskAgrees/Restless/encode")
	for _, name := range []string{"Order", "Page[Order]", "Panics", "[]Picky", "plain", "Unsupported", "literal"} {
		wantAll(t, out, "--- PASS: TestBriskAgrees/"+name+"/encode", "--- PASS: TestBriskAgrees/"+name+"/decode")
	}

	// A comparison follows the package's types, until the user edits it.
	shop := must(os.ReadFile(filepath.Join(dir, "shop/shop.go")))
	put(t, dir, "shop/shop.go", bytes.ReplaceAll(shop, []byte("Panics"), []byte("Renamed")))
	put(t, dir, "differs/brisk_test.go", append(result.Changes[0].New, "// Mine now.\n"...))
	again := plan(t, Request{Dir: dir, Tests: true})
	if got := changed(again); !slices.Equal(got, []string{"shop/brisk2_test.go"}) {
		t.Errorf("a second run changes %v", got)
	}
	wantAll(t, reasons(again, "differs/brisk_test.go"), "has been edited")
}
