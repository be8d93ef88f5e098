package jsonscan

import (
	"bytes"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/mem"
	"github.com/brisk-go/brisk/internal/simd"
)

// An Outcome is how a look-up has ended.
type Outcome uint8

// The outcomes.
const (
	Found Outcome = iota
	Missing
	Malformed
)

// Lookup returns the value at path, which it validates. It reads data in place, with no index
// and only as far as it must. Of the values that it passes, it only matches quotes and brackets.
func Lookup(data []byte, path Path) ([]byte, Outcome) {
	i := solidAt(data, 0)
	for outcome := Found; path != ""; {
		var name string
		switch name, path = path.Cut(); byteAt(data, i) {
		case '{':
			i, outcome = seekMember(data, i, name)
		case '[':
			i, outcome = seekElement(data, i, IndexOf(name))
		default:
			if outcome = Malformed; Valid(data[i:passValue(data, i)]) {
				outcome = Missing
			}
		}
		if outcome != Found {
			return nil, outcome
		}
	}
	end := passValue(data, i)
	// A number that touches the end of an array or object that isn't closed may have been cut short.
	if value := data[i:end:end]; isPlainInteger(value) && end < len(data) || Valid(value) && (end < len(data) || isWhole(data, i)) {
		return value, Found
	}
	return nil, Malformed
}

// isWhole reports whether the valid value at i, which ends data, can't have been cut short.
func isWhole(data []byte, i int) bool {
	return data[i] == '"' || data[i] > '9' || i == solidAt(data, 0)
}

func isPlainInteger(text []byte) bool {
	for _, c := range text {
		if c-'0' > 9 {
			return false
		}
	}
	return len(text) == 1 || len(text) > 1 && text[0] != '0'
}

func byteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// solidAt passes white space.
func solidAt(data []byte, i int) int {
	if uint(i) < uint(len(data)) && data[i] > ' ' {
		return i
	}
	return passSpace(data, i)
}

func passSpace(data []byte, i int) int {
	for i < len(data) && (data[i] == ' ' || data[i] == '\n' || data[i] == '\r' || data[i] == '\t') {
		for i++; i+8 <= len(data); i += 8 { // indentation
			if others := mem.Load64(mem.BytesData(data), i) ^ ' '*mem.Ones; others != 0 {
				i += bits.TrailingZeros64(others) >> 3
				break
			}
		}
	}
	return i
}

// seekMember returns the value of the first member called name, in the object at i.
func seekMember(data []byte, i int, name string) (int, Outcome) {
	if i = solidAt(data, i+1); byteAt(data, i) == '}' {
		return i, Missing
	}
	mended := strings.ContainsRune(name, utf8.RuneError) // as a name with bad UTF-8 is when it is decoded
	for byteAt(data, i) == '"' {
		end, plain := passString(data, i)
		colon := solidAt(data, end)
		if byteAt(data, colon) != ':' {
			break
		}
		matches := string(data[i+1:end-1]) == name
		if !plain || mended {
			key, ok := Unquote(mem.AsString(data[i:end]))
			if matches = key == name; !ok {
				break
			}
		}
		if i = solidAt(data, colon+1); matches {
			return i, Found
		}
		var outcome Outcome
		if i, outcome = passElement(data, i, '}'); outcome != Found {
			return i, outcome
		}
	}
	return i, Malformed
}

// seekElement returns the element number n of the array at i.
func seekElement(data []byte, i, n int) (int, Outcome) {
	if i = solidAt(data, i+1); n < 0 || byteAt(data, i) == ']' {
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
	switch next := solidAt(data, end); {
	case end == i:
	case byteAt(data, next) == ',':
		return solidAt(data, next+1), Found
	case byteAt(data, next) == closer:
		return next, Missing
	}
	return i, Malformed
}

// passValue returns where the value at i would end if it were valid, which may be len(data).
func passValue(data []byte, i int) int {
	switch c := byteAt(data, i); {
	case c == '"':
		i, _ = passString(data, i)
	case c|0x20 == '{':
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

// passString also reports whether the string is known to have no escape.
func passString(data []byte, quote int) (end int, plain bool) {
	const ones, short = mem.Ones, 32
	i := quote + 1
	for ; i+8 <= len(data) && i-quote < short; i += 8 {
		w := mem.Load64(mem.BytesData(data), i)
		if found := ((w ^ '"'*ones - ones) | (w ^ '\\'*ones - ones)) &^ w & mem.Highs; found != 0 {
			if i += bits.TrailingZeros64(found) >> 3; data[i] == '"' {
				return i + 1, true
			}
			break
		}
	}
	for from := i; ; i++ {
		n := bytes.IndexByte(data[i:], '"')
		if n < 0 {
			return len(data), false
		}
		i += n
		if slashes := i - len(bytes.TrimRight(data[:i], `\`)); slashes%2 == 0 {
			return i + 1, bytes.IndexByte(data[from:i], '\\') < 0
		}
	}
}
