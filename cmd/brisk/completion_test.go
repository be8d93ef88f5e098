package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Each driver prints what its shell offers for the line in $LINE. Zsh completes only in
// a terminal, so its driver stands in for the functions that the script calls.
var completionDrivers = map[string][]string{
	"bash": {"--norc", "-c", `eval "$SCRIPT"; read -ra COMP_WORDS <<<"$LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		_brisk; printf '%s\n' "${COMPREPLY[@]}"`},
	"zsh": {"-f", "-c", `compdef() { :; }; compadd() { print -l -- ${(M)@:#$words[CURRENT]*}; }
		eval "$SCRIPT"; words=(${=LINE}); CURRENT=$#words; _brisk`},
	"fish": {"--no-config", "-c", `echo $SCRIPT | source; complete -C $LINE | cut -f1`},
}

func TestCompletion(t *testing.T) {
	for shell, driver := range completionDrivers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil && os.Getenv("CI") != "true" {
				t.Skip(err)
			}
			var script strings.Builder
			if status := run(&console{stdout: &script}, []string{"completion", shell}); status != exitOK {
				t.Fatalf("status %d", status)
			}
			for line, want := range map[string]string{
				"brisk conv":           "convert",
				"brisk --vers":         "--version",
				"brisk vet --hel":      "--help",
				"brisk help ben":       "bench",
				"brisk convert --poin": "--pointer",
				"brisk proto x --pack": "--package",
				"brisk completion zs":  "zsh",
			} {
				command := exec.Command(shell, driver...)
				command.Dir = t.TempDir()
				command.Env = append(os.Environ(), "HOME="+command.Dir, "SCRIPT="+script.String(), "LINE="+line)
				if got, err := command.CombinedOutput(); strings.TrimSpace(string(got)) != want || err != nil {
					t.Errorf("%q: got %q, %v; want %s", line, got, err, want)
				}
			}
		})
	}
}
