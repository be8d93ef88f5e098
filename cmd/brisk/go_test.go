package main

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/brisk-go/brisk/cmd/brisk/internal/goroot"
)

var (
	slow    = flag.Bool("slow", false, "run the tests of brisk go that compile much of the standard library")
	otherGo = flag.String("other-go", "", "a newer `toolchain` than the one in use, for go.mod to choose")
)

// asCommand is the variable that makes the test binary the command, since brisk go replaces its process.
const asCommand = "BRISK_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// A sandbox is a folder with a copy of testdata/whole, and the variables of the commands that run there.
type sandbox struct {
	*testing.T
	dir string
	env []string
}

func newSandbox(t *testing.T, cache string) sandbox {
	s := sandbox{t, t.TempDir(), []string{"BRISK_CACHE=" + cache, "BRISK_STANDARD=", "BRISK_SHADOW=", "GOWORK="}}
	s.must(os.CopyFS(s.dir, os.DirFS("testdata/whole")))
	s.dir = filepath.Join(s.dir, "app")
	return s
}

func (s sandbox) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) with(env ...string) sandbox {
	s.env = append(s.env[:len(s.env):len(s.env)], env...)
	return s
}

func (s sandbox) write(name, text string) {
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
}

func (s sandbox) command(name string, args ...string) *exec.Cmd {
	env := append(os.Environ(), s.env...)
	if name == "brisk" {
		name, _ = os.Executable()
		env = append(env, asCommand+"=1")
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = s.dir, env
	return cmd
}

// try returns what a command prints, and its exit status.
func (s sandbox) try(name string, args ...string) (stdout, stderr string, status int) {
	var out, complaints strings.Builder
	cmd := s.command(name, args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	if err := cmd.Run(); cmd.ProcessState == nil {
		complaints.WriteString(err.Error())
	}
	return out.String(), complaints.String(), cmd.ProcessState.ExitCode()
}

// run returns the output of a command that must succeed.
func (s sandbox) run(name string, args ...string) string {
	s.Helper()
	stdout, stderr, status := s.try(name, args...)
	if status != 0 {
		s.Fatalf("%s %q: exit status %d\n%s%s", name, args, status, stdout, stderr)
	}
	return stdout
}

// fails checks that a command of brisk ends with the status, and prints the message.
func (s sandbox) fails(status int, message string, args ...string) {
	s.Helper()
	stdout, stderr, got := s.try("brisk", args...)
	if got != status || !strings.Contains(stdout+stderr, message) {
		s.Errorf("brisk %q: got %d, %q, %q; want %d, %q", args, got, stdout, stderr, status, message)
	}
}

// wantEngine checks that output is that of a plain build, but for its first line, which must name the engine.
func (s sandbox) wantEngine(output, plain string) {
	s.Helper()
	results, isPlain := strings.CutPrefix(plain, "\"standard\"\n")
	if want := "\"engine\"\n" + results; !isPlain || output != want {
		s.Errorf("got:\n%s\nwant:\n%s", output, want)
	}
}

// snapshot returns the names and contents of the files of both modules.
func (s sandbox) snapshot() (all string) {
	names, _ := filepath.Glob(filepath.Join(s.dir, "..", "*", "*"))
	for _, name := range names {
		text, err := os.ReadFile(name)
		s.must(err)
		all += name + string(text)
	}
	return all
}

func TestGo(t *testing.T) {
	cache := t.TempDir()
	first := newSandbox(t, cache)
	before := first.snapshot()
	plain := first.run("go", "run", ".")

	// The first builds race to make the mirror.
	var binaries [2]string
	var builds sync.WaitGroup
	for i := range binaries {
		binaries[i] = filepath.Join(t.TempDir(), "app.exe")
		builds.Go(func() {
			if _, stderr, status := first.try("brisk", "go", "build", "-o", binaries[i]); status != 0 {
				t.Errorf("build %d: exit status %d: %s", i, status, stderr)
			}
		})
	}
	builds.Wait()
	for _, binary := range binaries {
		first.wantEngine(first.run(binary), plain)
	}
	if first.snapshot() != before {
		t.Error("the builds have changed the modules")
	}
	app := binaries[0]

	check := func(name string, test func(s sandbox)) {
		t.Run(name, func(t *testing.T) { test(newSandbox(t, cache)) })
	}
	check("BRISK_STANDARD", func(s sandbox) {
		stdout, stderr, _ := s.with("BRISK_STANDARD=1", "BRISK_SHADOW=1").try(app)
		if stdout != plain || stderr != "" {
			s.Errorf("got %q and:\n%s\nwant:\n%s", stderr, stdout, plain)
		}
	})
	check("BRISK_SHADOW", func(s sandbox) {
		stdout, stderr, _ := s.with("BRISK_SHADOW=1").try(app)
		s.wantEngine(stdout, plain)
		if !strings.Contains(stderr, "compared 0 in full and 0 but for values with methods; skipped 1 for a method") ||
			!strings.Contains(stderr, "compared 3 in full") || strings.Contains(stderr, "difference") {
			s.Errorf("got:\n%s", stderr)
		}
	})
	check("version", func(s sandbox) {
		if got := s.run("brisk", "version", app); !strings.Contains(got, "runs on brisk engine ") {
			s.Errorf("got %q", got)
		}
		// This binary has the engine's sources, and the pattern of its stamp.
		self, _ := os.Executable()
		s.fails(exitFailure, "no brisk engine", "version", app, self)
		s.fails(exitFailure, "main.go", "version", "main.go")
	})
	check("arguments and streams", func(s sandbox) {
		cmd := s.command("brisk", "go", "run", "main.go", "-help", "--", "-o=x", "a b", "")
		cmd.Stdin = strings.NewReader("input")
		out, err := cmd.Output()
		s.must(err)
		s.wantEngine(string(out), "\"standard\"\n"+`["-help" "--" "-o=x" "a b" ""]`+"\ninput")
	})
	check("exit status", func(s sandbox) {
		s.fails(2, "flag provided but not defined: -nonsense", "go", "build", "-nonsense")
		s.fails(1, `served by "engine"`, "go", "test", "-vet=off", "example.com/sdk")
	})
	check("signal", func(s sandbox) { testSignal(s) })
	check("install from another folder", func(s sandbox) {
		bin := s.TempDir()
		s.dir = filepath.Dir(s.dir)
		s.with("GOBIN="+bin).run("brisk", "go", "-C", "app", "install", "-ldflags=-s -w")
		installed, _ := filepath.Glob(filepath.Join(bin, "app*"))
		s.run("brisk", "version", installed[0])
	})
	check("vendor", func(s sandbox) {
		s.run("go", "mod", "vendor")
		s.must(os.RemoveAll(filepath.Join(s.dir, "..", "sdk")))
		s.wantEngine(s.with("GOPROXY=off").run("brisk", "go", "run", "-mod=vendor", "."), plain)
	})
	check("workspace that imports brisk", func(s sandbox) {
		library, err := filepath.Abs("../..")
		s.must(err)
		s.dir = filepath.Join(s.dir, "..", "both")
		s.write("go.mod", "module example.com/both\ngo 1.26.0\n")
		s.write("go.work", fmt.Sprintf("go 1.26.0\nuse .\nuse ../sdk\nuse %q\n", library))
		s.wantEngine(s.run("brisk", "go", "run", "."), s.run("go", "run", "."))
	})
	check("overlay", func(s sandbox) {
		s.write("extra.txt", "package main\nimport \"os\"\nfunc init() { os.Args = append(os.Args, \"overlaid\") }\n")
		s.write("overlay.json", `{"Replace":{"extra.go":"extra.txt"}}`)
		s.wantEngine(s.run("brisk", "go", "run", "-overlay", "overlay.json", "."), "\"standard\"\n[\"overlaid\"]\n")

		root := strings.TrimSpace(s.run("go", "env", "GOROOT"))
		s.write("overlay.json", fmt.Sprintf(`{"Replace":{%q:"extra.txt"}}`, filepath.Join(root, "src", "os", "extra.go")))
		s.fails(exitFailure, "brisk env GOROOT", "go", "build", "-overlay=overlay.json")
	})
	check("env", func(s sandbox) {
		if runtime.GOOS == "windows" {
			s.Skip("needs a POSIX shell")
		}
		variables := s.run("brisk", "env")
		s.wantEngine(s.run("sh", "-c", variables+"go run ."), plain)
		// Under its own variables, it doesn't mirror the mirror.
		self, _ := os.Executable()
		if again := s.with(asCommand+"=1").run("sh", "-c", variables+`"$0" env`, self); again != variables {
			s.Errorf("got %q, and then %q", variables, again)
		}
		if strings.HasPrefix(runtime.Version(), "go1.26") {
			_, stderr, _ := s.with("GOEXPERIMENT=jsonv2").try("sh", "-c", variables+"go list -f '{{.GoFiles}}' encoding/json >&2")
			if !strings.Contains(stderr, "brisk_experiment.go") {
				s.Errorf("the experiment would build: %s", stderr)
			}
			s.with("GOEXPERIMENT=jsonv2").fails(exitFailure, "doesn't follow GOEXPERIMENT=jsonv2", "go", "build")
		}
	})
	check("clean", func(s sandbox) {
		s.run("brisk", "clean")
		if left, _ := filepath.Glob(filepath.Join(cache, "*", "*")); len(left) > 0 {
			s.Errorf("it has left %q", left)
		}
	})
}

// testSignal checks that the process that was started as brisk ends by a signal as the go command does.
func testSignal(s sandbox) {
	if runtime.GOOS == "windows" {
		s.Skip("needs signals")
	}
	s = s.with("GOTMPDIR=" + s.TempDir()) // a go command that is killed leaves its files
	ending := func(name string, args ...string) string {
		cmd := s.command(name, append(args, "run", ".", "wait")...)
		// The program waits for its input to end, which Wait brings about.
		_, err := cmd.StdinPipe()
		s.must(err)
		stdout, err := cmd.StdoutPipe()
		s.must(err)
		s.must(cmd.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		s.must(cmp.Or(err, cmd.Process.Signal(syscall.SIGTERM)))
		return fmt.Sprint(cmd.Wait())
	}
	if got, want := ending("brisk", "go"), ending("go"); got != want {
		s.Errorf("got %s, want %s", got, want)
	}
}

func TestGoBuildModes(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	cache := t.TempDir()
	plain := newSandbox(t, cache).run("go", "run", ".")
	check := func(name string, test func(s sandbox)) {
		t.Run(name, func(t *testing.T) { test(newSandbox(t, cache)) })
	}
	check("race and cgo", func(s sandbox) {
		s.write("cgo.go", "package main\n// static int one(void) { return 1; }\nimport \"C\"\nvar one = C.one()\n")
		s.wantEngine(s.with("CGO_ENABLED=1").run("brisk", "go", "run", "-race", "."), plain)
	})
	check("cover", func(s sandbox) {
		counters := s.TempDir()
		s.wantEngine(s.with("GOCOVERDIR="+counters).run("brisk", "go", "run", "-cover", "."), plain)
		if written, _ := os.ReadDir(counters); len(written) == 0 {
			s.Error("there are no counters")
		}
	})
	check("trimpath and PGO", func(s sandbox) {
		s.run("brisk", "go", "test", "-vet=off", "-run=^$", "-cpuprofile=default.pgo", "-o", s.TempDir(), "example.com/sdk")
		var binaries [2][]byte
		for i := range binaries {
			binary := filepath.Join(s.TempDir(), "app.exe")
			s.with("BRISK_CACHE="+s.TempDir(), "GOCACHE="+s.TempDir()).run("brisk", "go", "build", "-trimpath", "-o", binary)
			s.wantEngine(s.run(binary), plain)
			binaries[i], _ = os.ReadFile(binary)
		}
		if !bytes.Equal(binaries[0], binaries[1]) || !bytes.Contains(binaries[0], []byte("-pgo=default.pgo")) {
			s.Error("the binaries differ, or were built without the profile")
		}
	})
	check("cross-compiled and stripped", func(s sandbox) {
		// These are the flags of the stage cross, so the standard library is in the cache.
		s.with("GOOS=darwin", "GOARCH=arm64").run("brisk", "go", "build", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w", "-o", "cross")
		s.run("brisk", "version", "cross")
	})
	if *otherGo == "" {
		return
	}
	check("toolchain of go.mod", func(s sandbox) {
		s = s.with("GOTOOLCHAIN=auto")
		s.run("go", "mod", "edit", "-toolchain="+*otherGo)
		plain := s.run("go", "run", ".")
		app := s.dir
		s.dir = s.TempDir()
		s.run("brisk", "go", "build", "-C", app, "-o", "app.exe")
		s.wantEngine(s.run(filepath.Join(app, "app.exe")), plain)
		if got := s.run("brisk", "version", filepath.Join(app, "app.exe")); !strings.Contains(got, *otherGo) {
			s.Errorf("got %q, want %s", got, *otherGo)
		}
	})
	check("nojsonv2", func(s sandbox) {
		s = s.with("GOTOOLCHAIN="+*otherGo, "GOEXPERIMENT=nojsonv2")
		s.wantEngine(s.run("brisk", "go", "run", "."), s.run("go", "run", "."))
	})
}

func TestAssignment(t *testing.T) {
	v := goroot.Variable{Name: "GOROOT", Value: `it's $a "b"`}
	for goos, want := range map[string]string{
		"linux":   `export GOROOT='it'\''s $a "b"'`,
		"windows": `$env:GOROOT = 'it''s $a "b"'`,
	} {
		if got := assignment(goos, v); got != want {
			t.Errorf("%s: got %s, want %s", goos, got, want)
		}
	}
}
