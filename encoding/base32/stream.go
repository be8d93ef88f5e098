package base32

import (
	"io"

	"github.com/brisk-go/brisk/internal/text/textcodec"
)

const groupBytes, groupLetters = 5, 8

// NewEncoder returns a stream that writes to w the text of what is written to it.
// Close writes the last group, and leaves w open.
func NewEncoder(enc *Encoding, w io.Writer) io.WriteCloser {
	return textcodec.NewEncoder(enc, w, groupBytes, groupLetters)
}

// NewDecoder returns a stream of the bytes that the text in r holds. The offset in a
// [CorruptInputError] counts from the start of the piece last read.
//
// Without padding, a read of r that ends inside a group ends the text, and more text is an error.
// So decode such a text whole if it has newlines or comes from a network.
func NewDecoder(enc *Encoding, r io.Reader) io.Reader { return &decoder{enc: enc, r: r} }

type decoder struct {
	enc   *Encoding
	r     io.Reader
	err   error
	ended bool // the last group decoded was short or padded
	ready textcodec.Ready
	lines textcodec.Lines
	data  [textcodec.BufferSize / groupLetters * groupBytes]byte
}

func (d *decoder) Read(p []byte) (n int, _ error) {
	if len(d.ready) > 0 {
		n = d.ready.Move(p)
	} else if d.err == nil {
		got, need := d.fill(max((len(p)+groupBytes-1)/groupBytes, 1) * groupLetters)
		if d.lines.Held < need {
			return 0, d.err
		}
		if got > 0 && d.ended {
			return 0, CorruptInputError(0)
		}
		n = d.decode(p)
	}
	if len(d.ready) > 0 {
		return n, nil // an error comes with the last of the data
	}
	return n, d.err
}

// fill reads until it has got the letters that it needs, so as to hold at most limit. It sets d.err.
func (d *decoder) fill(limit int) (got, need int) {
	before, padded := d.lines.Held, d.enc.radix.Padding() != NoPadding
	if need = min(1, textcodec.BufferSize-before); padded {
		need = groupLetters - before
	}
	for ; got < need && d.err == nil; got = d.lines.Held - before {
		_, d.err = d.lines.Fill(d.r, max(limit, d.lines.Held+1))
	}
	if d.err == io.EOF && got < need && padded && d.lines.Held > 0 {
		d.err = io.ErrUnexpectedEOF
	}
	return got, need
}

// decode decodes to p all the letters held that can't be waiting for more.
func (d *decoder) decode(p []byte) int {
	letters := d.lines.Held
	if d.enc.radix.Padding() != NoPadding {
		letters -= letters % groupLetters
	}
	to, fit := p, d.enc.DecodedLen(letters) <= len(p)
	if !fit {
		to = d.data[:]
	}
	n, err := d.enc.Decode(to, d.lines.First(letters))
	d.lines.Drop(letters)
	d.ended = err == nil && n*groupLetters != letters*groupBytes
	if err != nil && (d.err == nil || d.err == io.EOF) {
		d.err = err
	}
	if fit {
		return n
	}
	d.ready = to[:n]
	return d.ready.Move(p)
}
