package main

import (
	"strings"
	"testing"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/internal/report"
	"github.com/brisk-go/brisk/bench/suites/jsonbench"
)

func TestParseOptionsRejects(t *testing.T) {
	for _, args := range []string{"-suite cores", "-rounds 0", "-slice 0s", "-svg missing/chart.svg", "file.json"} {
		if _, err := parseOptions(strings.Fields(args), jsonbench.Suites()); err == nil {
			t.Errorf("%s: no error", args)
		}
	}
}

func TestSuiteSelection(t *testing.T) {
	suites := []measure.Suite{{Name: "core"}, {Name: "extra"}, {Name: "shapes"}, {Name: "calls"}}
	for args, want := range map[string]string{
		"":                  "core shapes calls",
		"-suite all":        "core extra shapes calls",
		"-suite extra,core": "extra core",
	} {
		opts, err := parseOptions(strings.Fields(args), suites)
		var names []string
		for _, suite := range opts.suites {
			names = append(names, suite.Name)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", args, got, err, want)
		}
	}
}

func TestJudge(t *testing.T) {
	tests := []struct {
		name     string
		opts     options
		baseline string
		differs  bool
		passes   bool
	}{
		{"met", options{mean: 1.7, floor: 1}, "std", false, true},
		{"mean missed", options{mean: 3}, "std", false, false},
		{"floor missed", options{floor: 3}, "std", false, false},
		{"aside", options{mean: 3, floor: 3}, "", false, true},
		{"wrong", options{}, "", true, false},
	}
	for _, test := range tests {
		err := test.opts.judge(report.Results{
			Suite: measure.Suite{Subject: "brisk", Baseline: test.baseline},
			Lines: []report.Line{{Scores: []measure.Score{
				{Library: "std", Nanoseconds: 200},
				{Library: "brisk", Nanoseconds: 100, Differs: test.differs},
			}}},
		})
		if (err == nil) != test.passes {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}
