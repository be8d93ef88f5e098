package lockstep_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	internals = "github.com/brisk-go/brisk/internal/"
	lockstep  = "github.com/brisk-go/brisk/contrib/protobuf/internal/lockstep"
	module    = "github.com/brisk-go/brisk/contrib/protobuf"
)

// public lists what users import.
var public = []string{module, module + "/proto", module + "/protojson"}

// A package that didn't wait for lockstep would add errors of its own, or worse, compile.
func TestUsersOfInternalsDependOnIt(t *testing.T) {
	const template = `{{if .Module}}{{if .Module.Main}}{{.ImportPath}};{{join .Imports " "}};{{join .Deps " "}}{{end}}{{end}}`
	out, err := exec.Command("go", append([]string{"list", "-deps", "-f", template}, public...)...).Output()
	if err != nil || !strings.Contains(string(out), lockstep+";") {
		t.Fatalf("got %v:\n%s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		path, rest, _ := strings.Cut(line, ";")
		imports, dependencies, _ := strings.Cut(rest, ";")
		if path != lockstep && strings.Contains(imports, internals) && !strings.Contains(dependencies, lockstep) {
			t.Errorf("%s imports brisk's internal packages, and so must import lockstep", path)
		}
	}
}

func TestAnotherRevisionFailsTheBuild(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	actual, err := filepath.Abs("../../../../internal/base/revision/revision.go")
	check(err)
	text, err := os.ReadFile(actual)
	check(err)
	later, overlay := filepath.Join(t.TempDir(), "revision.go"), filepath.Join(t.TempDir(), "overlay.json")
	check(os.WriteFile(later, []byte(strings.ReplaceAll(string(text), "Together", "Together9")), 0o666))
	text, err = json.Marshal(map[string]any{"Replace": map[string]string{actual: later}})
	check(err)
	check(os.WriteFile(overlay, text, 0o666))

	out, err := exec.Command("go", append([]string{"build", "-overlay", overlay}, public...)...).CombinedOutput()
	if err == nil || strings.Count(string(out), ".go:") != 1 || !strings.Contains(string(out), "BriskAndContribProtobufMustBeUpdatedTogether") {
		t.Errorf("got %v, and want the one error that says what to do:\n%s", err, out)
	}
}
