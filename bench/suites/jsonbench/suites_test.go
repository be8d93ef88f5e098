package jsonbench

import (
	"strings"
	"testing"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestBriskAgreesOnEveryRow(t *testing.T) {
	for _, suite := range Suites() {
		rows, err := suite.Rows()
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			t.Run(suite.Name+"/"+row.Name(), func(t *testing.T) {
				job, err := row.Prepare()
				if err != nil {
					t.Fatal(err)
				}
				for _, trial := range job.Trials {
					if strings.HasPrefix(trial.Library, brisk.name) {
						checkTrial(t, trial, job.Messages)
					}
				}
			})
		}
	}
}

func checkTrial(t *testing.T, trial measure.Trial, messages int) {
	t.Helper()
	for i := range messages {
		if !trial.Agrees(i) {
			t.Fatalf("%s differs from encoding/json on message %d", trial.Library, i)
		}
	}
	if _, err := trial.Run(0); err != nil {
		t.Errorf("%s: %v", trial.Library, err)
	}
}
