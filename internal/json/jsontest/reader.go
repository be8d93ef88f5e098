package jsontest

import (
	"errors"
	"io"
)

// ErrIO is the error of a reader or writer that fails.
var ErrIO = errors.New("jsontest: the connection broke")

// Packet is what arrives at one time: some bytes, or an error that passes.
type Packet struct {
	Size int
	Err  error
}

// Reader delivers Data as a network would: a read never goes past the end of a
// packet. A copy of an unused Reader delivers the same again.
type Reader struct {
	Data    []byte
	Packets []Packet // when these run out, the rest of Data is one packet
	End     error    // returned for ever after Data; nil means io.EOF
	Eager   bool     // End comes together with the last bytes

	// Waits counts the reads that could have blocked. Unlike the number of
	// reads, it does not depend on the size of the caller's buffer.
	Waits int

	arrived int // bytes of Data that can be read without waiting
}

func (r *Reader) Read(p []byte) (int, error) {
	if len(r.Data) == 0 {
		if !r.Eager {
			r.Waits++
		}
		return 0, r.end()
	}
	if r.arrived == 0 {
		r.Waits++
		next := Packet{Size: len(r.Data)}
		if len(r.Packets) > 0 {
			next, r.Packets = r.Packets[0], r.Packets[1:]
		}
		if next.Err != nil {
			return 0, next.Err
		}
		r.arrived = min(next.Size, len(r.Data))
	}
	n := copy(p, r.Data[:r.arrived])
	r.Data, r.arrived = r.Data[n:], r.arrived-n
	if r.Eager && len(r.Data) == 0 {
		return n, r.end()
	}
	return n, nil
}

func (r *Reader) end() error {
	if r.End == nil {
		return io.EOF
	}
	return r.End
}

// Reader returns a reader of data with random packets and a random ending.
func (g *Gen) Reader(data []byte) Reader {
	r := Reader{Data: data, Eager: g.OneIn(3)}
	if g.OneIn(5) {
		r.End = Pick(g, ErrIO, ErrIO, io.ErrUnexpectedEOF)
	}
	// The floor on the size keeps an oracle that rescans from taking all day.
	limit := max(Pick(g, 1, 3, 20, 100, 700, 5000, 1<<20), len(data)/200)
	for left := len(data); left > 0; {
		size := 1 + g.IntN(limit)
		if g.OneIn(30) {
			size = 0
		}
		r.Packets = append(r.Packets, Packet{Size: size})
		left -= size
	}
	if len(r.Packets) > 0 && g.OneIn(8) {
		at, before := g.IntN(len(r.Packets)), 0
		for _, p := range r.Packets[:at] {
			before += p.Size
		}
		r.Packets[at] = Packet{Err: Pick(g, ErrIO, io.EOF)}
		// Go 1.27 lets an EOF end a number inside a value and reads on, where brisk reports the cut.
		if OnV2 && before > 0 && data[min(before, len(data))-1]-'0' < 10 {
			r.Packets[at].Err = ErrIO
		}
	}
	return r
}
