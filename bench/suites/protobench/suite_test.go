package protobench

import (
	"testing"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestEveryLibraryAgreesOnEveryRow(t *testing.T) {
	for _, suite := range []measure.Suite{Suite(), Shared()} {
		t.Run(suite.Name, func(t *testing.T) { checkRows(t, suite) })
	}
}

func TestEveryLibraryAgreesOnPublishedSchemas(t *testing.T) {
	for _, suite := range []measure.Suite{Generated(), GeneratedShared(), JSON()} {
		if err := suite.Check(); err != nil {
			t.Errorf("%s: %v", suite.Name, err)
		}
	}
}

func checkRows(t *testing.T, suite measure.Suite) {
	rows, err := suite.Rows()
	if err != nil || len(rows) != 2*len(twins) {
		t.Fatalf("got %d rows, %v", len(rows), err)
	}
	for _, row := range rows {
		job, err := row.Prepare()
		if err != nil {
			t.Fatal(err)
		}
		for _, trial := range job.Trials {
			for i := 0; i < job.Messages; i += 8 {
				if _, err := trial.Run(i); err != nil || !trial.Agrees(i) {
					t.Fatalf("%s: %s is wrong on message %d (%v)", row.Name(), trial.Library, i, err)
				}
			}
		}
	}
}
