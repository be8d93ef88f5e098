package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// excusedTests are the standard library's tests that may fail under brisk go, each with its reason.
var excusedTests = map[string]string{
	"log/slog.TestJSONAllocs": "on Go 1.27 it wants exactly 2 allocations, and the engine makes 1",
}

// Go's own tests, unadapted, must give the results of a plain run.
func TestGoPassesStandardTests(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	s := newSandbox(t, t.TempDir())
	s.dir = t.TempDir() // a module's go line would change the settings that the tests run with
	args := []string{"test", "-json", "-vet=off", "-count=1", "encoding/json", "expvar", "log/slog", "net/rpc/jsonrpc"}
	if _, _, status := s.try("go", "list", "encoding/json/v2"); status == 0 {
		args = append(args, "encoding/json/v2", "encoding/json/jsontext")
	}
	plain := s.testResults("go", args...)
	engine := s.testResults("brisk", append([]string{"go"}, args...)...)
	if len(plain) < 500 {
		t.Fatalf("the plain run has only %d results", len(plain))
	}
	excused := 0
	for name, want := range plain {
		topLevel, _, _ := strings.Cut(name, ":")
		switch got := engine[name]; {
		case got.action == want.action:
		case got.action == "fail" && excusedTests[topLevel] != "":
			excused++
		default:
			t.Errorf("%s: got %q, want %q\n%s", name, got.action, want.action, got.output)
		}
	}
	t.Logf("%d tests and subtests, of which %d are excused", len(plain), excused)
}

type testResult struct{ action, output string }

// testResults runs go test -json. A result's name is "package.Test", and a subtest's "package.Test:Subtest".
func (s sandbox) testResults(name string, args ...string) map[string]testResult {
	stdout, stderr, _ := s.try(name, args...)
	results := map[string]testResult{}
	for line := range strings.Lines(stdout) {
		var event struct{ Action, Package, Test, Output string }
		s.must(json.Unmarshal([]byte(line), &event))
		if event.Test == "" {
			continue
		}
		name := event.Package + "." + strings.Replace(event.Test, "/", ":", 1)
		result := results[name]
		result.output += event.Output
		if event.Action != "output" {
			result.action = event.Action
		}
		results[name] = result
	}
	if len(results) == 0 {
		s.Fatalf("%s has run no test:\n%s%s", name, stdout, stderr)
	}
	return results
}
