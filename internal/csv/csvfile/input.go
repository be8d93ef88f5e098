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

// An input buffers the text of a file.
type input struct {
	src      io.Reader
	err      error // the first of src
	buf      []byte
	pos, end int  // the unread text, which has a margin on either side
	fills    int  // counts the changes to buf
	keep     bool // what was read stays at its offset, so that pos can be set back
}

func newInput(src io.Reader) input {
	return input{src: src, buf: make([]byte, firstBuffer), pos: margin, end: margin}
}

func (in *input) rest() []byte { return in.buf[in.pos:in.end] }

// fill reads more text, and reports whether there was any.
func (in *input) fill() bool {
	if in.err != nil {
		return false
	}
	in.fills++
	full := in.end >= len(in.buf)-margin
	if !in.keep && (in.pos == in.end || full && in.pos > len(in.buf)/2) {
		in.pos, in.end = margin, margin+copy(in.buf[margin:], in.rest())
		full = full && len(in.buf) < MaxWindow // a reader that fills the buffer earns a larger one
	}
	if full {
		larger := make([]byte, 2*len(in.buf))
		copy(larger, in.buf[:in.end])
		in.buf = larger
	}
	n, err := streamio.Read(in.src, in.buf[in.end:len(in.buf)-margin])
	in.end, in.err = in.end+n, err
	return n > 0
}

const endOfText = -1

// peek returns the byte i places ahead, or endOfText.
func (in *input) peek(i int) int {
	for in.pos+i >= in.end {
		if !in.fill() {
			return endOfText
		}
	}
	return int(in.buf[in.pos+i])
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

// transcode reads the rest of the text through the reader that decode returns.
func (in *input) transcode(decode func(io.Reader) io.Reader) {
	rest := in.src
	if in.err != nil {
		rest = failedReader{in.err}
	}
	*in = newInput(decode(io.MultiReader(bytes.NewReader(in.rest()), rest)))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }
