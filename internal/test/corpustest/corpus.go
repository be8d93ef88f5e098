// Package corpustest finds other people's test files, which this repository doesn't hold.
package corpustest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Files returns the paths that match pattern in the folder that BRISK_CORPORA names.
// If there are none it skips the test, or with CI=true fails it.
func Files(t testing.TB, pattern string) []string {
	t.Helper()
	folder := os.Getenv("BRISK_CORPORA")
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil {
		t.Fatal(err)
	}
	if folder != "" && len(paths) > 0 {
		return paths
	}
	reason := fmt.Sprintf("BRISK_CORPORA=%q has no %s; see CONTRIBUTING.md", folder, pattern)
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
	return nil
}
