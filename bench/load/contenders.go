package main

import (
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/brisk-go/brisk/bench/internal/briskgo"
	"github.com/brisk-go/brisk/internal/test/servertest"
)

// libraries are what the service's flag -json takes.
var libraries = []string{baseline, "goccy", "sonic", "brisk", subject}

// The names of the two builds of the service with the tag stock.
const (
	stock          = "stock"
	stockWithBrisk = "brisk-go"
)

// A contender is a build of the service, and the library that it is told to use.
type contender struct{ name, program, library string }

func buildContenders(o options, folder string) (contenders []contender, err error) {
	if o.service == "" {
		o.service, err = servertest.BuildService(folder)
		if err != nil {
			return nil, err
		}
	}
	for _, library := range libraries {
		contenders = append(contenders, contender{library, o.service, library})
	}
	if !o.stock {
		return contenders, nil
	}
	briskGo, err := briskgo.Command(o.brisk, folder)
	if err != nil {
		return nil, err
	}
	plain, err := buildStock(stock, []string{"go"}, folder)
	if err != nil {
		return nil, err
	}
	withBrisk, err := buildStock(stockWithBrisk, briskGo, folder)
	if err != nil {
		return nil, err
	}
	return append(contenders, plain, withBrisk), briskgo.CheckEngine(briskGo, withBrisk.program)
}

// buildStock builds the service with the tag stock, and checks that it imports no module of brisk.
func buildStock(name string, goCommand []string, folder string) (contender, error) {
	program := filepath.Join(folder, name)
	if err := servertest.BuildServiceWith(goCommand, program, "-tags=stock"); err != nil {
		return contender{}, err
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return contender{}, err
	}
	for _, module := range info.Deps {
		if strings.HasPrefix(module.Path, "github.com/brisk-go/") {
			return contender{}, fmt.Errorf("the service with the tag stock imports %s", module.Path)
		}
	}
	return contender{name, program, baseline}, nil
}
