package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// The source is in a folder of its own, since the go command takes C++ beside Go for cgo.
//
//go:embed cpp/parse.cpp
var source []byte

// A parser is the path of that source's program.
type parser string

// compile builds the program in folder, with the simdjson that is installed under prefix.
func compile(prefix, folder string) (parser, error) {
	prefix, err := filepath.Abs(prefix)
	if err != nil {
		return "", err
	}
	include, lib := filepath.Join(prefix, "include"), filepath.Join(prefix, "lib")
	if _, err := os.Stat(filepath.Join(include, "simdjson.h")); err != nil {
		return "", fmt.Errorf("simdjson is not under %s; install it, and name its prefix with -simdjson: %w", prefix, err)
	}
	program := filepath.Join(folder, "parse")
	command := exec.Command(cmp.Or(os.Getenv("CXX"), "c++"), "-std=c++17", "-O2", "-DNDEBUG", "-o", program,
		"-I", include, "-x", "c++", "-", "-L", lib, "-Wl,-rpath,"+lib, "-lsimdjson")
	command.Stdin = bytes.NewReader(source)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling against simdjson (CXX names the compiler): %w\n%s", err, output)
	}
	return parser(program), nil
}

// round returns the nanoseconds of one parse of document, and simdjson's version and kernel.
func (p parser) round(document []byte, slice time.Duration) (nanoseconds float64, version string, err error) {
	var complaint bytes.Buffer
	command := exec.Command(string(p), fmt.Sprint(slice.Nanoseconds()))
	command.Stdin, command.Stderr = bytes.NewReader(document), &complaint
	output, err := command.Output()
	if err != nil {
		return 0, "", fmt.Errorf("simdjson: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	_, err = fmt.Sscan(string(output), &nanoseconds, &version)
	return nanoseconds, version, err
}
