// Moduletests runs the tests of published modules, unadapted, with go test and with brisk go test,
// and fails if a test ends differently, unless it is known to depend on encoding/json's private state.
// It needs Linux, unshare and ip, since it cuts the tests off from every network but loopback.
//
//	go -C bench run ./moduletests
//	GOTOOLCHAIN=go1.27.3 go -C bench run ./moduletests -run 'gojq|yaml'
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"

	"github.com/brisk-go/brisk/bench/internal/briskgo"
)

// modules lean on encoding/json, and their tests need no other host. Read a module's tests for that
// before you add it or raise its version.
var modules = []module{
	{"github.com/hashicorp/terraform-json@v0.29.0", []string{".", "./sanitize"}},
	{"github.com/sourcegraph/jsonrpc2@v0.2.5", []string{"."}},
	{"github.com/wI2L/jsondiff@v0.7.2", []string{"."}},
	{"sigs.k8s.io/yaml@v1.6.0", []string{"."}},
	{"github.com/golang-jwt/jwt/v5@v5.4.0", []string{"."}},
	{"github.com/itchyny/gojq@v0.12.21", []string{".", "./cli"}},
	{"github.com/invopop/jsonschema@v0.14.0", []string{"."}},
}

// excused are the tests that may differ, since they depend on the private state of encoding/json.
var excused = []testID{
	// It expects an error to quote the input up to byte 512, the size of a standard Decoder's first buffer.
	{"github.com/itchyny/gojq/cli", "TestCliRun/json_input_error_json_with_multibyte_character_in_the_error_line"},
}

var (
	pattern = flag.String("run", "", "test only the modules that match this `regexp`")
	brisk   = flag.String("brisk", "", briskgo.FlagUsage)
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("moduletests: ")
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	wanted, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(slices.Clone(modules), func(m module) bool { return !wanted.MatchString(m.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no module matches %q", *pattern)
	}
	folder, err := os.MkdirTemp("", "brisk-moduletests")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	briskGo, err := briskgo.Command(*brisk, folder)
	if err != nil {
		return err
	}
	release, err := briskgo.Output(commandIn(folder, "go", "env", "GOVERSION"))
	if err != nil {
		return err
	}
	fmt.Printf("%s\n\n| Module | Pass both ways | Fail both ways | Skipped | Differ, excused | Differ |\n|---|--:|--:|--:|--:|--:|\n", release)
	var failures error
	for _, m := range chosen {
		failures = errors.Join(failures, report(m, briskGo, folder))
	}
	return failures
}

// report prints a module's row of the table. The error lists the tests that differ.
func report(m module, briskGo []string, folder string) error {
	source, err := m.download(folder)
	if err != nil {
		return err
	}
	plain, err := m.test(source, []string{"go"})
	if err != nil {
		return err
	}
	withBrisk, err := m.test(source, briskGo)
	if err != nil {
		return err
	}
	c := compare(plain, withBrisk, excused)
	fmt.Printf("| %s | %d | %d | %d | %d | %d |\n", m.name, c.agreed[passed], c.agreed[failed], c.agreed[skipped], c.excused, len(c.differences))
	return errors.Join(c.differences...)
}
