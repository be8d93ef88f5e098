package csvbench

import (
	"errors"
	"testing"
)

func TestBothAgreeOnEveryRow(t *testing.T) {
	if err := errors.Join(suiteOf(200e3).Check(), sharedOf(200e3).Check()); err != nil {
		t.Error(err)
	}
}
