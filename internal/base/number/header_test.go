package number

import (
	"bytes"
	"os"
	"testing"
)

func TestCopyOfHeaderIsFresh(t *testing.T) {
	original, err := os.ReadFile("decimal_amd64.h")
	if err != nil {
		t.Fatal(err)
	}
	if copied, err := os.ReadFile("../../json/jsondec/decimal_amd64.h"); err != nil || !bytes.HasSuffix(copied, original) {
		t.Errorf("jsondec's copy is stale (%v): run go generate", err)
	}
}
