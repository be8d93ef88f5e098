package xmlbench

import (
	"errors"
	"testing"
)

func TestEveryLibraryAgrees(t *testing.T) {
	if err := errors.Join(suiteOf(100<<10).Check(), sharedOf(100<<10).Check()); err != nil {
		t.Error(err)
	}
}
