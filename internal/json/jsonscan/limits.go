package jsonscan

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk"
)

// Rules are demands on a value beyond its syntax. MaxBytes is left to whoever has the input.
type Rules struct {
	brisk.Limits
	UniqueKeys, ValidUTF8 bool
}

// Exceeded returns the flaw of input that goes past a limit at the offset at.
func Exceeded(at int, limit string, most int) *Flaw {
	err := &brisk.LimitError{Limit: limit, Max: most}
	return &Flaw{at, "the " + err.Error(), err}
}

// A LimitChecker finds the first place where a value breaks some Rules, in one pass that can stop and go on
// as the text grows. That costs as much as decoding, so it is for a value that a watch has a doubt about.
// Its offsets count from the value's start, so the text may slide in between.
type LimitChecker struct {
	Rules
	at       int
	quote    int  // of the string that at lies in, or -1
	unusual  bool // that string has escapes, or may have bad UTF-8
	wantsKey bool
	opened   bool // the last token was a comma or an opening bracket
	outer    int  // the depth around the value
	elements int
	levels   []level
	keys     []key // of the open objects
}

// A level is an open array or object.
type level struct {
	object bool
	first  int             // the index of its first key
	seen   [4]uint64       // a bit for each key's hash
	many   map[uint64]bool // the hashes, once seen is too full to help
}

type key struct {
	hash uint64
	at   int
}

// Begin starts on a value that lies in depth arrays and objects.
func (s *LimitChecker) Begin(rules Rules, depth int) {
	clear(s.levels)
	*s = LimitChecker{Rules: rules, quote: -1, outer: depth, levels: s.levels[:0], keys: s.keys[:0]}
}

// Excess returns about how many bytes Trim would free, or 0 if most of the room may be needed.
func (s *LimitChecker) Excess() int {
	held := cap(s.levels)*int(unsafe.Sizeof(level{})) + cap(s.keys)*int(unsafe.Sizeof(key{}))
	used := len(s.levels)*int(unsafe.Sizeof(level{})) + len(s.keys)*int(unsafe.Sizeof(key{}))
	if used > held/4 {
		return 0
	}
	return held - used
}

// Trim gives up the room that the value at hand doesn't use.
func (s *LimitChecker) Trim() {
	if s.Excess() > 0 {
		s.levels, s.keys = slices.Clone(s.levels), slices.Clone(s.keys)
	}
}

// Run goes on with the value at start, up to the offset end, to which a scan has found it valid.
func (s *LimitChecker) Run(t *Text, start, end int) *Flaw {
	i := start + s.at
	var flaw *Flaw
	if s.quote >= 0 {
		i, flaw = s.inString(t, start, i)
	}
	for flaw == nil && s.quote < 0 {
		c, j := t.Peek(i)
		if j >= end {
			i = j // so that the next call doesn't pass the same white space again
			break
		}
		// An element starts after a comma, and after a bracket unless that closes at once.
		if s.opened && !IsCloser(c) {
			s.elements++
			if s.MaxElements > 0 && s.elements > s.MaxElements {
				return Exceeded(j, "MaxElements", s.MaxElements)
			}
		}
		s.opened, i = false, j+1
		switch c {
		case '"':
			s.quote, s.unusual = j-start, false
			i, flaw = s.inString(t, start, i)
		// The text is valid, so a comma always lies in an open level.
		case ',':
			s.wantsKey, s.opened = s.levels[len(s.levels)-1].object, true
		case '{', '[':
			if s.MaxDepth > 0 && s.outer+len(s.levels) >= s.MaxDepth {
				return Exceeded(j, "MaxDepth", s.MaxDepth)
			}
			s.levels, s.wantsKey, s.opened = append(s.levels, level{object: c == '{', first: len(s.keys)}), c == '{', true
		case '}', ']':
			last := &s.levels[len(s.levels)-1]
			s.keys, s.levels, s.wantsKey, last.many = s.keys[:last.first], s.levels[:len(s.levels)-1], false, nil
		case ':':
		default:
			for c = t.At(i); c > ' ' && c != ',' && !IsCloser(c) && i < end; c = t.At(i) {
				i++
			}
		}
	}
	s.at = i - start
	return flaw
}

// inString goes on in a string from i, and checks it if it ends.
func (s *LimitChecker) inString(t *Text, start, i int) (int, *Flaw) {
	i = t.Stop(i)
	if t.At(i) != '"' {
		var fault int
		s.unusual = true
		i, fault = t.skipEscapes(i)
		if fault >= 0 {
			return i, nil
		}
	}
	quote, isKey := start+s.quote, s.wantsKey
	s.quote, s.wantsKey = -1, false
	if s.unusual && s.ValidUTF8 {
		if reason := t.unicodeFlaw(quote+1, i); reason != "" {
			return i, &Flaw{At: quote, Reason: reason}
		}
	}
	if isKey && s.UniqueKeys {
		return i + 1, s.addKey(t, start, quote)
	}
	return i + 1, nil
}

// unicodeFlaw checks the contents of a string, from i to end.
func (t *Text) unicodeFlaw(i, end int) string {
	if !utf8.ValidString(t.String(i, end)) {
		return "a string that isn't valid UTF-8"
	}
	for {
		n := strings.IndexByte(t.String(i, end), '\\')
		if n < 0 {
			return ""
		}
		i += n + 2
		if t.At(i-1) != 'u' {
			continue
		}
		r := hex4(t.Base, i)
		i += 4
		if utf16.IsSurrogate(r) {
			r, i = t.pairWith(r, i)
			if r == utf8.RuneError {
				return "a string with half of a surrogate pair"
			}
		}
	}
}

var keySeed = maphash.MakeSeed()

// addKey notes the name whose quote is at i, unless its object has that already.
func (s *LimitChecker) addKey(t *Text, start, i int) *Flaw {
	const few = 64
	name, _ := t.Borrow(i)
	l, hash := &s.levels[len(s.levels)-1], maphash.String(keySeed, name)
	others := s.keys[l.first:]
	if len(others) == few {
		l.many = map[uint64]bool{}
		for _, k := range others {
			l.many[k.hash] = true
		}
	}
	// Most names miss the object's small Bloom filter, and are compared with none.
	word, bit := &l.seen[hash>>6&3], uint64(1)<<(hash&63)
	if *word&bit != 0 && (l.many == nil || l.many[hash]) && slices.ContainsFunc(others, func(k key) bool {
		if k.hash != hash {
			return false
		}
		name = strings.Clone(name)
		other, _ := t.Borrow(start + k.at)
		return other == name
	}) {
		return RepeatedName(i, name)
	}
	*word |= bit
	if l.many != nil {
		l.many[hash] = true
	}
	s.keys = append(s.keys, key{hash, i - start})
	return nil
}

// RepeatedName is the flaw of the name at i, which its object already has.
func RepeatedName(i int, name string) *Flaw {
	return &Flaw{At: i, Reason: fmt.Sprintf("the name %.100q appears twice", name)}
}
