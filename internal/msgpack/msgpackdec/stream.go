package msgpackdec

import (
	"io"
	"math"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const firstWindow = 512

// A Stream decodes one value after another. Its buffer grows with the bytes that have arrived,
// never with what they claim. It is not pooled, because methods are given parts of it.
type Stream struct {
	options *Options
	r       io.Reader
	buf     []byte
	start   int   // of what is not decoded yet
	offset  int64 // of that, in the stream
	last    int   // the size of the last value
	scanner wire.Scanner
	resume  bool  // the scanner is within the value at start
	readErr error // to return once buf has run out
	err     error // after which the next value can't be found
}

// NewStream returns a Stream that reads from r.
func (o *Options) NewStream(r io.Reader) Stream { return Stream{options: o, r: r} }

// Buffered returns what has been read and not decoded.
func (s *Stream) Buffered() []byte { return s.buf[s.start:] }

// Offset returns the end of the last value.
func (s *Stream) Offset() int64 { return s.offset }

// Decode decodes the next value into v.
func (s *Stream) Decode(v any) error {
	if _, t := targetOf(v); t == nil {
		return Target(v)
	}
	n, err := s.next()
	if err != nil {
		return err
	}
	err = s.options.Unmarshal(s.Buffered()[:n], v)
	if e, ok := err.(*Error); ok {
		e.Offset += s.offset
	}
	s.start, s.offset, s.last = s.start+n, s.offset+int64(n), n
	return err
}

// next reads until the buffer holds a whole value, and returns its size.
func (s *Stream) next() (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	if !s.resume {
		s.options.start(&s.scanner)
		s.resume = true
	}
	for most := s.options.limits.MaxBytes; ; {
		data := s.Buffered()
		data = data[:min(len(data), most)]
		err := s.scanner.Scan(data)
		switch pos := s.scanner.Pos; {
		case err == nil:
			s.resume = false
			return pos, nil
		case err != wire.ErrTruncated:
			return 0, s.fail(s.options.scanError(err, data, pos))
		case most < math.MaxInt && wire.Next(data, pos).Bits > uint64(most-pos):
			return 0, s.fail(s.options.tooLong())
		case s.readErr == nil:
			s.read()
		case s.readErr == io.EOF && len(data) > 0:
			return 0, s.fail(s.options.scanError(err, data, pos))
		default:
			err, s.readErr = s.readErr, nil
			return 0, err
		}
	}
}

func (s *Stream) fail(e *Error) error {
	e.Offset += s.offset
	s.err = e
	return e
}

// read adds to the buffer, or sets readErr.
func (s *Stream) read() {
	if full := len(s.buf) == cap(s.buf); full || s.start == len(s.buf) {
		s.makeRoom(full)
	}
	n, err := streamio.Read(s.r, s.buf[len(s.buf):cap(s.buf)])
	s.buf, s.readErr = s.buf[:len(s.buf)+n], err
}

// makeRoom moves what is left to the front of a buffer that it fills at most half of.
// The buffer also grows while reads fill it, and shrinks once a giant value has passed.
func (s *Stream) makeRoom(full bool) {
	rest, size := s.Buffered(), cap(s.buf)
	switch {
	case 2*len(rest) > size || full && size < mem.SmallBuffer:
		size = max(2*size, firstWindow)
	case size > mem.SmallBuffer && s.last < size/8:
		size = max(2*len(rest), mem.SmallBuffer)
	}
	if size != cap(s.buf) {
		s.buf = make([]byte, 0, size)
	}
	s.buf, s.start = append(s.buf[:0], rest...), 0
}
