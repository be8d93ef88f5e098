package main

import (
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestEveryFormatGivesEveryMessageBack(t *testing.T) {
	var table strings.Builder
	if err := run(&table, measure.Plan{Rounds: 1, Slice: time.Microsecond}); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(table.String(), "| Protobuf "); got != len(messages)+1 {
		t.Errorf("got %d lines for Protobuf:\n%s", got, &table)
	}
}
