package jsondec

import (
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file is Decoder.Token and More. They only ever succeed by themselves: for input that is out
// of place, replay.go has a standard Decoder make the error.
//
// Functions that say Classic follow Go 1.26, and those that say V2 follow Go 1.27.

// A position is where a stream stands in the arrays and objects that Token has opened.
// Go 1.26 consumes a comma or colon as soon as it sees one. Go 1.27 does so only with the
// token after it, and so never rests at the three positions that follow one.
type position uint8

const (
	topLevel position = iota
	arrayStart
	afterElement
	objectStart
	afterKey
	afterMember
	afterArrayComma
	afterColon
	afterObjectComma
)

// tokens is the state behind Token and More.
type tokens struct {
	position position
	outer    []position // where to go on after each open array or object

	scanned  int64 // Go 1.26: what the offset of a syntax error counts from
	peeked   bool  // Go 1.27: More has been called since the last token
	cutShort bool  // Go 1.27: Token has met the end inside an array or object
}

// separator returns the comma or colon that must come next, unless a bracket closes, and the position after it.
func (t *tokens) separator() (byte, position) {
	switch t.position {
	case afterElement:
		return ',', afterArrayComma
	case afterKey:
		return ':', afterColon
	case afterMember:
		return ',', afterObjectComma
	}
	return 0, t.position
}

// wantsKey reports whether the next token, unless it closes, is the name of a member.
func (t *tokens) wantsKey() bool {
	return t.position == objectStart || t.position == afterMember || t.position == afterObjectComma
}

// closes reports whether the bracket c may come next.
func (t *tokens) closes(c byte) bool {
	if c == ']' {
		return t.position == arrayStart || t.position == afterElement
	}
	return t.position == objectStart || t.position == afterMember
}

// valueEnded moves the position past a value or a name.
func (t *tokens) valueEnded() {
	t.peeked, t.cutShort = false, false
	switch {
	case t.position == topLevel:
	case t.wantsKey():
		t.position = afterKey
	case t.position == afterKey || t.position == afterColon:
		t.position = afterMember
	default:
		t.position = afterElement
	}
}

// bracket consumes the bracket c, which is the unread byte number ahead.
func (s *Stream) bracket(c byte, ahead int) (any, error) {
	if limit := s.Limits.MaxDepth; isContainer(c) && limit > 0 && len(s.outer) >= limit {
		return nil, s.countFromStreamStart(newError(jsonscan.Exceeded(s.pos+ahead, "MaxDepth", limit), s.d.Bytes(0, s.d.Len), ""))
	}
	s.pos += ahead + 1
	// The position after the whole array or object is saved, for when it closes.
	if isContainer(c) {
		s.valueEnded()
		s.outer, s.position = append(s.outer, s.position), arrayStart
		if c == '{' {
			s.position = objectStart
		}
	} else {
		last := len(s.outer) - 1
		s.outer, s.position, s.peeked, s.cutShort = s.outer[:last], s.outer[last], false, false
	}
	return compat.Delim(c), nil
}

func isCloser(c byte) bool { return jsonscan.IsCloser(c) }

// startsToken reports whether a value or a bracket can start with c.
func startsToken(c byte) bool {
	return isContainer(c) || c == '"' || isNumber(c) || isCloser(c) || c == 'n' || c == 't' || c == 'f'
}

// peek consumes white space and returns the byte after it, as Go 1.26 does.
func (s *Stream) peek() (byte, error) {
	c, ahead, err := s.nextNonSpace(0)
	s.readErr = nil
	if err == nil {
		s.pos += ahead
	}
	return c, err
}

// nextToken finds the next token and checks the separator before it, as Go 1.27 does.
// It returns the token's first byte and its number among the unread ones.
func (s *Stream) nextToken(in call) (byte, int, error) {
	c, ahead, err := s.nextNonSpace(0)
	if err != nil && s.position == topLevel {
		return 0, 0, err
	}
	var found byte
	if c == ',' || c == ':' {
		found = c
		c, ahead, err = s.nextNonSpace(ahead + 1)
	}
	wanted, _ := s.separator()
	// No comma comes before a closing bracket.
	if wanted == ',' && isCloser(c) {
		wanted = 0
	}
	if err != nil || found != wanted || !startsToken(c) {
		return 0, 0, s.replay(in)
	}
	return c, ahead, nil
}

// seekValue finds the value for Decode, and returns the number of its first byte among the unread ones.
func (s *Stream) seekValue() (ahead int, err error) {
	if compat.V2 {
		_, ahead, s.err = s.nextToken(decodeCall)
		return ahead, s.err
	}
	if s.wantsKey() {
		return 0, s.replay(decodeCall)
	}
	if separator, after := s.separator(); separator != 0 {
		if c, err := s.peek(); err != nil {
			return 0, err
		} else if c != separator {
			return 0, s.replay(decodeCall)
		}
		s.pos, s.position = s.pos+1, after
	}
	_, ahead, s.err = s.nextNonSpace(0)
	return ahead, s.err
}

// Token returns the next token.
func (s *Stream) Token() (token any, err error) {
	if compat.V2 && s.err != nil {
		return nil, s.err
	}
	if err := s.open(); err != nil {
		return nil, err
	}
	if compat.V2 {
		token, err = s.tokenV2()
	} else {
		token, err = s.tokenClassic()
	}
	if err != nil && s.has(Detailed) {
		err = s.detailedError(err)
	}
	s.releaseWindow()
	return token, err
}

// tokenClassic is Token as Go 1.26 has it.
func (s *Stream) tokenClassic() (any, error) {
	c, err := s.peek()
	if separator, after := s.separator(); separator != 0 && c == separator {
		s.pos, s.position = s.pos+1, after
		c, err = s.peek()
	}
	switch separator, _ := s.separator(); {
	case err != nil:
		return nil, err
	case isCloser(c) && s.closes(c):
		return s.bracket(c, 0)
	// Whatever else is out of place is the standard Decoder's to report.
	case isCloser(c) || c == ',' || c == ':' || separator != 0 || s.wantsKey() && c != '"':
		return nil, s.replay(tokenCall)
	case isContainer(c):
		return s.bracket(c, 0)
	case s.err != nil:
		return nil, s.err
	}
	return s.scalar(0)
}

// tokenV2 is Token as Go 1.27 has it.
func (s *Stream) tokenV2() (any, error) {
	c, ahead, err := s.nextToken(tokenCall)
	switch {
	case err != nil:
		s.cutShort = s.cutShort || isEOF(err) && s.position != topLevel
		return nil, err
	case isCloser(c) && s.closes(c), isContainer(c) && !s.wantsKey() && len(s.outer) < jsonscan.MaxDepth:
		return s.bracket(c, ahead)
	case isCloser(c) || isContainer(c):
		return nil, s.replay(tokenCall)
	}
	return s.scalar(ahead)
}

// scalar returns the token that starts at the unread byte number ahead, which is no bracket.
func (s *Stream) scalar(ahead int) (token any, err error) {
	end, err := s.scanValue(ahead, tokenCall)
	if err != nil {
		return nil, err
	}
	d := s.d
	d.configure(s.Flags)
	s.begin(nil, ahead)
	s.consume(end)
	err = d.withDigitHidden(end, func() error {
		token, _ = d.any(d.start)
		return d.fault.err
	})
	if err == nil {
		return token, nil
	}
	if compat.V2 {
		d.fault.mismatch().Offset = s.InputOffset()
	}
	if s.has(Detailed) {
		err = s.countFromStreamStart(d.detailedError(&d.fault))
	}
	d.fault = fault{}
	return nil, err
}

// More reports whether the open array or object has another element.
func (s *Stream) More() bool {
	if s.open() != nil {
		return false
	}
	defer s.releaseWindow()
	if !compat.V2 {
		c, err := s.peek()
		return err == nil && !isCloser(c)
	}
	// Go 1.27's More says true on an error other than the end, so that the next call returns it.
	s.peeked = true
	c, _, err := s.nextToken(moreCall)
	if err == nil {
		return !isCloser(c)
	}
	if s.err == nil {
		s.err = err
	}
	return !isEOF(s.err)
}
