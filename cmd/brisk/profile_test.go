package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestProfile(t *testing.T) {
	data, err := os.ReadFile("internal/profile/testdata/patterns.go1.26.pprof")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, content := range map[string][]byte{"cpu.pprof": data, "cut.pprof": data[:1000], "empty.pprof": nil} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		args           string
		status         int
		stdout, stderr string // a part of each, or "" if it must stay empty
	}{
		{"cpu.pprof", exitOK, "docs/guide.md#reflection", ""},
		{"- --json", exitOK, `"verdict": "major"`, ""},
		{"--json cpu.pprof", exitOK, `"at_most": {`, ""},
		{"--html cpu.pprof", exitOK, "<title>cpu.pprof", ""},
		{"cpu.pprof -module a.io/b,c -html -o page.html", exitOK, "", ""},
		{"page.html", exitFailure, "", `brisk: page.html: this is text that starts with "<!doctype`},
		{"cut.pprof", exitFailure, "", "brisk: cut.pprof: the profile is damaged"},
		{"empty.pprof", exitFailure, "", "brisk: empty.pprof: the file is empty"},
		{"missing.pprof", exitFailure, "", "brisk: missing.pprof: "},
		{".", exitFailure, "", "brisk: .: "},
		{"", exitUsage, "", "name one profile"},
		{"cpu.pprof cut.pprof", exitUsage, "", "name one profile"},
		{"cpu.pprof --json --html", exitUsage, "", "--json or --html, not both"},
		{"cpu.pprof -o ./cpu.pprof", exitUsage, "", "the profile itself"},
	} {
		var stdout, stderr strings.Builder
		status := run(&console{stdin: bytes.NewReader(data), stdout: &stdout, stderr: &stderr}, strings.Fields("profile "+test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("brisk profile %s: got %d, %.200q, %q; want %+v", test.args, status, &stdout, &stderr, test)
		}
	}
}
