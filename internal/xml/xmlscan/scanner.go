// Package xmlscan reads XML as a stream of tokens, and checks that it is well-formed.
//
// It works in a window that slides over the input. Text, comments and the like come in pieces, so
// only a tag, or an element that is held, has to fit in the window. Nothing is scanned more than
// three times, however the reader cuts up the input.
package xmlscan

import (
	"io"
	"math"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// A Kind is a kind of token.
type Kind uint8

// The kinds of token. An empty-element tag gives a Start and an End.
const (
	Done  Kind = iota // the end of the document, or an error
	Start             // Name and Attrs are set
	End
	Text    // Piece is some character data, decoded
	Comment // Piece is some of a comment
)

const (
	// MaxDepth is how deep a document may nest.
	MaxDepth = 10000
	// DefaultMaxBytes bounds a held element, so that a missing end tag can't swallow a huge file.
	DefaultMaxBytes = 256 << 20
)

// Options are the settings of a Scanner.
type Options struct {
	Limits        brisk.Limits // on a held element
	Entities      map[string]string
	CharsetReader func(label string, r io.Reader) (io.Reader, error)
}

// A Scanner reads one document. The slices of a token last until the next call.
type Scanner struct {
	Name  Name
	Attrs []Attr
	Piece []byte
	// TagOffset is where the last tag began. For the End of an empty-element tag, it is where that ended.
	TagOffset int64

	window
	Options
	namespaces
	own ownEntities

	open    []openElement
	names   []byte   // of the open elements, side by side
	empty   bool     // the last token is the Start of an empty-element tag
	section *context // the comment, CDATA section or instruction that is partly read
	scratch []byte   // decoded text

	maxDepth  int // in force now
	itemsLeft int // elements and attributes that the held element may yet have

	fragment                     bool // there may be any number of roots, and text between them
	sawRoot, sawDoctype, sawDecl bool
	knowsEncoding                bool // whatever a declaration may say
	err                          error
}

type openElement struct {
	name, size int // where its name is in names
	bindings   int // how many were in scope before it
}

// New returns a scanner of the document in r. It reads the first bytes.
func New(r io.Reader, o Options) *Scanner {
	s := &Scanner{Options: o, maxDepth: MaxDepth}
	s.source.Reader, s.in = r, streamio.NewWindow(&s.source, firstWindow, padding)
	s.sniff()
	return s
}

// NewChecker returns a scanner that serves only Check.
func NewChecker() *Scanner {
	s := &Scanner{Options: Options{Limits: brisk.Limits{MaxBytes: math.MaxInt}}, maxDepth: MaxDepth, fragment: true, sawRoot: true}
	s.in = streamio.NewWindow(nil, firstWindow, padding)
	return s
}

// Check returns an error unless r has well-formed content for an element. After one, s is of no more use.
func (s *Scanner) Check(r io.Reader) error {
	s.in.Reset(r)
	s.pos, s.place = s.in.Start, place{}
	for s.fill(); s.Next() != Done; {
		continue
	}
	s.trim()
	return s.err
}

// Err returns what ended the scan early: an *Error, or the reader's own error.
func (s *Scanner) Err() error { return s.err }

// Depth returns the number of open elements.
func (s *Scanner) Depth() int { return len(s.open) }

// IsEmpty reports whether the last token is the Start of an empty-element tag.
func (s *Scanner) IsEmpty() bool { return s.empty }

// Next reads a token.
func (s *Scanner) Next() Kind {
	for s.err == nil {
		switch {
		case s.empty:
			s.empty, s.TagOffset = false, s.Offset()
			s.pop()
			return End
		case s.section != nil:
			if kind := s.section.kind; s.piece(s.section) && kind != Done {
				return kind
			}
		case s.in.Buf[s.pos] == '<':
			if kind := s.markup(); kind != Done {
				return kind
			}
		case s.pos == s.in.End:
			if !s.fill() {
				s.finish()
				return Done
			}
		case len(s.open) == 0 && !s.fragment:
			s.outside()
		case s.piece(&inText):
			return Text
		}
	}
	return Done
}

// NextTag reads on to a Start or an End.
func (s *Scanner) NextTag() Kind {
	for {
		if !s.empty && s.section == nil {
			s.pos = s.skipSpace(s.pos)
		}
		if kind := s.Next(); kind <= End {
			return kind
		}
	}
}

// Leave reads on until fewer than depth elements are open. It reports false on an error.
func (s *Scanner) Leave(depth int) bool {
	for len(s.open) >= depth && s.NextTag() != Done {
		continue
	}
	return s.err == nil
}

// EndsAfterText reads the end tag that follows a Text at once, if there is one. It leaves Piece as it is.
func (s *Scanner) EndsAfterText() bool { return s.section == nil && s.closeAtOnce() }

// markup reads what begins with a <. It returns Done if that isn't a tag.
func (s *Scanner) markup() Kind {
	if !s.need(2) {
		return Done
	}
	switch s.in.Buf[s.pos+1] {
	case '/':
		if s.closeAtOnce() || s.whole((*Scanner).endTag) {
			return End
		}
	case '?':
		s.whole((*Scanner).instruction)
	case '!':
		s.declaration()
	default:
		if s.whole((*Scanner).startTag) && s.push() {
			return Start
		}
	}
	return Done
}

// outside passes white space before or after the root element.
func (s *Scanner) outside() {
	switch i := s.skipSpace(s.pos); {
	case i > s.pos:
		s.pos = i
	case s.sawRoot:
		s.fail(i, "there is text after the root element")
	default:
		s.fail(i, "there is text before the root element, so this may not be XML")
	}
}

// finish checks that the document may end here.
func (s *Scanner) finish() {
	if len(s.open) > 0 || !s.sawRoot || s.in.Err != io.EOF {
		s.cutShort()
	}
}
