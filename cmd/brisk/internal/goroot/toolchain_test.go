package goroot

import (
	"fmt"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	const untested, served = "has been tested only with", "<nil>"
	for _, test := range []struct {
		toolchain  toolchain
		args, want string
	}{
		{toolchain{Version: "go1.26.0"}, "build", served},
		{toolchain{Version: "go1.27.3 X:boringcrypto"}, "build", served},
		{toolchain{Version: "go1.27.3-X:nojsonv2", Experiment: "nojsonv2"}, "build", served},
		{toolchain{Version: "go1.27.3", Experiment: "jsonv2"}, "build", served},
		{toolchain{Version: "go1.26.8", Experiment: "jsonv2,nojsonv2"}, "build", served},
		{toolchain{Version: "go1.26.8", Experiment: "arenas,jsonv2"}, "build", "GOEXPERIMENT=jsonv2"},
		{toolchain{Version: "go1.25.9"}, "build", untested},
		{toolchain{Version: "go1.28.0"}, "build", untested},
		{toolchain{Version: "go1.27rc1"}, "build", untested},
		{toolchain{Version: "go1.27-devel_abcdef"}, "build", untested},
		{toolchain{Version: "go1.26.8"}, "build -compiler gccgo", "-compiler=gccgo"},
		{toolchain{Version: "go1.26.8"}, "test . -short -compiler=gccgo", "-compiler=gccgo"},
		{toolchain{Version: "go1.26.8", Flags: "-race -compiler=gccgo"}, "build", "-compiler=gccgo"},
		{toolchain{Version: "go1.26.8", Flags: "-compiler=gccgo"}, "build -compiler=gc", served},
		{toolchain{Version: "go1.26.8"}, "run -race . -compiler=gccgo", served},
		{toolchain{Version: "go1.26.8"}, "test . -args -compiler=gccgo", served},
	} {
		err := test.toolchain.check()
		if err == nil {
			err = parseCommandLine(strings.Fields(test.args)).check(test.toolchain)
		}
		if !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v, %s: got %v, want %s", test.toolchain, test.args, err, test.want)
		}
	}
}

func TestWhatChoosesTheToolchain(t *testing.T) {
	for _, test := range []struct {
		args, dir    string
		namesVersion bool
	}{
		{"-C a build", "a", false},
		{"--C=a build -o x@y .", "a", false},
		{"test -C a ./...", "a", false},
		{"run . -C a me@example.com", "", false},
		{"run a@b.go", "", false},
		{"build ./a@b", "", false},
		{"install -v -tags x example.com/tool@latest", "", true},
		{"run -race example.com/tool@v1.0.0 -C a", "", true},
	} {
		args := strings.Fields(test.args)
		if line := parseCommandLine(args); !HasVerb(args) || line.flags["C"] != test.dir || line.namesVersion() != test.namesVersion {
			t.Errorf("%s: got %+v", test.args, line)
		}
	}
}
