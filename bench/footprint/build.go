package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A library is a package, imported as json. One without a path stands for none.
type library struct {
	name, path string
	api        string // what has Marshal and Unmarshal that behave as encoding/json's do
}

const (
	program = `package main

import "fmt"
%s
type Item struct {
	Name  string
	Count int
}

func main() {
	item := Item{"lamp", 3}
	%s
	fmt.Print(item)
}
`
	roundTrip = `data, err := %[1]s.Marshal(item)
	if err != nil {
		panic(err)
	}
	item = Item{}
	if err := %[1]s.Unmarshal(data, &item); err != nil {
		panic(err)
	}`
	programOutput = "{lamp 3}"
)

func (lib library) source() []byte {
	if lib.path == "" {
		return fmt.Appendf(nil, program, "", "")
	}
	return fmt.Appendf(nil, program, fmt.Sprintf("import json %q\n", lib.path), fmt.Sprintf(roundTrip, lib.api))
}

// A cost is what one build took.
type cost struct {
	packages  int // that were compiled
	bytes     int64
	wall, cpu time.Duration
}

// build writes the library's program to folder, builds it from cold and checks that it works.
// The go command finds the library through the module of the current directory.
func (lib library) build(folder string) (cost, error) {
	source, binary := filepath.Join(folder, "main.go"), filepath.Join(folder, "program.exe")
	if err := os.WriteFile(source, lib.source(), 0o600); err != nil {
		return cost{}, err
	}
	standard, _, err := goCommand("list", "-deps", "-f", "{{if .Standard}}{{.ImportPath}}{{end}}", source)
	if err != nil {
		return cost{}, err
	}
	if _, _, err := goCommand(append([]string{"build"}, standard...)...); err != nil {
		return cost{}, err
	}

	// The compiler's flags are in the build cache's key, and -D affects only relative imports.
	// So a new value for it makes all but the standard library miss.
	start := time.Now()
	compiled, cpu, err := goCommand("build", "-v", "-gcflags=all=-D="+rand.Text(), "-gcflags=std=", "-o", binary, source)
	wall := time.Since(start)
	if err != nil {
		return cost{}, err
	}
	if output, err := exec.Command(binary).Output(); err != nil {
		return cost{}, err
	} else if string(output) != programOutput {
		return cost{}, fmt.Errorf("the program prints %q, want %q", output, programOutput)
	}
	info, err := os.Stat(binary)
	if err != nil {
		return cost{}, err
	}
	return cost{len(compiled), info.Size(), wall, cpu}, os.Remove(binary)
}

// goCommand returns the words that the go command prints, and the processor time of it and its tools.
func goCommand(args ...string) ([]string, time.Duration, error) {
	command := exec.Command("go", args...)
	output, err := command.CombinedOutput()
	if err != nil {
		return nil, 0, fmt.Errorf("go %s, which has to run in the module bench: %w\n%s", args[0], err, output)
	}
	return strings.Fields(string(output)), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
}
