package msgpackdec

import (
	"io"
	"math"

	"github.com/brisk-go/brisk/internal/base/streamio"
	wire "github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const firstWindow = 512

// A Stream decodes one value after another.
type Stream struct {
	options *Options
	window  streamio.Window
	scanner wire.Scanner
	resume  bool  // the scanner is within the first unread value
	err     error // after which the next value can't be found
}

// NewStream returns a Stream that reads from r.
func (o *Options) NewStream(r io.Reader) Stream {
	return Stream{options: o, window: streamio.NewWindow(r, firstWindow, 0)}
}

// Buffered returns what has been read and not decoded.
func (s *Stream) Buffered() []byte { return s.window.Unread() }

// Offset returns the end of the last value.
func (s *Stream) Offset() int64 { return s.window.Offset() }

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
		e.Offset += s.Offset()
	}
	s.window.Start += n
	s.window.Trim()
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
		case s.window.Err == nil:
			s.window.Fill()
		case s.window.Err == io.EOF && len(data) > 0:
			return 0, s.fail(s.options.scanError(err, data, pos))
		default:
			err, s.window.Err = s.window.Err, nil
			return 0, err
		}
	}
}

func (s *Stream) fail(e *Error) error {
	e.Offset += s.Offset()
	s.err = e
	return e
}
