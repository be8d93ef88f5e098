package xmlscan

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/brisk-go/brisk/internal/base/transcode"
)

const byteOrderMark = "\ufeff"

// sniff settles the encoding if the first bytes show it. Even the shortest document has four.
func (s *Scanner) sniff() {
	if !s.have(4) {
		return
	}
	switch start := s.in.Buf[s.pos:s.in.End]; {
	case start[0]|start[1] == 0 || start[2]|start[3] == 0:
		s.fail(s.pos, "the document seems to be in UTF-32, which is not supported")
	case string(start[:2]) == "\x1f\x8b":
		s.fail(s.pos, "the document is compressed with gzip")
	default:
		if wide := transcode.UTF16Of(start[0], start[1]); wide != nil {
			s.source.Reader, s.knowsEncoding = transcode.Reader(s.unread(), wide), true
		}
	}
	if s.have(len(byteOrderMark)) && bytes.HasPrefix(s.in.Buf[s.pos:], []byte(byteOrderMark)) {
		s.pos, s.knowsEncoding = s.pos+len(byteOrderMark), true
		s.place.offset = s.Offset() // it takes no column
	}
}

// unread takes what hasn't been scanned out of the window, and returns all the rest of the input.
func (w *window) unread() io.Reader {
	rest, r := bytes.NewReader(bytes.Clone(w.in.Buf[w.pos:w.in.End])), w.source.Reader
	if w.in.Err != nil {
		r = endedReader{w.in.Err}
	}
	w.in.End, w.in.Buf[w.pos], w.in.Err = w.pos, 0, nil
	return io.MultiReader(rest, r)
}

type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }

// instruction reads the target of a processing instruction, or all of the XML declaration.
func (s *Scanner) instruction() *flaw {
	var target Name
	start := s.pos + len("<?")
	i := s.scanName(start, &target)
	switch {
	case i == start || s.skipSpace(i) == i && string(s.in.Buf[i:i+2]) != "?>":
		return &flaw{start, "<? must be followed by a name, and then by white space or ?>"}
	case !bytes.EqualFold(target.Full, []byte("xml")):
		s.pos, s.section = i, &inInstruction
		return nil
	case s.sawRoot || s.sawDoctype || s.sawDecl:
		return &flaw{s.pos, "an XML declaration may only start the document"}
	}
	i, f := s.attributes(i)
	if f != nil {
		return f
	}
	if string(s.in.Buf[i:i+2]) != "?>" {
		return &flaw{i, "expected ?> at the end of the XML declaration"}
	}
	label, at := "", int64(0)
	for _, a := range s.Attrs {
		switch name := string(a.Full); {
		case name == "encoding":
			label, at = string(a.Value), a.Offset
		case name == "version" && !bytes.HasPrefix(a.Value, []byte("1.")):
			return flawf(int(a.Offset-s.in.Base), "version %.80q of XML is not supported", a.Value)
		case name == "standalone" && string(a.Value) != "yes" && string(a.Value) != "no":
			return flawf(int(a.Offset-s.in.Base), `standalone must be "yes" or "no" in an XML declaration, not %.80q`, a.Value)
		case name != "version" && name != "standalone":
			return flawf(int(a.Offset-s.in.Base), "an XML declaration can't have %.80q", name)
		}
	}
	if s.pos, s.sawDecl = i+len("?>"), true; !s.knowsEncoding {
		s.useEncoding(label, at)
	}
	return nil
}

// useEncoding reads the rest of the document in the encoding that it has declared.
func (s *Scanner) useEncoding(label string, at int64) {
	switch name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(label)); {
	case name == "" || name == "utf8":
	case strings.HasPrefix(name, "utf16"):
		// It can't be, since the declaration has been read as ASCII. Programs that save
		// a UTF-16 string as UTF-8 leave this label on it.
	case s.CharsetReader != nil:
		r, err := s.CharsetReader(label, s.unread())
		if s.source.Reader = r; err != nil {
			s.Stop(at, fmt.Sprintf("the encoding %.80q can't be read: %v", label, err), err)
		} else if r == nil {
			s.Stop(at, fmt.Sprintf("the charset reader has no reader for the encoding %.80q", label), nil)
		}
	case name == "usascii" || name == "ascii":
	case name == "iso88591" || name == "latin1" || name == "windows1252" || name == "cp1252":
		s.source.Reader = transcode.Latin1(s.unread())
	default:
		s.Stop(at, fmt.Sprintf("the encoding %.80q needs a charset reader (see WithCharsetReader)", label), nil)
	}
}

// declaration reads the start of what begins with <!.
func (s *Scanner) declaration() {
	switch {
	case s.take("<!--"):
		s.section = &inComment
	case len(s.open) > 0 && s.take("<![CDATA["):
		s.section = &inCDATA
	case !s.sawRoot && !s.sawDoctype && (s.take("<!DOCTYPE") || s.take("<!doctype")):
		s.sawDoctype = true
		s.skipDoctype()
	default:
		s.fail(s.pos, "<! must start a comment, a CDATA section inside an element, or the one DOCTYPE before the root element")
	}
}

// skipDoctype finds the end of a document type declaration, and makes no use of it.
func (s *Scanner) skipDoctype() {
	var quote byte
	for inSubset := false; s.err == nil && s.need(1); {
		switch c := s.in.Buf[s.pos]; {
		case s.section != nil:
			s.piece(s.section)
			continue
		case c < ' ' && !isCharacter(rune(c)):
			s.fail(s.pos, fmt.Sprintf("the character %U is not allowed in XML", c))
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			s.pos++
			return
		case c == '<' && !inSubset:
			s.fail(s.pos, "expected > at the end of the DOCTYPE")
		case s.take("<!--"):
			s.section = &inComment
			continue
		case s.take("<?"):
			s.section = &inInstruction
			continue
		}
		s.pos++
	}
}
