package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// builds has the paths of the two binaries of ./worker.
type builds struct{ plain, brisk string }

// build makes the command from the working tree, and then both workers, in folder.
func build(folder string) (builds, error) {
	command := filepath.Join(folder, "brisk.exe")
	b := builds{filepath.Join(folder, "plain.exe"), filepath.Join(folder, "with-brisk.exe")}
	for _, args := range [][]string{
		{"go", "-C", "../..", "build", "-o", command, "./cmd/brisk"},
		{"go", "build", "-o", b.plain, "./worker"},
		{command, "go", "build", "-o", b.brisk, "./worker"},
		{command, "version", b.brisk}, // which fails for a binary without the engine
	} {
		if _, err := output(args...); err != nil {
			return b, err
		}
	}
	return b, nil
}

// jobs returns the names of the workers' jobs.
func (b builds) jobs() ([]string, error) {
	names, err := output(b.plain)
	return strings.Fields(names), err
}

func output(args ...string) (string, error) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(out), nil
}
