// Package csvcell knows how people and spreadsheets spell a value in a cell.
//
// It looks at one cell at a time, and gives every reading that the cell allows: 1.234 has two,
// and so has 04/03/2024. The package csvfile chooses among them, by the rest of the file.
package csvcell

import (
	"slices"
	"strings"
)

// nullWords are what databases, statistics programs and spreadsheets write for no value.
var nullWords = []string{"NA", "N/A", "#N/A", "NULL", "None", "nil", `\N`}

// IsNullWord reports whether s is a common word for no value. It is one only where text can't be meant.
func IsNullWord(s string) bool {
	return slices.ContainsFunc(nullWords, func(word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) })
}

func isDigit(c byte) bool { return c-'0' < 10 }

func leadingDigits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

// AllDigits reports whether s has digits, and nothing else.
func AllDigits(s string) bool { return s != "" && leadingDigits(s) == len(s) }

// cutAny takes the first of prefixes that it finds off s.
func cutAny(s string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(s, prefix); found {
			break
		}
	}
	return rest, found
}
