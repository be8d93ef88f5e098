package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"good.json": "\uFEFF{\"a\":1}", "bad.json": "{\n\"a\":}"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	tests := []struct {
		args           string
		status         int
		stdout, stderr string // a part of each, or "" if it must stay empty
	}{
		{"", exitUsage, "", "Commands:"},
		{"help", exitOK, "Commands:", ""},
		{"--help", exitOK, "Commands:", ""},
		{"help bench", exitOK, " --time duration", ""},
		{"-help bench", exitOK, "Usage: brisk bench", ""},
		{"help bunch", exitUsage, "", `unknown command "bunch"`},
		{"--fast", exitUsage, "", "Commands:"},
		{"-version", exitOK, "brisk ", ""},
		{"completion bash", exitOK, "complete -o default -F __start_brisk brisk", ""},
		{"completion zsh", exitOK, "compdef _brisk brisk", ""},
		{"completion fish", exitOK, "complete -c brisk", ""},
		{"--version", exitOK, " " + runtime.Version() + " ", ""},
		{"version missing", exitFailure, "", "missing"},
		{"go", exitUsage, "", "build, install, run or test"},
		{"go vet", exitUsage, "", "brisk env"},
		{"go -h", exitOK, "Usage: brisk go", ""},
		{"clean all", exitUsage, "", "no arguments"},
		{"completion csh", exitUsage, "", "bash, zsh, fish"},
		{"help completion zsh", exitOK, "Usage: brisk completion zsh", ""},
		{"bench -h", exitOK, "Usage: brisk bench", ""},
		{"bunch", exitUsage, "", `unknown command "bunch"`},
		{"bench -fast", exitUsage, "", "brisk help bench"},
		{"bench -time 0s", exitUsage, "", "must be positive"},
		{"bench -time 1ns", exitOK, "encode order struct", ""},
		{"bench -time 1ns -", exitOK, "a sequence of 2 values", ""},
		{"bench -time 1ns good.json", exitOK, "An inferred type has no methods", ""},
		{"bench good.json -time 1ns", exitOK, runtime.Version(), ""},
		{"bench -time 1ns bad.json good.json", exitFailure, "decode inferred type", "brisk: bad.json:2:5: "},
		{"bench -- missing.json -time", exitFailure, "", "brisk: -time: "},
		{"bench .", exitFailure, "", "brisk: .: "},
	}
	for _, test := range tests {
		var stdout, stderr strings.Builder
		c := &console{stdin: strings.NewReader("[1]\n[2]\n"), stdout: &stdout, stderr: &stderr}
		status := run(c, strings.Fields(test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("brisk %s: got %d, %q, %q; want %d, %q, %q", test.args,
				status, &stdout, &stderr, test.status, test.stdout, test.stderr)
		}
	}
}

func TestOneDashOrTwo(t *testing.T) {
	for args, want := range map[string]string{
		"convert -to json --from=csv -indent x": "convert --to json --from=csv --indent x",
		"convert --o -x -o=y - -outfile":        "convert -o -x -o=y - --outfile",
		"convert -pointer -- -quiet -- -quiet":  "convert --pointer -- --quiet -- -quiet",
		"__complete bench -time 1s -":           "__complete bench --time 1s -",
	} {
		got := withDoubleDashes(rootCommand(&console{}), strings.Fields(args))
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", args, got, want)
		}
	}
}

// The shells' scripts ask the command itself what to offer.
func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"conv":                    "convert",
		"--vers":                  "--version",
		"vet --hel":               "--help",
		"help ben":                "bench",
		"convert -to json --poin": "--pointer",
		"proto x --pack":          "--package",
		"completion zs":           "zsh",
	} {
		var stdout, stderr strings.Builder
		run(&console{stdout: &stdout, stderr: &stderr}, strings.Fields("__completeNoDesc "+line))
		if got, _, _ := strings.Cut(stdout.String(), "\n:"); got != want {
			t.Errorf("brisk %s: got %q, want %s", line, &stdout, want)
		}
	}
}

func holds(output, part string) bool {
	return strings.Contains(output, part) && (output == "") == (part == "")
}

func TestRunFailsWhenOutputIsLost(t *testing.T) {
	closed, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	if status := run(&console{stdout: closed, stderr: new(strings.Builder)}, []string{"help"}); status != exitFailure {
		t.Errorf("status = %d, want %d", status, exitFailure)
	}
}
