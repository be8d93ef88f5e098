package main

import (
	"regexp"
	"strings"
	"testing"
)

// The second round would compile less if the cache served it, and std more if the cache didn't.
func TestOnlyTheStandardLibraryComesFromTheCache(t *testing.T) {
	var table strings.Builder
	if err := run(&table, t.TempDir(), libraries[:1], 2); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`\nno JSON +1 +\d+ .*\nstd +\+0 +\+[1-9]\d\d+ `).MatchString(table.String()) {
		t.Errorf("got\n%s", &table)
	}
}
