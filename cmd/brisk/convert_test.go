package main

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/brisk-go/brisk/cmd/brisk/internal/convert"
)

// folder returns the content of each file in the working directory.
func folder(t *testing.T) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(".")
	files := map[string]string{}
	for _, entry := range entries {
		data, readErr := os.ReadFile(entry.Name())
		files[entry.Name()], err = string(data), errors.Join(err, readErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestConvert(t *testing.T) {
	const good = `{"a": "=x", "b": [1]}`
	tests := []struct {
		args           string
		status         int
		stdout, stderr string // a part of each, or "" if it must stay empty
		file, content  string // afterwards
	}{
		{args: "in.jsonl --to json", stdout: `[{"a":"=x","b":[1]}]`},
		{args: "--to=ndjson --infer - -o -", stdout: `{"a":1,"b":2}`},
		{args: "--from json in.jsonl --to ndjson --pointer /b", stdout: "1\n"},
		{args: "in.jsonl -o new.tsv", stderr: "note: ", file: "new.tsv", content: "a\tb\n'=x\t[1]\n"},
		{args: "in.jsonl -o old.csv --quiet --bom --crlf --out-separator ;", file: "old.csv", content: "\ufeffa;b\r\n'=x;[1]\r\n"},
		{args: "in.jsonl -o in.jsonl", file: "in.jsonl", content: `{"a":"=x","b":[1]}` + "\n"},
		{args: "in.jsonl --to json -o " + os.DevNull},
		{args: "bad.json -o old.csv", status: exitFailure, stderr: "bad.json: line 2, column 1: ", file: "old.csv", content: "old"},
		{args: "bad.json -o new.csv", status: exitFailure, stderr: "bad.json: "},
		{args: "in.jsonl --to tsv --quiet", stdout: "a\tb\n'=x\t[1]\n"},
		{args: "--from tsv --to json", stdout: `[{"a,b":"1,2"}]`},
		{args: "--to json --no-header --infer --text column_1 --null b --decimal . --quoting none --charset koi8-r", stdout: `{"column_1":"1","column_2":2}`},
		{args: "empty.csv.gz -o old.csv", status: exitFailure, stderr: "--allow-empty", file: "old.csv", content: "old"},
		{args: "empty.csv.gz -o old.csv --allow-empty", file: "old.csv"},
		{args: "array.jsonl --to json", status: exitFailure, stderr: "one array"},
		{args: "array.jsonl --from ndjson --to json", stdout: "[[{}]]"},
		{args: "--to json --charset klingon", status: exitUsage, stderr: "no character set"},
		{args: "--to json --decimal ,", status: exitUsage, stderr: "for --infer"},
		{args: "missing.json --to csv", status: exitFailure, stderr: "brisk: missing.json: "},
		{args: ". --to csv", status: exitFailure, stderr: "brisk: .: "},
		{args: "in.jsonl --to csv -o .", status: exitFailure, stderr: "brisk: .: "},
		{args: "in.jsonl -o missing/new.csv", status: exitFailure, stderr: "missing/new.csv: can't create"},
		{args: "in.jsonl", status: exitUsage, stderr: "with --to"},
		{args: "in.jsonl new.csv --to csv", status: exitUsage, stderr: "one file"},
		{args: "--to yaml", status: exitUsage, stderr: "the formats are"},
		{args: "--to ndjson --indent", status: exitUsage, stderr: "--indent"},
		{args: "--to json --separator ab", status: exitUsage, stderr: "one symbol"},
		{args: "--to json --pointer a", status: exitUsage, stderr: "starts with a slash"},
	}
	for _, test := range tests {
		t.Chdir(t.TempDir())
		want := map[string]string{"in.jsonl": good, "bad.json": "[1,\nx]", "old.csv": "old", "empty.csv.gz": "", "array.jsonl": "[{}]"}
		for name, content := range want {
			if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var stdout, stderr strings.Builder
		c := &console{stdin: strings.NewReader("a,b\n1,2\n"), stdout: &stdout, stderr: &stderr}
		status := run(c, strings.Fields("convert "+test.args))
		if status != test.status || !holds(stdout.String(), test.stdout) || !holds(stderr.String(), test.stderr) {
			t.Errorf("%s: got %d, %q, %q; want %d, %q, %q", test.args, status, &stdout, &stderr, test.status, test.stdout, test.stderr)
		}
		if test.file != "" {
			want[test.file] = test.content
		}
		if got := folder(t); !maps.Equal(got, want) {
			t.Errorf("%s: left %q, want %q", test.args, got, want)
		}
	}
}

func TestConvertRefusesToAppendToItsInput(t *testing.T) {
	t.Chdir(t.TempDir())
	file, err := os.Create("log.ndjson")
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	status := run(&console{stdout: file, stderr: &stderr}, []string{"convert", "log.ndjson", "--to", "ndjson"})
	if err := file.Close(); err != nil || status != exitFailure || !holds(stderr.String(), "is also the output") {
		t.Errorf("got %d, %q, %v", status, &stderr, err)
	}
}

func TestConvertCleansUpOnASignal(t *testing.T) {
	const child = "BRISK_TEST_CHILD"
	if os.Getenv(child) != "" {
		os.Args = []string{"brisk", "convert", "-o", "old.json"}
		main()
	}
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("starts a process, and sends it a signal")
	}
	t.Chdir(t.TempDir())
	self, selfErr := os.Executable()
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), child+"=1")
	stdin, err := cmd.StdinPipe()
	if err := errors.Join(selfErr, err, os.WriteFile("old.json", []byte("old"), 0o600), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the child is converting when the write returns.
	if _, err := io.WriteString(stdin, strings.Repeat("{}\n", 1<<17)); err != nil || len(folder(t)) != 2 {
		t.Fatalf("found no temporary file (%v)", err)
	}
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.Exited() || !maps.Equal(folder(t), map[string]string{"old.json": "old"}) {
		t.Errorf("ended with %v, and left %.20q", err, folder(t))
	}
}

func TestProgress(t *testing.T) {
	if got, want := progressLine(5e6, 2e7, 2*time.Second), "read 5.0 MB of 20.0 MB (25%), 2.5 MB/s"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	r, w := io.Pipe()
	stop := showProgress(w, convert.NewInput("", nil), time.Millisecond)
	screen := bufio.NewReader(r)
	first, _ := screen.ReadString('/')
	go func() {
		stop()
		_ = w.Close()
	}()
	rest, _ := io.ReadAll(screen)
	if first != "\rread 0 B, 0 B/" || !strings.HasSuffix(string(rest), "\r"+strings.Repeat(" ", len(first))+"\r") {
		t.Errorf("got %q, and then %q", first, rest)
	}
}
