package recipes

import (
	"os"
	"strings"
	"testing"
)

func TestPageHasTheTestedCode(t *testing.T) {
	page, err := os.ReadFile("../../docs/recipes.md")
	check(t, err)
	for _, name := range []string{"redis.go", "pgx.go", "kafka.go", "resty.go"} {
		source, err := os.ReadFile(name)
		check(t, err)
		if _, code, _ := strings.Cut(string(source), "\n)\n"); !strings.Contains(string(page), "```go"+code+"```") {
			t.Errorf("docs/recipes.md differs from %s", name)
		}
	}
}
