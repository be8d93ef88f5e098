package main

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
)

// events writes lines such as "pass TestA" as go test -json would for the package p.
func events(lines ...string) string {
	var out strings.Builder
	for _, line := range lines {
		action, test, _ := strings.Cut(line, " ")
		fmt.Fprintf(&out, "{\"Action\":%q,\"Package\":\"p\",\"Test\":%q}\n", action, test)
	}
	return out.String()
}

func read(t *testing.T, lines ...string) outcomes {
	results, err := readOutcomes(strings.NewReader(events(lines...)))
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestCompare(t *testing.T) {
	c := compare(
		read(t, "pass A", "pass A/1", "skip B", "fail C", "pass Broken", "pass Crashed", "pass Lost", "fail"),
		read(t, "pass A", "pass A/1", "skip B", "fail C", "fail Broken", "run Crashed", "pass New", "fail"), nil)
	if want := (map[action]int{passed: 2, skipped: 1, failed: 1}); !maps.Equal(c.agreed, want) {
		t.Errorf("agreed on %v, want %v", c.agreed, want)
	}
	const want = `p Broken: pass with go, and fail with brisk go

p Crashed: pass with go, and no result with brisk go

p Lost: pass with go, and no result with brisk go

p New: no result with go, and pass with brisk go
`
	if got := fmt.Sprint(errors.Join(c.differences...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRunWithoutPassingTestsIsAnError(t *testing.T) {
	const buildFailure = `{"ImportPath":"p.test","Action":"build-output","Output":"undefined: x"}`
	for input, want := range map[string]string{
		"":                            "no test ran",
		"ok p":                        "invalid character",
		events("skip A", "pass"):      "no test of p passed",
		buildFailure + events("fail"): "undefined: x",
	} {
		_, err := readOutcomes(strings.NewReader(input))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", input, err, want)
		}
	}
}

func TestAnExcuseCoversOneTestAndItsParents(t *testing.T) {
	plain := read(t, "pass A/1", "pass A/2", "pass A", "pass B", "pass")
	for _, test := range []struct {
		name                 string
		withBrisk            outcomes
		excused, differences int
	}{
		{"it fails", read(t, "fail A/1", "pass A/2", "fail A", "pass B", "fail"), 1, 0},
		{"its sibling fails too", read(t, "fail A/1", "fail A/2", "fail A", "pass B", "fail"), 1, 1},
		{"only its parents fail", read(t, "pass A/1", "pass A/2", "fail A", "pass B", "fail"), 0, 2},
	} {
		c := compare(plain, test.withBrisk, []testID{{"p", "A/1"}})
		if c.excused != test.excused || len(c.differences) != test.differences {
			t.Errorf("%s: %d are excused, and these differ: %v", test.name, c.excused, c.differences)
		}
	}
}
