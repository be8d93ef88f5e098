package textbench

import "testing"

func TestEveryLibraryAgreesOnEveryRow(t *testing.T) {
	for _, suite := range Suites() {
		rows, err := suite.Rows()
		if err != nil || len(rows) == 0 {
			t.Fatalf("%s has %d rows, %v", suite.Name, len(rows), err)
		}
		for _, row := range rows {
			job, err := row.Prepare()
			if err != nil || len(job.Trials) != len(suite.Libraries) {
				t.Fatalf("%s has %d trials, %v", row.Name(), len(job.Trials), err)
			}
			for _, trial := range job.Trials {
				if _, err := trial.Run(1); err != nil || !trial.Agrees(0) || !trial.Agrees(job.Messages-1) {
					t.Errorf("%s: %s is wrong (%v)", row.Name(), trial.Library, err)
				}
			}
		}
	}
}
