package schema

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Tag is what a struct tag says about a field.
type Tag struct {
	Name      string
	Named     bool // the tag gives the name
	OmitEmpty bool
	OmitZero  bool
	String    bool

	// Only the V2 dialect has these.
	Embed      bool
	CaseIgnore bool
	CaseStrict bool
	Format     bool
}

func (t *Tag) set(option string) {
	switch option {
	case "omitempty":
		t.OmitEmpty = true
	case "omitzero":
		t.OmitZero = true
	case "string":
		t.String = true
	}
}

func parseClassicTag(text string) (t Tag) {
	name, options, _ := strings.Cut(text, ",")
	if name != "" && !strings.ContainsFunc(name, reservedInClassicName) {
		t.Name, t.Named = name, true
	}
	for option := range strings.SplitSeq(options, ",") {
		t.set(option)
	}
	return t
}

// quoting holds the characters that no name may have.
const quoting = "\\'\"`"

func reservedInClassicName(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f || strings.ContainsRune(quoting, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// parseV2Tag reads a tag as Go 1.27 does: word by word, passing over whatever is malformed.
func parseV2Tag(text string) (t Tag) {
	name, _, _ := strings.Cut(text, ",")
	if strings.ContainsAny(name, quoting) {
		name, text, t.Named = cutWord(text)
	} else {
		text, t.Named = text[len(name):], name != ""
	}
	if t.Named {
		t.Name = string([]rune(name)) // mends invalid UTF-8
	}
	for text != "" {
		var option string
		option, text, _ = cutWord(strings.TrimPrefix(text, ","))
		argument, hasArgument := strings.CutPrefix(text, ":")
		switch {
		case option == "embed":
			t.Embed = true
		case option == "case" && hasArgument:
			text = argument
			if word, rest, ok := cutWord(text); ok {
				t.CaseIgnore = t.CaseIgnore || word == "ignore"
				t.CaseStrict = t.CaseStrict || word == "strict"
				text = rest
			}
		case option == "format" && hasArgument:
			_, _, ok := cutWord(argument)
			t.Format = t.Format || ok || strings.HasPrefix(argument, "'")
			text = argument
		default:
			t.set(option)
		}
	}
	return t
}

// cutWord splits off the identifier that s starts with. If there is none, it passes
// over the text up to the next comma.
func cutWord(s string) (word, rest string, ok bool) {
	if r, _ := utf8.DecodeRuneInString(s); r != '_' && !unicode.IsLetter(r) {
		junk, _, _ := strings.Cut(s, ",")
		return "", s[len(junk):], false
	}
	rest = strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) })
	return s[:len(s)-len(rest)], rest, true
}
