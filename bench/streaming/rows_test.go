package main

import (
	"testing"

	"github.com/brisk-go/brisk/bench/workload"
)

func TestEveryRowPassesItsChecks(t *testing.T) {
	rows, _, err := rowsOf(workload.Larges(), 1e6, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range rows {
		work, err := r.prepare()
		if err == nil {
			err = work()
		}
		if err != nil {
			t.Errorf("%s: %v", r.id(), err)
		}
	}
}
