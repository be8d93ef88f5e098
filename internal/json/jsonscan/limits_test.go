package jsonscan

import (
	"strings"
	"testing"
)

// If it didn't, a run of white space that arrives in small reads would take quadratic time.
func TestCheckerKeepsUpWithWhiteSpace(t *testing.T) {
	for _, start := range []string{"[", "[1", "[1,", `{"a"`, `{"a":`} {
		var text Text
		text.Load([]byte(start+strings.Repeat(" ", 1000)), true)
		text.Begin(0, 0)
		text.Resume(0, false)
		var s LimitChecker
		s.Begin(Rules{UniqueKeys: true}, 0)
		if flaw := s.Run(&text, 0, text.Scanned()); flaw != nil || s.at != text.Len {
			t.Errorf("after %q it stands at %d of %d: %v", start, s.at, text.Len, flaw)
		}
	}
}
