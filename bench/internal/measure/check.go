package measure

import "fmt"

// Check runs every library on the first message of every row, and reports the first that is wrong.
func (s Suite) Check() error {
	rows, err := s.Rows()
	if err != nil {
		return err
	}
	for _, row := range rows {
		job, err := row.Prepare()
		if err != nil {
			return fmt.Errorf("%s: %w", row.Name(), err)
		}
		for _, trial := range job.Trials {
			if trial.Run == nil {
				continue
			}
			if _, err := trial.Run(0); err != nil {
				return fmt.Errorf("%s: %s fails: %w", row.Name(), trial.Library, err)
			} else if !trial.Agrees(0) {
				return fmt.Errorf("%s: %s is wrong", row.Name(), trial.Library)
			}
		}
	}
	return nil
}
