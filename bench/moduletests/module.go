package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/briskgo"
)

// A module is a published module, and the packages of it to test.
type module struct {
	name     string // path@version
	packages []string
}

// offline, put before a command, runs it in a network namespace that has only loopback.
var offline = []string{"unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}

// commandIn returns a command that runs in dir, outside any workspace.
func commandIn(dir string, words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = dir
	command.Env = append(command.Environ(), "GOWORK=off")
	return command
}

// download fetches the module and all that its tests need, and returns a copy of it below folder.
// The tests may write beside their files, which the module cache doesn't allow.
func (m module) download(folder string) (source string, err error) {
	answer, err := briskgo.Output(commandIn(folder, "go", "mod", "download", "-json", m.name))
	if err != nil {
		return "", err
	}
	var cached struct{ Dir string }
	if err := json.Unmarshal([]byte(answer), &cached); err != nil {
		return "", err
	}
	source, err = os.MkdirTemp(folder, "module")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(source, os.DirFS(cached.Dir)); err != nil {
		return "", err
	}
	listImports := append([]string{"go", "list", "-test", "-deps"}, m.packages...)
	_, err = briskgo.Output(commandIn(source, listImports...))
	return source, err
}

// test runs the tests with the given go command. A test that fails is an outcome, and no error.
func (m module) test(source string, goCommand []string) (outcomes, error) {
	command := commandIn(source, slices.Concat(offline, goCommand, []string{"test", "-json", "-count=1", "-vet=off"}, m.packages)...)
	command.Stderr = os.Stderr
	events, exitErr := command.Output()
	results, err := readOutcomes(bytes.NewReader(events))
	if err != nil {
		return nil, fmt.Errorf("%s: %s test: %w", m.name, goCommand, errors.Join(err, exitErr))
	}
	return results, nil
}
