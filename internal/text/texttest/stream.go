package texttest

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
)

var errBroken = errors.New("texttest: the connection broke")

// A peer is the other end of a stream. It notes each call, and cuts and fails at random.
type peer struct {
	*rand.Rand
	*outcome
	text     []byte
	most     int // bytes in one read
	failures int // one call in so many fails
	eager    bool
}

func newPeer(r *rand.Rand, o *outcome, text []byte) *peer {
	return &peer{r, o, text, pieceSize(r, len(text)), pick(r, 4, 30, 1<<30, 1<<30, 1<<30), r.IntN(2) == 0}
}

// pieceSize has a floor, so that a long input takes few calls.
func pieceSize(r *rand.Rand, total int) int {
	return max(pick(r, 2, 9, 100, 1500, 1<<13, 1<<13), min(total/8, 1<<13))
}

func (p *peer) Write(b []byte) (int, error) {
	if p.note(string(b)); p.IntN(p.failures) == 0 {
		return p.IntN(len(b) + 1), errBroken
	}
	return len(b), nil
}

func (p *peer) Read(b []byte) (n int, err error) {
	p.note(len(b))
	n = copy(b, p.text[:min(p.IntN(p.most+1), len(p.text))])
	p.text = p.text[n:]
	switch {
	case p.IntN(p.failures) == 0:
		err = pick(p.Rand, errBroken, io.EOF)
	case len(p.text) == 0 && (n == 0 || p.eager):
		err = io.EOF
	}
	return n, err
}

func encodeStream(c Codec, data []byte, r *rand.Rand, o *outcome) {
	w, most := c.NewEncoder(newPeer(r, o, nil)), pieceSize(r, len(data))
	for len(data) > 0 {
		n := min(r.IntN(most+1), len(data))
		o.note(w.Write(data[:n]))
		data = data[n:]
	}
	if closer, ok := w.(io.Closer); ok {
		o.note(closer.Close(), closer.Close())
		o.note(w.Write([]byte("after the end")))
	}
}

func decodeStream(c Codec, text []byte, r *rand.Rand, o *outcome) {
	d, room := c.NewDecoder(newPeer(r, o, text)), make([]byte, pieceSize(r, len(text)))
	for errs := 0; errs < 3; {
		p := room[:r.IntN(len(room)+1)]
		n, err := d.Read(p)
		if o.note(bytes.Clone(p[:n]), err); err != nil {
			errs++
		}
		// The standard base32 can panic or hang when it is read again after refusing text past the end.
		if c.Base32 && err != nil && err != io.EOF {
			break
		}
	}
}
