package hex

import (
	"io"

	"github.com/brisk-go/brisk/internal/text/textcodec"
)

// NewEncoder returns a stream that writes to w the lower-case text of what is written to it.
func NewEncoder(w io.Writer) io.Writer { return &encoder{w: w} }

type encoder struct {
	w    io.Writer
	err  error
	text [textcodec.BufferSize]byte
}

func (e *encoder) Write(p []byte) (n int, _ error) {
	for e.err == nil && len(p) > 0 {
		piece := p[:min(len(p), len(e.text)/2)]
		var sent int
		sent, e.err = e.w.Write(e.text[:Encode(e.text[:], piece)])
		n, p = n+DecodedLen(sent), p[len(piece):]
	}
	return n, e.err
}

// NewDecoder returns a stream of the bytes that the text in r holds. That must be pairs of digits
// and nothing else, not even a newline.
func NewDecoder(r io.Reader) io.Reader { return &decoder{r: r} }

type decoder struct {
	r      io.Reader
	err    error  // waits until the pairs before it are used up
	unread []byte // in text
	text   [textcodec.BufferSize]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.err == nil && len(d.unread) < 2 {
		d.fill()
	}
	n, err := Decode(p, d.unread[:2*min(len(p), len(d.unread)/2)])
	if err != nil {
		d.unread, d.err = nil, err
		return n, err
	}
	if d.unread = d.unread[2*n:]; len(d.unread) >= 2 {
		return n, nil
	}
	return n, d.err
}

func (d *decoder) fill() {
	held := copy(d.text[:], d.unread)
	n, err := d.r.Read(d.text[held:])
	held += n
	d.unread, d.err = d.text[:held], err
	if err == io.EOF && held%2 == 1 {
		if d.err = io.ErrUnexpectedEOF; digits.Value(d.text[held-1]) < 0 {
			d.err = InvalidByteError(d.text[held-1])
		}
	}
}
