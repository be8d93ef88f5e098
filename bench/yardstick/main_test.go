package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestAMissingSimdjsonIsExplained(t *testing.T) {
	if _, err := compile(t.TempDir(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "-simdjson") {
		t.Errorf("got %v", err)
	}
}

func TestEveryDocumentHasARatio(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a shell script stands in for simdjson")
	}
	script := filepath.Join(t.TempDir(), "parse")
	if err := os.WriteFile(script, []byte("#!/bin/sh\necho 7000.0 stand-in\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := run(&table, parser(script), measure.Plan{Rounds: 1, Slice: time.Microsecond}); err != nil {
		t.Fatal(err)
	}
	for _, name := range documents {
		if !regexp.MustCompile(name + ` +\d+ +7 +\d+ +\d+\.\d\d\n`).MatchString(table.String()) {
			t.Errorf("no line for %s in\n%s", name, &table)
		}
	}
}

// This one runs if simdjson is under /usr, or with: go test ./yardstick -simdjson PREFIX
func TestSimdjsonParsesItsInput(t *testing.T) {
	if _, err := os.Stat(filepath.Join(*prefix, "include", "simdjson.h")); err != nil {
		t.Skip(err)
	}
	simdjson, err := compile(*prefix, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if nanoseconds, _, err := simdjson.round([]byte("[1, 2]"), time.Millisecond); err != nil || nanoseconds <= 0 {
		t.Errorf("got %g ns, %v", nanoseconds, err)
	}
	if _, _, err := simdjson.round([]byte("[1, 2"), time.Millisecond); err == nil {
		t.Error("no error for a document that is cut short")
	}
}
