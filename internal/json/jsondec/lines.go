package jsondec

import (
	"bytes"
	"io"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A stickyReader gives up on a reader that keeps returning nothing, and repeats its first error.
type stickyReader struct {
	r   io.Reader
	err error
}

func (p *stickyReader) Read(b []byte) (n int, _ error) {
	if p.err == nil {
		n, p.err = streamio.Read(p.r, b)
	}
	return n, p.err
}

// A Line is a line of NDJSON that isn't blank.
type Line struct {
	Text    []byte
	start   jsonscan.Position
	index   int
	tooLong bool // and so Text is empty
}

// Decode decodes the line into the value that v points to.
func (l *Line) Decode(v any, o *Options) error {
	var err error
	if l.tooLong {
		err = newError(o.tooLongFlaw(0), nil, "")
	} else {
		err = Unmarshal(l.Text, v, o)
	}
	if failure, ok := err.(*Error); ok {
		if failure.Err == io.ErrUnexpectedEOF {
			failure.Reason = "the line ends inside a value; NDJSON has each value on one line"
		} else if at := failure.Offset; at > 0 && failure.Pointer == "" && l.Text[at-1] == '\r' {
			failure.Reason = "a line that ends in CR alone, where NDJSON needs LF or CRLF"
		}
		failure.move(l.start).Index = l.index
	}
	return err
}

// Lines splits NDJSON.
type Lines struct {
	window   streamio.Window
	options  *Options
	searched int               // how many of the unread bytes have no newline
	next     jsonscan.Position // of the first unread byte
	index    int
	dropping bool // the rest of a line that is too long
}

// NewLines returns Lines that read r.
func NewLines(r io.Reader, o *Options) *Lines {
	const firstWindow = 4 << 10
	return &Lines{window: streamio.NewWindow(r, firstWindow, 0), options: o}
}

// Shares reports whether one target of the pointer type that sample has may serve every value.
func Shares(sample any, o *Options) bool {
	r, _ := o.planSet().rootOf(sample)
	return !r.callsUser
}

// Err returns the reader's error, once Next has returned false.
func (l *Lines) Err() error {
	if isEOF(l.window.Err) {
		return nil
	}
	return l.window.Err
}

// Next finds the next line, whose text lasts until the next call.
func (l *Lines) Next(line *Line) bool {
	for {
		unread := l.window.Unread()
		n := bytes.IndexByte(unread[l.searched:], '\n')
		switch {
		case n >= 0:
			n += l.searched + 1
		case isEOF(l.window.Err) && len(unread) > 0:
			n = len(unread)
		case l.window.Err != nil: // a line that a failure has cut short may still look whole
			return false
		case l.dropping || l.options.tooLong(len(unread)-len(jsonscan.ByteOrderMark+"\r")):
			n = len(unread)
		default:
			l.searched = len(unread)
		}
		if n <= 0 {
			line.Text = nil // it may lie in a larger buffer than the window waits with
			l.window.Fill()
		} else if l.take(unread[:n], line) {
			return true
		}
	}
}

// take consumes text, which is a line or a part of a long one, and reports whether it is to be decoded.
func (l *Lines) take(text []byte, line *Line) bool {
	start, dropped, ended := l.next, l.dropping, text[len(text)-1] == '\n'
	l.window.Start += len(text)
	l.searched, l.next.Offset, l.dropping = 0, l.next.Offset+int64(len(text)), !ended
	if ended {
		l.next.Line, text = l.next.Line+1, text[:len(text)-1]
	}
	if n := len(text); n > 0 && text[n-1] == '\r' {
		text = text[:n-1]
	}
	// Files that have been joined have a byte order mark on later lines too.
	if rest, ok := bytes.CutPrefix(text, []byte(jsonscan.ByteOrderMark)); ok {
		text, start.Offset = rest, start.Offset+int64(len(jsonscan.ByteOrderMark))
	}
	tooLong := l.options.tooLong(len(text))
	if dropped || !tooLong && (len(text) == 0 || text[0] <= ' ' && len(bytes.TrimLeft(text, " \t\r")) == 0) {
		return false
	}
	*line = (Line{text, start, l.index, tooLong})
	if tooLong {
		line.Text = nil
	}
	l.index++
	return true
}
