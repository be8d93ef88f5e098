package csvfile

import (
	"bytes"
	"io"

	"github.com/brisk-go/brisk/internal/base/number"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

const (
	// margin is how many bytes can be read on either side of a row's text.
	margin      = number.Margin
	firstBuffer = 2 << 10
)

// An input is the text of a file, with a margin on either side of what is in memory.
type input struct {
	window streamio.Window
	src    io.Reader
	pos    int  // of the unread text in the window's buffer
	fills  int  // counts the changes to that buffer
	keep   bool // the window's Start stays, so that pos can be set back to it
	inUse  bool // a row lies in the buffer, so the next fill must leave it alone
}

func newInput(src io.Reader) input {
	return input{window: streamio.NewWindow(src, firstBuffer, margin), src: src}
}

func (in *input) rest() []byte { return in.window.Buf[in.pos:in.window.End] }

// fill reads more text, and reports whether there was any.
func (in *input) fill() bool {
	w := &in.window
	if w.Err != nil {
		return false
	}
	if in.inUse {
		w.Buf, in.inUse = bytes.Clone(w.Buf), false
	}
	if !in.keep {
		w.Start = in.pos
	}
	ahead := in.pos - w.Start
	filled := w.Fill()
	in.pos = w.Start + ahead
	in.fills++
	return filled
}

const endOfText = -1

// peek returns the byte i places ahead, or endOfText.
func (in *input) peek(i int) int {
	for in.pos+i >= in.window.End {
		if !in.fill() {
			return endOfText
		}
	}
	return int(in.window.Buf[in.pos+i])
}

// startsWith reports whether s comes next. It reads no further than it takes to tell.
func (in *input) startsWith(s string) bool {
	for i := range len(s) {
		if in.peek(i) != int(s[i]) {
			return false
		}
	}
	return true
}

// take consumes s if it comes next.
func (in *input) take(s string) bool {
	found := in.startsWith(s)
	if found {
		in.pos += len(s)
	}
	return found
}

func (in *input) takeLineBreak() bool { return in.take("\n") || in.take("\r\n") || in.take("\r") }

func (in *input) offset() int64 { return in.window.Base + int64(in.pos) }

// skipLine consumes the rest of a line, but no more than most bytes of it.
func (in *input) skipLine(most int) {
	for c := in.peek(0); c != '\n' && c != '\r' && c != endOfText && most > 0; c = in.peek(0) {
		in.pos++
		most--
	}
	in.takeLineBreak()
}

// unread returns all the rest of the text. After it, in is of no more use.
func (in *input) unread() io.Reader {
	rest := in.src
	if in.window.Err != nil {
		rest = failedReader{in.window.Err}
	}
	return io.MultiReader(bytes.NewReader(in.rest()), rest)
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }
