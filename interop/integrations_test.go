package interop

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestIntegrationsPageHasTheTestedCode(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^[ \t]+`)
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return indentation.ReplaceAllString(string(text), "")
	}
	var tested strings.Builder
	names, _ := filepath.Glob("*/*_test.go")
	for _, name := range names {
		tested.WriteString(read(name))
	}
	blocks := regexp.MustCompile("(?s)```go(\n.*?)```").FindAllStringSubmatch(read("../docs/integrations.md"), -1)
	if len(blocks) == 0 {
		t.Error("the page has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(tested.String(), block[1]) {
			t.Errorf("no test has this:%s", block[1])
		}
	}
}
