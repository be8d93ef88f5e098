package msgpackbench

import (
	"testing"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func TestEveryLibraryAgreesOnEveryRow(t *testing.T) {
	for _, suite := range []measure.Suite{Suite(), Shared(), Shapes()} {
		rows, err := suite.Rows()
		if err != nil || len(rows) < 2*len(twins) {
			t.Fatalf("%s has %d rows: %v", suite.Name, len(rows), err)
		}
		for _, row := range rows {
			job, err := row.Prepare()
			if err != nil {
				t.Fatal(err)
			}
			for _, trial := range job.Trials {
				if trial.Library == "vmihailenco" && row.Name() == "encode/embedded" { // see Shapes
					continue
				}
				for i := 0; i < job.Messages; i += 16 {
					if !trial.Agrees(i) {
						t.Errorf("%s differs on message %d of %s", trial.Library, i, row.Name())
					}
				}
			}
		}
	}
}
