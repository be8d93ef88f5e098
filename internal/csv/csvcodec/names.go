package csvcodec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// names finds a struct's column by what a header calls it: as it is, in another letter case
// and spacing, or without its punctuation and accents either.
type names [3]nameIndex

// A nameIndex finds columns by one spelling of their names.
type nameIndex struct {
	spell   func(string) string
	columns map[string][]*column
}

func namesOf(columns []column) names {
	n := names{{spell: func(name string) string { return name }}, {spell: withoutSpacing}, {spell: lettersOnly}}
	for k := range n {
		index := &n[k]
		index.columns = map[string][]*column{}
		for i := range columns {
			c := &columns[i]
			index.add(c.Name, c)
			for _, alias := range c.aliases {
				if k > 0 { // so a field's own name comes first
					index.add(alias, c)
				}
			}
		}
	}
	return n
}

func (n nameIndex) add(name string, c *column) {
	if key := n.spell(name); key != "" && !slices.Contains(n.columns[key], c) {
		n.columns[key] = append(n.columns[key], c)
	}
}

func (n nameIndex) find(name string) []*column {
	if found := n.columns[n.spell(name)]; found != nil || csvfile.Unguard(name) == name {
		return found
	}
	return n.columns[n.spell(csvfile.Unguard(name))]
}

// find returns the columns that name may stand for.
func (n *names) find(name string) []*column {
	for _, index := range n {
		if found := index.find(name); found != nil {
			return found
		}
	}
	return nil
}

func (n *names) knows(name string) bool { return n.find(name) != nil }

// folded returns name in one letter case, without the characters that drop selects.
func folded(name string, drop func(rune) bool) string {
	var kept, out [64]byte
	text := kept[:0]
	for _, r := range decomposed(name) {
		if !drop(r) {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(schema.AppendFolded(out[:0], string(text)))
}

// decomposed returns name with each accent as a character of its own.
func decomposed(name string) string {
	if utf8.RuneCountInString(name) == len(name) {
		return name
	}
	return norm.NFD.String(name)
}

// withoutSpacing makes "First Name" meet first_name.
func withoutSpacing(name string) string {
	return folded(name, func(r rune) bool {
		return r == '_' || r == '-' || unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
	})
}

// lettersOnly makes "Tél. no." meet tel_no.
func lettersOnly(name string) string {
	return folded(name, func(r rune) bool { return isAccent(r) || !isInWord(r) })
}

// isAccent leaves out the marks of other scripts, which are often their vowels.
func isAccent(r rune) bool { return r >= '\u0300' && r <= '\u036f' }

func isInWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// wordsOf splits a name at its punctuation and where a capital follows a small letter.
// Longer text is no name that a field's could be near.
func wordsOf(name string) (words []string) {
	const longest = 200
	if len(name) > longest {
		return nil
	}
	start, previous := 0, ' '
	for i, r := range name + " " {
		if !isInWord(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			if word := lettersOnly(name[start:i]); word != "" {
				words = append(words, word)
			}
			start = i
		}
		previous = r
	}
	return words
}

// nearlySame reports whether one name is the other with words before or after it, or with a slip of the pen.
func nearlySame(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	x, y := strings.Join(a, ""), strings.Join(b, "")
	return x != y && (hasAtAnEnd(a, y) || hasAtAnEnd(b, x) || differByASlip([]rune(x), []rune(y)))
}

func hasAtAnEnd(words []string, part string) bool {
	for i := 1; i < len(words); i++ {
		if strings.Join(words[:i], "") == part || strings.Join(words[i:], "") == part {
			return true
		}
	}
	return false
}

// differByASlip reports whether a letter is missing, wrong or swapped with the next. Among short
// words, such as date and rate, and among digits, that is no slip.
func differByASlip(a, b []rune) bool {
	if max(len(a), len(b)) < 5 {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return (len(a) <= 1 && len(b) <= 1 || swapped) && !slices.ContainsFunc(slices.Concat(a, b), unicode.IsDigit)
}
