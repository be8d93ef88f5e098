package pbtest

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// linked is set by a file that only the second build has.
var linked bool

// Main runs a package's tests with the generated types. A test binary that lacks them builds one that
// has them, with the same settings, and runs that with the same arguments.
func Main(m *testing.M) {
	if linked {
		os.Exit(m.Run())
	}
	err := buildAndRun()
	if err != nil {
		fmt.Fprintln(os.Stderr, "pbtest:", err)
		os.Exit(1)
	}
}

func buildAndRun() error {
	scratch, err := os.MkdirTemp("", "pbtest")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	binary := filepath.Join(scratch, filepath.Base(os.Args[0]))
	err = build(binary, scratch)
	if err != nil {
		return err
	}
	// An interrupt reaches both processes. This one waits while the other, perhaps a fuzzer, ends in good order.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	tests := exec.Command(binary, os.Args[1:]...)
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	return tests.Run()
}

// build compiles the tests of the working folder, in the workspace of the module schemas.
func build(binary, scratch string) error {
	here, err := goCommand(nil, "list", "-find", "-f", "{{.Dir}}", ownPath)
	if err != nil {
		return err
	}
	workspace := []string{"GOWORK=" + filepath.Join(here, "schemas", "go.work")}
	runtime, err := goCommand(workspace, "list", "-find", "-f", "{{.Module.Dir}}", runtimePath+"/proto")
	if err != nil {
		return err
	}
	overlay, err := writeOverlay(scratch, here, runtime)
	if err != nil {
		return err
	}
	tested, err := os.Getwd()
	if err != nil {
		return err
	}
	// The command runs at the module's root, so that ./... in -gcflags means the whole module.
	args := []string{"test", "-C", filepath.Join(here, "..", ".."), "-c", "-vet=off", "-overlay=" + overlay, "-o", binary}
	_, err = goCommand(workspace, slices.Concat(args, buildFlags(), []string{tested})...)
	return err
}

// buildFlags returns the flags that this binary was built with.
func buildFlags() (flags []string) {
	info, _ := debug.ReadBuildInfo()
	for _, setting := range info.Settings {
		if slices.Contains([]string{"-race", "-tags", "-gcflags"}, setting.Key) {
			flags = append(flags, setting.Key+"="+setting.Value)
		}
	}
	if testing.CoverMode() != "" {
		flags = append(flags, "-covermode="+testing.CoverMode())
	}
	for _, arg := range os.Args[1:] {
		if strings.HasPrefix(arg, "-test.fuzz=") {
			flags = append(flags, arg)
		}
	}
	return flags
}

// goCommand returns what the go command prints.
func goCommand(env []string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), env...)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", command, err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}
