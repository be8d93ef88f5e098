package goroot

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A commandLine is as much of the go command's arguments as bears on the mirror.
type commandLine struct {
	verb    string
	flags   map[string]string
	operand string // the first argument after the verb and its flags
}

// verbs are the subcommands of go that brisk go takes.
var verbs = []string{"build", "install", "run", "test"}

// switches are the flags of build, install and run that take no value.
var switches = []string{"a", "asan", "buildvcs", "cover", "json", "linkshared", "modcacherw", "msan", "n", "race", "trimpath", "v", "work", "x"}

func parseCommandLine(args []string) commandLine {
	line := commandLine{flags: map[string]string{}}
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case line.verb == "test" && (name == "args" || args[i] == "--"):
			return line
		case args[i] == "--":
		case strings.HasPrefix(args[i], "-"):
			// go test takes flags that only the test knows, so what follows one may well be another.
			if !hasValue && !slices.Contains(switches, name) && i+1 < len(args) && (line.verb != "test" || !strings.HasPrefix(args[i+1], "-")) {
				i++
				value = args[i]
			}
			line.flags[name] = value
		case line.verb == "":
			line.verb = args[i]
		case line.verb != "test": // whose flags may follow its packages
			line.operand = args[i]
			return line
		}
	}
	return line
}

// HasVerb reports whether the go command's arguments ask for build, install, run or test.
func HasVerb(args []string) bool { return slices.Contains(verbs, parseCommandLine(args).verb) }

// namesVersion reports whether the command is about a package of the form path@version.
func (line commandLine) namesVersion() bool {
	isFile := strings.HasPrefix(line.operand, ".") || filepath.IsAbs(line.operand) || strings.HasSuffix(line.operand, ".go")
	return strings.Contains(line.operand, "@") && !isFile
}

// check returns an error if a flag would have another effect under a mirror of t, or would leave the engine out.
func (line commandLine) check(t toolchain) error {
	defaults := parseCommandLine(strings.Fields(t.Flags))
	flag := func(name string) string {
		if value, ok := line.flags[name]; ok {
			return value
		}
		return defaults.flags[name]
	}
	if compiler := flag("compiler"); compiler != "" && compiler != "gc" {
		return fmt.Errorf("-compiler=%s has a standard library of its own, which the engine can't be built into", compiler)
	}
	if overlay := flag("overlay"); overlay != "" {
		return line.checkOverlay(overlay, t.Root)
	}
	return nil
}

// checkOverlay refuses an overlay that names files of root, which the go command would pass over.
// What is wrong with the overlay itself is left for that command to report.
func (line commandLine) checkOverlay(name, root string) error {
	var overlay struct{ Replace map[string]string }
	text, _ := os.ReadFile(line.absolute(name))
	_ = json.Unmarshal(text, &overlay)
	for file := range overlay.Replace {
		if below, err := filepath.Rel(root, line.absolute(file)); err == nil && filepath.IsLocal(below) {
			return fmt.Errorf("the overlay replaces %s, but the build reads a mirror of that GOROOT: "+
				"name the file below the folder that \"brisk env GOROOT\" prints", file)
		}
	}
	return nil
}

// absolute resolves a path as the go command will.
func (line commandLine) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	name, _ = filepath.Abs(filepath.Join(line.flags["C"], name)) // go env has found the current folder
	return name
}
