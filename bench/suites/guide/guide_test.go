package guide

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/internal/pattern"
)

func TestEveryFixKeepsTheOutcome(t *testing.T) {
	if err := Suite().Check(); err != nil {
		t.Error(err)
	}
}

func TestEveryPatternHasASectionAndARow(t *testing.T) {
	page := string(must(os.ReadFile("../../../docs/guide.md")))
	timed := each(comparisons(), func(c comparison) pattern.Pattern { return c.pattern })
	for _, p := range pattern.All {
		if !strings.Contains(page, "\n### "+p.Name+"\n") {
			t.Errorf("the guide has no section %s", p.Name)
		}
		if !slices.Contains(timed, p) && p != pattern.FirstUse {
			t.Errorf("%s has no row", p.Name)
		}
	}
}
