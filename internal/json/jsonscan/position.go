package jsonscan

import (
	"bytes"
	"math/bits"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Position is a place in the input. All three count from zero.
type Position struct {
	Offset       int64
	Line, Column int // Column counts characters
}

// After returns the position after text, which starts at p.
func (p Position) After(text []byte) Position {
	p.Offset += int64(len(text))
	if lines := bytes.Count(text, []byte{'\n'}); lines > 0 {
		p.Line, p.Column, text = p.Line+lines, 0, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	p.Column += len(text)
	// Every byte but a continuation, whose high bits are 10, starts a character.
	for ; len(text) >= 64; text = text[64:] {
		b := mem.BytesData(text)
		if (mem.Load64(b, 0)|mem.Load64(b, 8)|mem.Load64(b, 16)|mem.Load64(b, 24)|
			mem.Load64(b, 32)|mem.Load64(b, 40)|mem.Load64(b, 48)|mem.Load64(b, 56))&mem.Highs != 0 {
			for i := 0; i < 64; i += 8 {
				w := mem.Load64(b, i)
				p.Column -= bits.OnesCount64(w &^ (w << 1) & mem.Highs)
			}
		}
	}
	for _, c := range text {
		if c&0xc0 == 0x80 {
			p.Column--
		}
	}
	return p
}
