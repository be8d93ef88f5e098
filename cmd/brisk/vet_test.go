package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// With this variable set, the test binary is the command, for the go command to run.
const actAsCommand = "BRISK_TEST_VETTOOL"

func init() {
	if os.Getenv(actAsCommand) != "" {
		main()
	}
}

const slowSource = `package shop

import "github.com/brisk-go/brisk/encoding/hex"

func Digits(sums [][4]byte) (text []byte) {
	for _, sum := range sums {
		text = append(text, hex.EncodeToString(sum[:])...)
	}
	return text
}
`

// scratchSource has only a finding that is off by default.
const scratchSource = `package scratch

import "encoding/binary"

func Words(out []byte, words []uint32) []byte {
	for _, word := range words {
		scratch := make([]byte, 4)
		binary.BigEndian.PutUint32(scratch, word)
		out = append(out, scratch...)
	}
	return out
}
`

const slowFinding = "shop.go:7:23: the string from EncodeToString is only written; use AppendEncode [encodetostring]\n"

// hexStub imports nothing, which spares the tests the type-checking of the standard library.
const hexStub = `package hex

func EncodeToString([]byte) string      { return "" }
func AppendEncode(dst, _ []byte) []byte { return dst }
`

func enterVetModule(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Chdir(t.TempDir())
	for _, folder := range []string{"broken", "user", "lost", "tagged", "scratch", "stub/encoding/hex"} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range map[string]string{
		"go.mod":                   "module shop\ngo 1.26\nrequire github.com/brisk-go/brisk v0.0.0\nreplace github.com/brisk-go/brisk => ./stub\n",
		"stub/go.mod":              "module github.com/brisk-go/brisk\n",
		"stub/encoding/hex/hex.go": hexStub,
		"shop.go":                  slowSource,
		"broken/broken.go":         "package broken\nvar V = missing\n",
		"user/user.go":             "package user\nimport _ \"shop/broken\"\n",
		"lost/lost.go":             "package lost\nimport _ \"shop/nowhere\"\n",
		"scratch/scratch.go":       scratchSource,
		"tagged/plain.go":          "package tagged\n",
		"tagged/extra.go":          "//go:build extra\npackage tagged\ntype T struct{ A int `json:a` }\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVet(t *testing.T) {
	enterVetModule(t)
	tests := []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"--only typo", exitUsage, "", `there is no check "typo"`},
		{"--only badtag --skip badtag", exitUsage, "", "no check is left"},
		{"", exitFailure, slowFinding, "docs/guide.md#encodetostring"},
		{"--json . ./broken", exitFailure, `{"file":"shop.go","line":7,"column":23,"check":"encodetostring","message":"the string from ` +
			`EncodeToString is only written; use AppendEncode","doc":"docs/guide.md#encodetostring","fixable":true}` + "\n", "can't compile"},
		{"./broken ./user", exitFailure, "", "can't check, shop/broken, shop/user:\n\tbroken/broken.go:2:9: undefined: missing\n"},
		{"./lost", exitFailure, "", "lost.go:2:8: package shop/nowhere is not in std"},
		{"./absent", exitFailure, "", "absent"},
		{"./tagged", exitOK, "", ""},
		{"./tagged --tags extra", exitFailure, "extra.go:3:16: the json tag is malformed", "docs/vet.md#badtag"},
		{"./tagged --tags extra --skip badtag", exitOK, "", ""},
		{"./scratch", exitOK, "", ""},
		{"./scratch --only putappend", exitFailure, "[putappend]", "#putappend"},
		{"./scratch . --also putappend", exitFailure, "[putappend]\n" + slowFinding, "#putappend"},
		{"--fix", exitOK, "", "fixed 1"},
	}
	for _, test := range tests {
		var stdout, stderr strings.Builder
		status := run(&console{stdout: &stdout, stderr: &stderr}, strings.Fields("vet "+test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("brisk vet %s: got %d, %q, %q", test.args, status, &stdout, &stderr)
		}
	}
}

func TestVetTool(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	enterVetModule(t)
	t.Setenv(actAsCommand, "1")
	tests := []struct {
		flags  string
		fails  bool
		output string
	}{
		{"", true, slowFinding},
		{"-json", false, `"encodetostring": [`},
		{"./scratch", false, ""},
		{"-putappend ./scratch", true, "[putappend]"},
		{"-fix", false, ""},
	}
	for _, test := range tests {
		output, err := exec.Command("go", append([]string{"vet", "-vettool=" + self}, strings.Fields(test.flags)...)...).CombinedOutput()
		if (err != nil) != test.fails || !holds(string(output), test.output) {
			t.Errorf("go vet %s: %v: %s", test.flags, err, output)
		}
	}
	want := strings.Replace(slowSource, "append(text, hex.EncodeToString(sum[:])...)", "hex.AppendEncode(text, sum[:])", 1)
	if fixed, err := os.ReadFile("shop.go"); err != nil || string(fixed) != want {
		t.Errorf("after -fix: %v\n%s", err, fixed)
	}
}
