package jsonscan

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// An Outcome is how a look-up has ended.
type Outcome uint8

// The outcomes.
const (
	Found Outcome = iota
	Missing
	Malformed
)

// A Match says which member a look-up takes, of those with one name.
type Match bool

// The matches.
const (
	LastMatch  Match = false
	FirstMatch Match = true
)

// Lookup returns the value at path, which it validates. It reads data in place, with no index
// and only as far as it must. Of the values that it passes, it only matches quotes and brackets.
func Lookup(data []byte, path Path, match Match) ([]byte, Outcome) {
	i := skipSpace(data, 0)
	for path != "" {
		var name string
		var outcome Outcome
		name, path = path.Cut()
		switch byteAt(data, i) {
		case '{':
			i, outcome = seekMember(data, i, name, match)
		case '[':
			i, outcome = seekElement(data, i, IndexOf(name))
		default:
			outcome = Malformed
			if Valid(data[i:passValue(data, i)]) {
				outcome = Missing
			}
		}
		if outcome != Found {
			return nil, outcome
		}
	}
	end := passValue(data, i)
	// A number that touches the end of an array or object that isn't closed may have been cut short.
	if value := data[i:end:end]; (isSimple(value) || Valid(value)) && (end < len(data) || isWhole(data, i)) {
		return value, Found
	}
	return nil, Malformed
}

// isWhole reports whether the valid value at i, which ends data, can't have been cut short.
func isWhole(data []byte, i int) bool {
	return data[i] == '"' || data[i] > '9' || i == skipSpace(data, 0)
}

// isSimple reports whether text is an integer with no sign, or a string with no escape.
// Those are most results, and aren't worth an index.
func isSimple(text []byte) bool {
	const ones = mem.Ones
	if n := len(text); n >= 2 && text[0] == '"' && text[n-1] == '"' {
		return !anyByte(mem.AsString(text[1:n-1]), func(w uint64) uint64 { return (w - ' '*ones | (w ^ '\\'*ones - ones)) &^ w })
	}
	return (len(text) == 1 || len(text) > 1 && text[0] != '0') &&
		!anyByte(mem.AsString(text), func(w uint64) uint64 { return w ^ '0'*ones + 0x76*ones | w })
}

// isPlain reports whether s is ASCII with no backslash.
func isPlain(s string) bool {
	return !anyByte(s, func(w uint64) uint64 { return w | (w ^ '\\'*mem.Ones - mem.Ones) })
}

// anyByte reports whether mark sets the high bit of a byte in a word of s. It must not mark the digit 1.
func anyByte(s string, mark func(w uint64) uint64) bool {
	var seen uint64
	for i := 0; i < len(s); i += 8 {
		if len(s) < 8 {
			return mark(simd.LoadShort(s)|'1'*mem.Ones<<(8*len(s)))&mem.Highs != 0
		}
		seen |= mark(mem.Load64(mem.StringData(s), min(i, len(s)-8)))
	}
	return seen&mem.Highs != 0
}

// byteAt returns 0 past the end, as an indexed Text does.
func byteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// skipSpace passes white space.
func skipSpace(data []byte, i int) int {
	if uint(i) < uint(len(data)) && data[i] <= ' ' {
		return passSpace(data, i)
	}
	return i
}

// passSpace is the slow part of skipSpace.
func passSpace(data []byte, i int) int {
	const spaces = ' ' * mem.Ones
	for uint(i) < uint(len(data)) && data[i] <= ' ' && 1<<data[i]&uint64(1<<' '|1<<'\n'|1<<'\r'|1<<'\t') != 0 {
		// Indentation is passed by branches, which are predicted, where a count would be waited for.
		for i++; i+4 <= len(data) && mem.Load32(mem.BytesData(data), i) == spaces>>32; {
			i += 4
		}
	}
	return i
}

// seekMember returns the value of the member called name, in the object at i.
func seekMember(data []byte, i int, name string, match Match) (int, Outcome) {
	i = skipSpace(data, i+1)
	if byteAt(data, i) == '}' {
		return i, Missing
	}
	found := -1
	// Bad UTF-8 is mended when it is decoded, and an escape is always longer than its character.
	odd := !isPlain(name) && (strings.ContainsRune(name, utf8.RuneError) || strings.Contains(name, `\`))
	var padded [32]byte
	copy(padded[:], name)
	for ; ; simd.Yield() {
		s := atKey
		if simd.AVX2() && !odd {
			i, s = seekVector(data, i, &padded, len(name))
		}
		if s == atKey {
			i, s = passName(data, skipSpace(data, i), name, odd)
		}
		i = skipSpace(data, i)
		switch {
		case s == atKey:
			return i, Malformed
		case s == atColon && match == FirstMatch:
			return i, Found
		case s == atColon:
			found = i
		}
		var outcome Outcome
		i, outcome = passElement(data, i, '}')
		if outcome == Missing && found >= 0 {
			return found, Found
		}
		if outcome != Found {
			return i, outcome
		}
	}
}

// passName passes a name and its colon. Its states are those of seekVector, where atKey means failure.
func passName(data []byte, i int, name string, odd bool) (int, state) {
	if byteAt(data, i) != '"' {
		return i, atKey
	}
	end := passString(data, i)
	colon := skipSpace(data, end)
	if byteAt(data, colon) != ':' {
		return i, atKey
	}
	key := mem.AsString(data[i+1 : end-1])
	if odd || len(key) > len(name) && strings.Contains(key, `\`) {
		var ok bool
		key, ok = Unquote(mem.AsString(data[i:end]))
		if !ok {
			return i, atKey
		}
	}
	if key == name {
		return colon + 1, atColon
	}
	return colon + 1, atValue
}

// seekElement returns the element number n of the array at i.
func seekElement(data []byte, i, n int) (int, Outcome) {
	i = skipSpace(data, i+1)
	if n < 0 || byteAt(data, i) == ']' {
		return i, Missing
	}
	outcome := Found
	for ; n > 0 && outcome == Found; n-- {
		i, outcome = passElement(data, i, ']')
	}
	return i, outcome
}

// passElement goes from the value at i to what follows its comma.
func passElement(data []byte, i int, closer byte) (int, Outcome) {
	end := passValue(data, i)
	switch next := skipSpace(data, end); {
	case end == i:
	case byteAt(data, next) == ',':
		return skipSpace(data, next+1), Found
	case byteAt(data, next) == closer:
		return next, Missing
	}
	return i, Malformed
}

// passValue returns where the value at i would end if it were valid, which may be len(data).
func passValue(data []byte, i int) int {
	switch c := byteAt(data, i); {
	case c == '"':
		i = passString(data, i)
	case IsOpener(c):
		i += simd.PassBrackets(data[i:])
	default:
		for i < len(data) && !endsScalar[data[i]] {
			i++
		}
	}
	return i
}

var endsScalar = func() (t [256]bool) {
	for _, c := range []byte(" \t\r\n,:\"[]{}") {
		t[c] = true
	}
	return t
}()

// passString returns the offset after the string that starts at quote, or len(data).
// A quote ends it unless an odd number of backslashes comes before.
func passString(data []byte, quote int) (end int) {
	for i := quote + 1; ; i++ {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return len(data)
		}
		i += n
		if data[i-1] != '\\' || (i-len(bytes.TrimRight(data[:i], `\`)))%2 == 0 {
			return i + 1
		}
	}
}
