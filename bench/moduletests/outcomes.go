package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// An action is the kind of an event of go test -json.
type action string

// The actions that end a test, or a package's tests.
const (
	passed  action = "pass"
	failed  action = "fail"
	skipped action = "skip"
)

// A testID names a test, a subtest or an example. Without a name it stands for the package as a whole.
type testID struct{ Package, Test string }

func (id testID) String() string { return strings.TrimSpace(id.Package + " " + id.Test) }

// contains reports whether id is the package or a parent of inner, and so fails when inner does.
func (id testID) contains(inner testID) bool {
	return id.Package == inner.Package && (id.Test == "" || strings.HasPrefix(inner.Test, id.Test+"/"))
}

// An outcome is how a test ended, and what it printed. If it never ended, it has no action.
type outcome struct {
	action action
	output []byte
}

type outcomes map[testID]outcome

// readOutcomes reads the events of go test -json. It is an error if a package didn't build or
// passed no test, since two such runs would agree and show nothing.
func readOutcomes(events io.Reader) (outcomes, error) {
	results := outcomes{}
	hasPassingTest := map[string]bool{}
	for decoder := json.NewDecoder(events); ; {
		var event struct {
			testID
			Action action
			Output string
		}
		err := decoder.Decode(&event)
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, err
		}
		result := results[event.testID]
		result.output = append(result.output, event.Output...)
		if event.Action == passed || event.Action == failed || event.Action == skipped {
			result.action = event.Action
		}
		results[event.testID] = result
		if event.Action == passed && event.Test != "" {
			hasPassingTest[event.Package] = true
		}
	}
	if len(results) == 0 {
		return nil, errors.New("no test ran")
	}
	// The compiler's events name no package.
	buildOutput := results[testID{}].output
	delete(results, testID{})
	for id := range results {
		if !hasPassingTest[id.Package] {
			return nil, fmt.Errorf("no test of %s passed\n%s%s", id.Package, buildOutput, results[testID{Package: id.Package}].output)
		}
	}
	return results, nil
}

// A comparison is of the outcomes of two runs.
type comparison struct {
	agreed      map[action]int // the number of tests that ended alike, by how they ended
	excused     int            // the number of excused tests that didn't
	differences []error        // one for each of the others
}

func compare(plain, withBrisk outcomes, excused []testID) comparison {
	all := maps.Clone(plain)
	maps.Copy(all, withBrisk)
	byName := func(a, b testID) int { return cmp.Compare(a.String(), b.String()) }
	c := comparison{agreed: map[action]int{}}
	for _, id := range slices.SortedFunc(maps.Keys(all), byName) {
		want, got := plain[id], withBrisk[id]
		bringsDown := func(inner testID) bool { return id.contains(inner) && withBrisk[inner].action == failed }
		switch {
		case got.action == want.action && id.Test == "": // a package is not a test
		case got.action == want.action:
			c.agreed[got.action]++
		case got.action == failed && slices.Contains(excused, id):
			c.excused++
		case got.action == failed && slices.ContainsFunc(excused, bringsDown): // its other subtests are compared one by one
		default:
			c.differences = append(c.differences, fmt.Errorf("%s: %s with go, and %s with brisk go\n%s",
				id, cmp.Or(want.action, "no result"), cmp.Or(got.action, "no result"), got.output))
		}
	}
	return c
}
