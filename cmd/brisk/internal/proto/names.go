package proto

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

// words splits a name of Go or JSON. Protobuf's names have only ASCII, so any other letter parts two words.
func words(name string) (list []string) {
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		list = append(list, gosource.Words(run)...)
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
