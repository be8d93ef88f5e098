package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestEveryRowHasAGain(t *testing.T) {
	var table strings.Builder
	if err := run(&table, regexp.MustCompile(""), measure.Plan{Rounds: 1, Slice: time.Microsecond}); err != nil {
		t.Fatal(err)
	}
	const controls, operations = 2, 5 + 5 + 4 + 4
	lines := regexp.MustCompile(`(?m)^\w+/\S+ +\d+ +\d+ +\d+\.\d\d$`).FindAllString(table.String(), -1)
	if want := controls + operations*len(messages); len(lines) != want {
		t.Errorf("got %d rows, want %d:\n%s", len(lines), want, &table)
	}
}

func TestAFailingCallGivesNoFigure(t *testing.T) {
	failing := row{"failing", 1, stateless(func(int) (any, error) { return nil, errWrong })}
	if _, err := failing.throughput(2, time.Microsecond); !errors.Is(err, errWrong) {
		t.Errorf("got %v", err)
	}
}
