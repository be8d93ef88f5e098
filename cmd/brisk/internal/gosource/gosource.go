// Package gosource spells the names, literals and imports of the Go that the commands write.
package gosource

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Words cuts a name of Go or JSON at everything but letters and digits, and where the case says so.
func Words(name string) (words []string) {
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(part), 0
		lowerAt := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
		for i := 1; i < len(runes); i++ {
			endsInitials := lowerAt(i+1) && (runes[i+1] != 's' || lowerAt(i+2)) // HTTPServer, but not URLs
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsInitials) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// Unused returns name, with a number after it if it is taken.
func Unused(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + strconv.Itoa(n)
	}
	return free
}

// Literal returns text as a Go string, between back quotes if it can be.
func Literal(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// Imports declares packages, given their names by their paths. The standard ones form the first
// group, and gofmt drops a group that is empty.
func Imports(names map[string]string) string {
	var standard, others string
	for _, imported := range slices.Sorted(maps.Keys(names)) {
		line := strconv.Quote(imported) + "\n"
		if names[imported] != path.Base(imported) {
			line = names[imported] + " " + line
		}
		if IsStandard(imported) {
			standard += line
		} else {
			others += line
		}
	}
	return "import (\n" + standard + "\n" + others + ")"
}

// IsStandard reports whether an import path looks like the standard library's.
func IsStandard(imported string) bool {
	host, _, _ := strings.Cut(imported, "/")
	return !strings.Contains(host, ".")
}

// CanImport reports whether the rule on internal packages lets one package import another.
func CanImport(importer, imported string) bool {
	at := strings.LastIndex("/"+imported+"/", "/internal/")
	return at < 0 || at > 0 && strings.HasPrefix(importer+"/", imported[:at])
}
