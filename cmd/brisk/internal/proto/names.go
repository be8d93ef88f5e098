package proto

import (
	"strconv"
	"strings"
	"unicode"
)

// words splits a name of Go or JSON into its runs of ASCII letters and digits, and those where the case says so.
func words(name string) (list []string) {
	isUpper := func(c byte) bool { return c >= 'A' && c <= 'Z' }
	isLower := func(c byte) bool { return c >= 'a' && c <= 'z' }
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start := 0
		for i := 1; i < len(run); i++ {
			plural := i+1 < len(run) && run[i+1] == 's' && (i+2 == len(run) || !isLower(run[i+2])) // as in UserIDs
			if isUpper(run[i]) && (!isUpper(run[i-1]) || i+1 < len(run) && isLower(run[i+1]) && !plural) {
				list, start = append(list, run[start:i]), i
			}
		}
		list = append(list, run[start:])
	}
	return list
}

// identifier returns name if it starts with a letter, and otherwise puts prefix before it.
func identifier(name, prefix string) string {
	if name == "" || !unicode.IsLetter(rune(name[0])) {
		return prefix + name
	}
	return name
}

func snakeCase(name string) string { return strings.ToLower(strings.Join(words(name), "_")) }

func camelCase(name string) (camel string) {
	for _, word := range words(name) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return camel
}

// A scope holds the names that are taken. As for protoc, neither case nor underscores set two apart.
type scope map[string]bool

func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// claim takes the first of the names that is free, or else the last with a number after it.
func (s scope) claim(names ...string) string {
	for n := 2; ; n++ {
		for _, name := range names {
			if !s[folded(name)] {
				s[folded(name)] = true
				return name
			}
		}
		if name := names[len(names)-1] + strconv.Itoa(n); !s[folded(name)] {
			return s.claim(name)
		}
	}
}
