//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv(serviceVariable) != "" {
		main()
		return
	}
	m.Run()
}

func TestEachRouteHasItsRow(t *testing.T) {
	var out strings.Builder
	err := run(&out, 1, time.Millisecond)
	if rows := regexp.MustCompile(`(?m)^\| (GET|POST) .* \| [1-9]\d* \|`).FindAllString(out.String(), -1); err != nil || len(rows) != 3 {
		t.Errorf("got %v:\n%s", err, &out)
	}
}
