package ascii85

import (
	"io"
	"slices"

	"github.com/brisk-go/brisk/internal/text/textcodec"
)

// NewEncoder returns a stream that writes to w the text of what is written to it.
// Close writes the last group, and leaves w open.
func NewEncoder(w io.Writer) io.WriteCloser {
	return textcodec.NewEncoder(appender{}, w, groupBytes, groupLetters)
}

type appender struct{}

// AppendEncode is given a dst with room for the text.
func (appender) AppendEncode(dst, src []byte) []byte {
	return dst[:len(dst)+Encode(dst[len(dst):cap(dst)], src)]
}

// NewDecoder returns a stream of the bytes that the text in r holds. The offset in a
// [CorruptInputError] counts from the start of the piece last read.
func NewDecoder(r io.Reader) io.Reader { return &decoder{r: r} }

type decoder struct {
	r          io.Reader
	readErr    error // waits until the text before it is used up
	err        error
	ready      textcodec.Ready
	held       int // how much of text is yet to be decoded
	text, data [textcodec.BufferSize]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	for len(d.ready) == 0 && d.err == nil {
		d.advance()
	}
	return d.ready.Move(p), d.err
}

// advance decodes some of the text held or, if that has no whole group, reads more.
func (d *decoder) advance() {
	written, read, err := Decode(d.data[:], d.text[:d.held], d.readErr != nil)
	switch {
	case err != nil:
		d.err = err
	case written > 0:
		d.ready, d.held = d.data[:written], copy(d.text[:], d.text[read:d.held])
	case d.readErr != nil:
		d.err = d.readErr
	default:
		// Blanks could fill the buffer, and leave no room for the rest of the group.
		kept := len(slices.DeleteFunc(d.text[:d.held], func(c byte) bool { return c <= ' ' }))
		read, d.readErr = d.r.Read(d.text[kept:])
		d.held = kept + read
	}
}
