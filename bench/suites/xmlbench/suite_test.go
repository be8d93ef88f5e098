package xmlbench

import "testing"

func TestEveryLibraryAgrees(t *testing.T) {
	if err := suiteOf(100 << 10).Check(); err != nil {
		t.Error(err)
	}
}
