package webbench

import "testing"

func TestEveryLibraryAgrees(t *testing.T) {
	if err := Suite().Check(); err != nil {
		t.Error(err)
	}
}
