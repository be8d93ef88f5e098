// Package briskgo is for the commands that compare a plain build with one by brisk go.
package briskgo

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// FlagUsage describes the flag whose value is passed to Command.
const FlagUsage = "use this `program`, a build of cmd/brisk, and don't build one"

// Command returns the words that run brisk go. If program is empty, it builds brisk into folder from
// the working tree. The working directory must be in one of the repository's modules.
func Command(program, folder string) ([]string, error) {
	if program != "" {
		path, err := filepath.Abs(program)
		return []string{path, "go"}, err
	}
	root, err := Output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/brisk-go/brisk"))
	if err != nil {
		return nil, err
	}
	program = filepath.Join(folder, "brisk")
	_, err = Output(exec.Command("go", "-C", root, "build", "-o", program, "./cmd/brisk"))
	return []string{program, "go"}, err
}

// CheckEngine returns an error unless the binary has the engine. briskGo is from Command.
func CheckEngine(briskGo []string, binary string) error {
	_, err := Output(exec.Command(briskGo[0], "version", binary))
	return err
}

// Output runs a command and returns what it prints, trimmed. An error has all its output.
func Output(command *exec.Cmd) (string, error) {
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", command, err, output, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
