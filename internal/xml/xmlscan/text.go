package xmlscan

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A context is a place where characters may stand.
type context struct {
	stops  [3]uint64 // bytes that mean something here, each spread over a word
	kind   Kind      // of the tokens that it gives
	name   string
	closer string
	// banned may not appear, other than as the start of closer.
	banned, whyBanned string
}

func stopsAt(a, b, c uint64) [3]uint64 { return [3]uint64{a * mem.Ones, b * mem.Ones, c * mem.Ones} }

var (
	inText         = context{stops: stopsAt('<', '&', ']'), kind: Text, banned: "]]>", whyBanned: "]]> must be written as ]]&gt; in text"}
	inCDATA        = context{stops: stopsAt(']', ']', ']'), kind: Text, name: "a CDATA section", closer: "]]>"}
	inComment      = context{stops: stopsAt('-', '-', '-'), kind: Comment, name: "a comment", closer: "-->", banned: "--", whyBanned: "a comment can't have -- in it"}
	inInstruction  = context{stops: stopsAt('?', '?', '?'), name: "a processing instruction", closer: "?>"}
	inDoubleQuotes = context{stops: stopsAt('<', '&', '"')}
	inSingleQuotes = context{stops: stopsAt('<', '&', '\'')}
)

// skipPlain returns the end of the characters from i on that stand for themselves in c.
// The padding ends them at the latest, and is wide enough for the word that is read there.
func (s *Scanner) skipPlain(i int, c *context) int {
	text, a, b, d := mem.BytesData(s.in.Buf), c.stops[0], c.stops[1], c.stops[2]
	for {
		// A borrow can flag a byte wrongly only after one that is flagged rightly.
		w := mem.Load64(text, i)
		found := (w | (w - ' '*mem.Ones) | (w ^ a - mem.Ones) | (w ^ b - mem.Ones) | (w ^ d - mem.Ones)) & mem.Highs
		if found == 0 {
			i += 8
			continue
		}
		i += bits.TrailingZeros64(found) >> 3
		switch first := mem.Load8(text, i); {
		case first == '\n' || first == '\t':
			i++
		case first < utf8.RuneSelf:
			return i
		default:
			if i = s.skipWide(i); mem.Load8(text, i) >= utf8.RuneSelf {
				return i
			}
		}
	}
}

// skipWide returns the end of the valid characters beyond ASCII from i on.
func (s *Scanner) skipWide(i int) int {
	for text := mem.BytesData(s.in.Buf); ; {
		w := mem.Load32(text, i)
		switch lead := byte(w); {
		case lead < utf8.RuneSelf:
			return i
		case w&0xc0e0 == 0x80c0 && lead >= 0xc2:
			i += 2
		case w&0xc0c0f0 == 0x8080e0 && lead != 0xe0 && lead != 0xed && lead != 0xef:
			i += 3
		default:
			r, n := utf8.DecodeRune(s.in.Buf[i:])
			if n == 1 || !isCharacter(r) {
				return i
			}
			i += n
		}
	}
}

func isCharacter(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r'
	}
	return utf8.ValidRune(r) && r != 0xfffe && r != 0xffff
}

// piece reads as much of a text or a section as the window has into Piece.
// It reports false if it had to read more, or has failed.
func (s *Scanner) piece(c *context) bool {
	start := s.pos
	i := s.skipPlain(start, c)
	if s.in.Buf[i] == '<' {
		s.Piece, s.pos = s.in.Buf[start:i], i
		return true
	}
	s.scratch = s.scratch[:0]
	for ; ; i = s.skipPlain(i, c) {
		rest := mem.AsString(s.in.Buf[i:s.in.End])
		if c.closer != "" && strings.HasPrefix(rest, c.closer) {
			s.Piece, s.pos, s.section = s.joined(start, i), i+len(c.closer), nil
			return true
		}
		if s.in.Buf[i] == '<' || undecided(rest, c) {
			break
		}
		if c.banned != "" && strings.HasPrefix(rest, c.banned) {
			s.fail(i, c.whyBanned)
			return false
		}
		if first := rest[0]; first == ']' || first == '-' || first == '?' || first == '\r' && c == &inComment {
			i++
			continue
		}
		s.scratch = append(s.scratch, s.in.Buf[start:i]...)
		n, f := s.decodeSpecial(i)
		if f != nil {
			s.fail(f.at, f.reason)
			return false
		}
		i += n
		start = i
	}
	if i == s.pos {
		s.needMore(s.in.End - s.pos + 1)
		return false
	}
	s.Piece, s.pos = s.joined(start, i), i
	return true
}

// joined returns what has been decoded, and then the plain text between two offsets.
func (s *Scanner) joined(start, end int) []byte {
	if len(s.scratch) == 0 {
		return s.in.Buf[start:end]
	}
	s.scratch = append(s.scratch, s.in.Buf[start:end]...)
	return s.scratch
}

// undecided reports whether the meaning of what rest starts with depends on bytes not yet read.
func undecided(rest string, c *context) bool {
	switch {
	case len(rest) > maxReference:
		return false
	case rest == "\r" || !utf8.FullRuneInString(rest):
		return true
	case rest[0] == '&':
		return !strings.ContainsAny(rest, ";< \t\r\n")
	}
	return strings.HasPrefix(c.closer, rest) || len(rest) < len(c.banned) && strings.HasPrefix(c.banned, rest)
}

// decodeSpecial appends the meaning of the line end or the reference at i to scratch, and returns its
// length. Anything else that stops skipPlain and gets here is a flaw.
func (s *Scanner) decodeSpecial(i int) (int, *flaw) {
	switch s.in.Buf[i] {
	case '&':
		return s.reference(i)
	case '\r':
		if s.scratch = append(s.scratch, '\n'); s.in.Buf[i+1] == '\n' {
			return 2, nil
		}
		return 1, nil
	case '<':
		return 0, &flaw{i, "< must be written as &lt; in an attribute's value, or a quote is missing"}
	}
	r, n := utf8.DecodeRune(s.in.Buf[i:])
	if r == utf8.RuneError && n == 1 {
		return 0, flawf(i, "the byte 0x%02X is not valid in the document's encoding, which is UTF-8 unless it declares another", s.in.Buf[i])
	}
	return 0, flawf(i, "the character %U is not allowed in XML", r)
}

func (s *Scanner) skipSpace(i int) int {
	for buf := s.in.Buf; ; i++ {
		if c := buf[i]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return i
		}
	}
}
