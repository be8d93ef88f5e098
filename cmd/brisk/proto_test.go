package main

import (
	"os"
	"strings"
	"testing"
)

func TestProto(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	const handWritten = `syntax = "proto3"; message Item { string name = 1; } service Shop { rpc Get(Item) returns (Item); }`
	t.Chdir(t.TempDir())
	if err := os.Mkdir("imports", 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"go.mod":             "module shop\ngo 1.26\n",
		"shop.go":            "package shop\nimport \"unicode/utf8\"\ntype Item struct{ Name string `proto:\"1\"` }\nfunc f() int { return utf8.UTFMax }",
		"other.go":           "//go:build ignore\npackage shop\nvar _ = missing\n",
		"hand.proto":         handWritten,
		"uses.proto":         `syntax = "proto3"; import "base.proto"; message Item { string name = 1; }`,
		"imports/base.proto": `syntax = "proto3";`,
		"old.proto":          "syntax = \"proto3\";\nmessage Item {\n  int32 name = 1;\n}\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tests := []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{".", exitUsage, "", "at least one type"},
		{". Item", exitOK, "package shop;\n\nmessage Item {\n  string name = 1;\n}\n", ""},
		{". Thing", exitFailure, "", "has no type Thing"},
		{"./missing Item", exitFailure, "", "missing"},
		{"other.go Item", exitFailure, "", "other.go:3:9: undefined: missing"},
		{"-o new.proto -package shop.v1 . Item", exitOK, "", ""},
		{". Item --check new.proto", exitOK, "", ""},
		{"-check old.proto -o old.proto . Item", exitFailure, "old.proto:3:3: Item.name: its type has changed", "break the wire"},
		{"-check old.proto . Item", exitFailure, "from int32 to string", "old.proto"},
		{"-check hand.proto -o hand.proto . Item", exitFailure, "", "hand.proto was not written by brisk proto"},
		{"-check uses.proto . Item", exitFailure, "", "see -I"},
		{"-check uses.proto -I imports . Item", exitOK, "", ""},
		{"-o hand.proto . Item", exitFailure, "", "would be lost"},
		{"-check new.proto -o new.proto . Item", exitOK, "", ""},
	}
	for _, test := range tests {
		var stdout, stderr strings.Builder
		status := run(&console{stdout: &stdout, stderr: &stderr}, strings.Fields("proto "+test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("brisk proto %s: got %d, %q, %q", test.args, status, &stdout, &stderr)
		}
	}
	if text, _ := os.ReadFile("hand.proto"); string(text) != handWritten {
		t.Errorf("hand.proto is now %q", text)
	}
}
