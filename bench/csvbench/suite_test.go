package csvbench

import "testing"

func TestBothAgreeOnEveryRow(t *testing.T) {
	rows, err := suiteOf(200e3).Rows()
	if err != nil || len(rows) == 0 {
		t.Fatalf("got %d rows, %v", len(rows), err)
	}
	for _, row := range rows {
		job, err := row.Prepare()
		if err != nil {
			t.Fatal(err)
		}
		for _, trial := range job.Trials {
			if _, err := trial.Run(0); err != nil || !trial.Agrees(0) {
				t.Errorf("%s: %s is wrong (%v)", row.Name(), trial.Library, err)
			}
		}
	}
}
