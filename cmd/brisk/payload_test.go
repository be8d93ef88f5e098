package main

import (
	"strings"
	"testing"
)

func TestPayload(t *testing.T) {
	t.Chdir(t.TempDir())
	const input = `[{"id":1,"bio":"text"},{"id":2,"id":3}]`
	for _, test := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"", exitOK, "1 message, 39 bytes", "note: an object has the key"},
		{"--each --top 1 -", exitOK, "(2 other fields)", "note"},
		{"--json --mask id", exitOK, "\"masked\": {\n    \"json\": 19,", "note"},
		{"--go --each --package api --type User", exitOK, "package api\n\n// User holds one message.\ntype User struct {", "note"},
		{"--mask name", exitFailure, "", `field mask: unknown field "name"`},
		{"--mask=", exitFailure, "", "a name is empty"},
		{"missing.json", exitFailure, "", "brisk: missing.json: "},
		{".", exitFailure, "", "brisk: .: "},
		{"--go --json", exitUsage, "", "neither"},
		{"--type User", exitUsage, "", "for --go"},
		{"--go --type user", exitUsage, "", "capital"},
		{"--go --package a.b", exitUsage, "", "identifier"},
		{"--top -1", exitUsage, "", "negative"},
	} {
		var stdout, stderr strings.Builder
		status := run(&console{stdin: strings.NewReader(input), stdout: &stdout, stderr: &stderr}, strings.Fields("payload "+test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("brisk payload %s: got %d, %q, %q", test.args, status, &stdout, &stderr)
		}
	}
}
