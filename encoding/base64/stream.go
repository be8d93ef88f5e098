package base64

import (
	"io"

	"github.com/brisk-go/brisk/internal/text/textcodec"
)

const groupBytes, groupLetters = 3, 4

// NewEncoder returns a stream that writes to w the text of what is written to it.
// Close writes the last group, and leaves w open.
func NewEncoder(enc *Encoding, w io.Writer) io.WriteCloser {
	return textcodec.NewEncoder(enc, w, groupBytes, groupLetters)
}

// NewDecoder returns a stream of the bytes that the text in r holds. The offset in a
// [CorruptInputError] counts from the start of the piece last read.
func NewDecoder(enc *Encoding, r io.Reader) io.Reader { return &decoder{enc: enc, r: r} }

type decoder struct {
	enc     *Encoding
	r       io.Reader
	readErr error // waits until the text before it is used up
	err     error
	ready   textcodec.Ready
	lines   textcodec.Lines
	data    [textcodec.BufferSize / groupLetters * groupBytes]byte
}

func (d *decoder) Read(p []byte) (int, error) {
	switch {
	case len(d.ready) > 0:
		return d.ready.Move(p), nil
	case d.err != nil:
		return 0, d.err
	}
	for d.lines.Held < groupLetters && d.readErr == nil {
		if blank, err := d.lines.Fill(d.r, max(len(p)/groupBytes, 1)*groupLetters); !blank {
			d.readErr = err
		}
	}
	if groups := d.lines.Held / groupLetters; groups > 0 {
		n := d.decode(p, groups*groupLetters, groups*groupBytes <= len(p))
		return n, d.err
	}

	if d.lines.Held > 0 && d.enc.radix.Padding() == NoPadding {
		if n := d.decode(p, d.lines.Held, false); n > 0 || len(d.ready) > 0 {
			return n, nil
		}
	}
	switch {
	case d.err != nil:
	case d.readErr == io.EOF && d.lines.Held > 0:
		d.err = io.ErrUnexpectedEOF
	default:
		d.err = d.readErr
	}
	return 0, d.err
}

// decode decodes so many letters to p, directly if they are known to fit. It sets d.err.
func (d *decoder) decode(p []byte, letters int, fit bool) (n int) {
	if fit {
		n, d.err = d.enc.Decode(p, d.lines.First(letters))
	} else {
		n, d.err = d.enc.Decode(d.data[:], d.lines.First(letters))
		d.ready = d.data[:n]
		n = d.ready.Move(p)
	}
	d.lines.Drop(letters)
	return n
}
