// Package migrate_test runs "brisk migrate" on copies of published modules, and compares the
// results of their own tests before and after:
//
//	go -C interop test ./migrate -v -modules -timeout 30m
package migrate_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var enabled = flag.Bool("modules", false, "download the published modules, and run their tests twice")

var modules = []struct {
	path, version, sum string
	skip               string // the tests that reach other hosts
}{
	{"github.com/hashicorp/terraform-json", "v0.29.0", "h1:ZggVL0YzGj5zdbafX4+rDcROM7EvVU0eXlIMkHieptI=", ""},
	{"github.com/getkin/kin-openapi", "v0.154.0", "h1:hO4Dp5xrMktSYxqHuXNcG0DDiRvYD/yjDa7v4vtxviE=", "^TestV[23]ApisGuruOpenapiDirectory$"},
}

func TestPublishedModules(t *testing.T) {
	if !*enabled {
		t.Skip("takes minutes; run with -modules")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	brisk := filepath.Join(t.TempDir(), "brisk.exe")
	run(t, root, "go", "build", "-o", brisk, "./cmd/brisk")

	for _, m := range modules {
		t.Run(filepath.Base(m.path), func(t *testing.T) {
			dir := download(t, m.path+"@"+m.version, m.sum)
			before := results(t, dir, m.skip)
			changed, notes := run(t, dir, brisk, "migrate", "--write", "--tests")
			t.Logf("%d files written\n%s", strings.Count(changed, "\n"), notes)
			idempotent := func() {
				if diff, _ := run(t, dir, brisk, "migrate", "--tests"); diff != "" {
					t.Errorf("a second run changes more:\n%s", diff)
				}
			}
			idempotent()
			run(t, dir, "go", "mod", "edit", "-go=1.26.0", "-replace", "github.com/brisk-go/brisk="+root)
			run(t, dir, "go", "mod", "tidy")
			idempotent()
			after := results(t, dir, m.skip)

			added := map[string]string{}
			for name, result := range after {
				if _, old := before[name]; !old && strings.Contains(name, " TestBriskAgrees") {
					added[name] = result
					delete(after, name)
				}
			}
			both := maps.Clone(before)
			maps.Copy(both, after)
			for _, name := range slices.Sorted(maps.Keys(both)) {
				if before[name] != after[name] {
					t.Errorf("%s: %q before, and %q after", name, before[name], after[name])
				} else if before[name] == "fail" {
					t.Logf("%s fails on both sides", name)
				}
			}
			if count(before)["pass"] == 0 || count(added)["pass"] == 0 || count(added)["fail"] > 0 {
				t.Errorf("no test has passed, or a comparison has failed: %v", added)
			}
			t.Logf("before: %v; after: %v; comparisons: %v", count(before), count(after), count(added))
		})
	}
}

func run(t *testing.T, dir, program string, args ...string) (stdout, stderr string) {
	t.Helper()
	var messages strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, out, &messages)
	}
	return string(out), messages.String()
}

// download returns a copy of a module that may be changed.
func download(t *testing.T, module, sum string) string {
	dir := t.TempDir()
	out, _ := run(t, dir, "go", "mod", "download", "-json", module)
	var found struct{ Dir, Sum string }
	if err := json.Unmarshal([]byte(out), &found); err != nil || found.Sum != sum {
		t.Fatalf("%s has the sum %q, want %q: %v", module, found.Sum, sum, err)
	}
	if err := os.CopyFS(dir, os.DirFS(found.Dir)); err != nil {
		t.Fatal(err)
	}
	run(t, dir, "go", "mod", "download")
	return dir
}

// results runs a module's tests, and returns pass, fail or skip for each.
func results(t *testing.T, dir, skip string) map[string]string {
	// Should a test that reaches another host have been missed, its request ends here.
	refuser := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a test asks for %s, and must be skipped", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer refuser.Close()
	var messages strings.Builder
	cmd := exec.Command("go", "test", "-json", "-count=1", "-vet=off", "-trimpath", "-skip="+skip, "./...")
	cmd.Dir, cmd.Stderr = dir, &messages
	cmd.Env = append(cmd.Environ(), "HTTP_PROXY="+refuser.URL, "HTTPS_PROXY="+refuser.URL, "NO_PROXY=", "no_proxy=")
	out, _ := cmd.Output() // a test that fails is a result

	found := map[string]string{}
	for events := json.NewDecoder(bytes.NewReader(out)); events.More(); {
		var event struct{ Action, Package, Test, Output string }
		if err := events.Decode(&event); err != nil {
			t.Fatal(err)
		}
		switch event.Action {
		case "build-output":
			messages.WriteString(event.Output)
		case "build-fail":
			t.Fatalf("the tests don't build:\n%s", &messages)
		case "pass", "fail", "skip":
			if event.Test != "" {
				found[event.Package+" "+event.Test] = event.Action
			}
		}
	}
	return found
}

func count(results map[string]string) map[string]int {
	counts := map[string]int{}
	for _, result := range results {
		counts[result]++
	}
	return counts
}
