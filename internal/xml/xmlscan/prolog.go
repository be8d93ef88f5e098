package xmlscan

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/brisk-go/brisk/internal/base/transcode"
)

const byteOrderMark = "\ufeff"

// sniff settles the encoding if the first bytes show it. Even the shortest document has four.
func (s *Scanner) sniff() {
	if !s.have(4) {
		return
	}
	var wide encoding.Encoding
	switch start := s.in.Buf[s.pos:s.in.End]; {
	case string(start[:2]) == "\x1f\x8b":
		s.fail(s.pos, "the document is compressed with gzip")
	case start[0]|start[1] == 0:
		wide = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case start[2]|start[3] == 0:
		wide = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	default:
		wide = transcode.UTF16Of(start[0], start[1])
	}
	if wide != nil {
		s.source.Reader, s.knowsEncoding = transcode.Reader(s.unread(), wide), true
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

// declaration reads the start of what begins with <!.
func (s *Scanner) declaration() {
	switch {
	case s.take("<!--"):
		s.section = &inComment
	case len(s.open) > 0 && s.take("<![CDATA["):
		s.section = &inCDATA
	case !s.sawRoot && !s.sawDoctype && (s.take("<!DOCTYPE") || s.take("<!doctype")):
		s.sawDoctype = true
		s.doctype()
	default:
		s.fail(s.pos, "<! must start a comment, a CDATA section inside an element, or the one DOCTYPE before the root element")
	}
}
