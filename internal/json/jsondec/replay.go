package jsondec

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file makes the errors of streams. A SyntaxError has private fields, and its text depends on the
// state of the Decoder that made it. So a standard Decoder is given a few made-up bytes that lead it
// to the same state, and then the input at fault.

// A call is a method of a Stream that can fail.
type call uint8

const (
	decodeCall call = iota
	tokenCall
	moreCall
)

// leadIns holds, for each position, the shortest text that leads to it and its number of tokens.
var leadIns = [...]struct {
	text   string
	tokens int
}{
	arrayStart: {`[`, 1}, afterElement: {`[""`, 2}, afterArrayComma: {`["",`, 2},
	objectStart: {`{`, 1}, afterKey: {`{""`, 2}, afterColon: {`{"":`, 2},
	afterMember: {`{"":""`, 3}, afterObjectComma: {`{"":"",`, 3},
}

// replay returns the error of a call that fails on the unread input. It leads a standard
// Decoder to the same position, and has that make the call.
func (s *Stream) replay(c call) error {
	var lead strings.Builder
	tokens := 0
	add := func(p position) {
		lead.WriteString(leadIns[p].text)
		tokens += leadIns[p].tokens
	}
	for k := 1; k < s.depth(); k++ {
		if s.outer[k] == afterMember {
			add(afterColon)
		} else {
			add(arrayStart)
		}
	}
	add(s.position)
	ending := &failingReader{cmp.Or(s.readErr, io.EOF)}
	dec := compat.NewDecoder(io.MultiReader(strings.NewReader(lead.String()), bytes.NewReader(s.d.Bytes(s.pos, s.d.Len)), ending))
	for range tokens {
		_, _ = dec.Token() // the lead-in is valid
	}
	var err error
	switch c {
	case decodeCall:
		err = dec.Decode(new(struct{}))
	case moreCall:
		dec.More()
		fallthrough
	default:
		_, err = dec.Token()
	}
	if syntax, offset := compat.AsSyntaxError(err); syntax != nil && !errors.Is(ending.err, syntax) {
		*offset += s.base + int64(s.pos-lead.Len())
		if !compat.V2 {
			*offset = s.InputOffset()
		}
	}
	return jsonscan.Confirmed(err)
}

// valueError returns the error for the malformed value that comes next.
func (s *Stream) valueError(c call) error {
	if compat.V2 {
		return s.replay(c)
	}
	// Go 1.26 scans a value by itself, and leaves what Token has consumed out of the offset.
	err := compat.NewDecoder(bytes.NewReader(s.d.Bytes(s.pos, s.d.Len))).Decode(new(struct{}))
	if _, offset := compat.AsSyntaxError(err); offset != nil {
		*offset += s.scanned
	}
	return jsonscan.Confirmed(err)
}

type failingReader struct{ err error }

func (r *failingReader) Read([]byte) (int, error) { return 0, r.err }
