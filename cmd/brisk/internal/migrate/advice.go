package migrate

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// advice says what must follow the changes. go.mod is left to the go command, since only the user
// knows where their clone of brisk is.
func (m *migration) advice(changes []Change) (paragraphs []string) {
	var commands []string
	inWorkspace := m.env.GOWORK != "" && m.env.GOWORK != "off"
	for _, mod := range m.modules {
		if !slices.ContainsFunc(changes, func(c Change) bool { return m.folders[filepath.Dir(c.Path)][0].module == mod }) {
			continue
		}
		goCommand := "go"
		if folder := m.relative(mod.Dir); folder != "." {
			goCommand += " -C " + shellWord(folder)
		}
		edit := ""
		if version.Compare(mod.language(), "go1.26") < 0 {
			edit = " -go=" + briskGo
			paragraphs = append(paragraphs, m.goLineWarning(mod))
		}
		edit += m.replacements(mod)
		if edit != "" {
			commands = append(commands, goCommand+" mod edit"+edit)
		}
		commands = append(commands, goCommand+" mod tidy")
		if !inWorkspace && exists(filepath.Join(mod.Dir, "vendor", "modules.txt")) {
			commands = append(commands, goCommand+" mod vendor")
		}
	}
	if commands == nil {
		return nil
	}
	if inWorkspace {
		commands = append(commands, "go work use")
		if exists(filepath.Join(filepath.Dir(m.env.GOWORK), "vendor", "modules.txt")) {
			commands = append(commands, "go work vendor")
		}
	}
	var peers []string
	for _, s := range sources {
		if s.isPeer() && slices.ContainsFunc(m.files, func(f *file) bool { return f.siteOf(s) != nil && !f.siteOf(s).stays() }) {
			peers = append(peers, s.path)
		}
	}
	if peers != nil {
		paragraphs = append(paragraphs, "The errors of "+strings.Join(peers, " and ")+" will now be as in encoding/json: see docs/migrate.md#corners.")
	}
	return append(paragraphs, "Once the changes are applied, run:\n\t"+strings.Join(commands, "\n\t"))
}

func (m *migration) goLineWarning(mod *module) string {
	old := version.Lang(mod.language())
	text := fmt.Sprintf("%s: brisk needs the go line to rise from %s to %s, here and in every module that imports this one.",
		m.relative(mod.GoMod), strings.TrimPrefix(old, "go"), briskGo)
	if version.Compare(old, "go1.22") < 0 {
		text += " Each iteration of a for loop then has its own variables."
	}
	return text + fmt.Sprintf(" The defaults of GODEBUG change too, unless go.mod or go.work has \"godebug default=%s\".", old)
}

// replacements returns the flags of "go mod edit" that point mod at a clone, for each module of brisk that it lacks.
func (m *migration) replacements(mod *module) (flags string) {
	clone := "PATH-OF-YOUR-CLONE"
	required, replacement := mod.mentions(briskModule)
	switch {
	case modfile.IsDirectoryPath(replacement):
		clone = replacement
	case required && replacement == "":
		return "" // the go command can fetch brisk
	case replacement == "":
		flags = " -replace " + briskModule + "=" + clone
	}
	needsProtobuf := slices.ContainsFunc(m.files, func(f *file) bool {
		return f.module == mod && slices.ContainsFunc(f.going(), func(s *site) bool { return s.source.contrib != "" })
	})
	if required, replacement := mod.mentions(briskProtobuf); needsProtobuf && !required && replacement == "" {
		flags += " -replace " + shellWord(briskProtobuf+"="+strings.TrimSuffix(clone, "/")+"/contrib/protobuf")
	}
	return flags
}

// mentions returns whether go.mod requires the module at path, and what it replaces it with.
func (mod *module) mentions(path string) (required bool, replacement string) {
	content, _ := os.ReadFile(mod.GoMod) // the go command has just read it
	parsed, err := modfile.Parse(mod.GoMod, content, nil)
	if err != nil {
		return false, ""
	}
	for _, r := range parsed.Replace {
		if r.Old.Path == path {
			replacement = r.New.Path
		}
	}
	return slices.ContainsFunc(parsed.Require, func(r *modfile.Require) bool { return r.Mod.Path == path }), replacement
}

func shellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"`$&|;<>()*?[]{}!#~") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
