package binarybench

import "testing"

func TestEveryLibraryAgrees(t *testing.T) {
	for _, suite := range Suites() {
		if err := suite.Check(); err != nil {
			t.Error(err)
		}
	}
}
