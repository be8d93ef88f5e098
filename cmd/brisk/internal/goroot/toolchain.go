package goroot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// testedReleases are those of Go on which the engine is held to encoding/json's results.
var testedReleases = []string{"go1.26", "go1.27"}

// A toolchain is what go env says about the go command that would carry out a command line.
type toolchain struct {
	Root       string `json:"GOROOT"`
	Version    string `json:"GOVERSION"`
	Experiment string `json:"GOEXPERIMENT"`
	Flags      string `json:"GOFLAGS"`
}

// findToolchain asks the go command, which alone knows how GOTOOLCHAIN, go.mod and go.work decide.
func findToolchain(line commandLine) (toolchain, error) {
	cmd := exec.Command("go", "env", "-json", "GOROOT", "GOVERSION", "GOEXPERIMENT", "GOFLAGS")
	cmd.Dir = line.flags["C"]
	if line.namesVersion() {
		// The module around the current folder has no say in such a command.
		cmd.Dir = string(filepath.Separator)
		cmd.Env = append(os.Environ(), "GOWORK=off")
	}
	cmd.Stderr = os.Stderr // it may be downloading a toolchain
	out, err := cmd.Output()
	if err != nil {
		return toolchain{}, fmt.Errorf("can't find the Go toolchain: go env: %w", err)
	}
	var t toolchain
	if err := json.Unmarshal(out, &t); err != nil {
		return toolchain{}, fmt.Errorf("can't read the output of go env: %w", err)
	}
	// Under the variables of brisk env, the go command is a mirror's.
	if origin, err := os.ReadFile(filepath.Join(t.Root, originFile)); err == nil {
		t.Root = string(bytes.TrimSpace(origin))
	}
	return t, nil
}

// finalRelease matches the start of a version that is no beta, candidate or development build.
var finalRelease = regexp.MustCompile(`^go1\.\d+\.\d+`)

// release returns the version without what a vendor or an experiment has added, or "" if it is not final.
func (t toolchain) release() string { return finalRelease.FindString(t.Version) }

// check returns an error unless the engine is known to give the results of t's encoding/json.
func (t toolchain) check() error {
	language := version.Lang(t.release())
	if !slices.Contains(testedReleases, language) {
		return fmt.Errorf("the toolchain is %s, and this brisk has been tested only with the releases of %s: "+
			"choose one with GOTOOLCHAIN, update brisk, or build with plain go", t.Version, strings.Join(testedReleases, " and "))
	}
	if language == "go1.26" && t.asksForJSONv2() {
		return fmt.Errorf("the engine doesn't follow GOEXPERIMENT=jsonv2 on %s: drop the experiment, or use Go 1.27", t.Version)
	}
	return nil
}

func (t toolchain) asksForJSONv2() (on bool) {
	for name := range strings.SplitSeq(t.Experiment, ",") {
		if name == "jsonv2" || name == "nojsonv2" || name == "none" {
			on = name == "jsonv2"
		}
	}
	return on
}
