package xmlscan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/streamio"
)

// A Name is the name of an element or an attribute, as it is written.
type Name struct {
	Full  []byte
	local int // where the part after the prefix starts
}

// Local returns the name without its prefix.
func (n *Name) Local() []byte { return n.Full[n.local:] }

// Prefix returns the part before the colon, if there is one.
func (n *Name) Prefix() []byte { return n.Full[:max(n.local-1, 0)] }

// HasPrefix reports whether it has one.
func (n *Name) HasPrefix() bool { return n.local > 0 }

// What a byte may be in a name.
const (
	letter   = 1 << iota
	follower // may not come first
	unusual  // a colon, or part of a character beyond ASCII
)

var classes = func() (all [256]uint8) {
	for c := range all {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_':
			all[c] = letter
		case '0' <= c && c <= '9' || c == '-' || c == '.':
			all[c] = follower
		case c == ':' || c >= utf8.RuneSelf:
			all[c] = unusual
		}
	}
	return all
}()

// wideLetters are the characters beyond ASCII that the fifth edition of XML 1.0 lets a name start with.
var wideLetters = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0xc0, Hi: 0xd6, Stride: 1}, {Lo: 0xd8, Hi: 0xf6, Stride: 1}, {Lo: 0xf8, Hi: 0x2ff, Stride: 1},
		{Lo: 0x370, Hi: 0x37d, Stride: 1}, {Lo: 0x37f, Hi: 0x1fff, Stride: 1}, {Lo: 0x200c, Hi: 0x200d, Stride: 1},
		{Lo: 0x2070, Hi: 0x218f, Stride: 1}, {Lo: 0x2c00, Hi: 0x2fef, Stride: 1}, {Lo: 0x3001, Hi: 0xd7ff, Stride: 1},
		{Lo: 0xf900, Hi: 0xfdcf, Stride: 1}, {Lo: 0xfdf0, Hi: 0xfffd, Stride: 1},
	},
	R32:         []unicode.Range32{{Lo: 0x10000, Hi: 0xeffff, Stride: 1}},
	LatinOffset: 2,
}

func isWideFollower(r rune) bool {
	return r == 0xb7 || 0x300 <= r && r <= 0x36f || r == 0x203f || r == 0x2040
}

// scanName reads the name at i into n, and returns its end. That is i if there is no valid name.
func (s *Scanner) scanName(i int, n *Name) int {
	buf, end, seen := s.in.Buf, i, uint8(0)
	for ; classes[buf[end]] != 0; end++ {
		seen |= classes[buf[end]]
	}
	n.Full, n.local = buf[i:end], 0
	if classes[buf[i]] == follower || seen&unusual != 0 && !n.split() {
		return i
	}
	return end
}

// split finds the prefix, and reports whether the name is valid.
func (n *Name) split() bool {
	colons := 0
	for i := 0; i < len(n.Full); i++ {
		if c := n.Full[i]; c == ':' {
			if colons++; i > 0 && i < len(n.Full)-1 {
				n.local = i + 1
			}
		} else if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRune(n.Full[i:])
			if size == 1 || !unicode.Is(wideLetters, r) && (i == 0 || !isWideFollower(r)) {
				return false
			}
			i += size - 1
		}
	}
	return colons <= 1
}

// IsLocalName reports whether text is a valid name with no colon.
func IsLocalName(text string) bool {
	s, n := Scanner{window: window{in: streamio.Window{Buf: append([]byte(text), 0)}}}, Name{}
	return text != "" && s.scanName(0, &n) == len(text) && !strings.Contains(text, ":")
}
