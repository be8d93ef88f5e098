package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCheckSame(t *testing.T) {
	write := func(text string) string {
		file := filepath.Join(t.TempDir(), "out")
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return file
	}
	for _, test := range []struct {
		want, got string
		isSame    bool
	}{{"[1]", "[1]", true}, {"[1]", "[2]", false}, {"[1]", "", false}, {"", "", false}} {
		err := checkSame(write(test.want), write(test.got))
		if (err == nil) != test.isSame {
			t.Errorf("%q and %q: got %v", test.want, test.got, err)
		}
	}
}
