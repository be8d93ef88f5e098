package xmlscan

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/brisk-go/brisk/internal/base/transcode"
)

// useEncoding reads the rest of the document in the encoding that it has declared.
func (s *Scanner) useEncoding(label string, at int64) {
	switch name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(label)); {
	case name == "" || name == "utf8":
	case strings.HasPrefix(name, "utf16") || strings.HasPrefix(name, "utf32"):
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
	default:
		switch e := encodingNamed(label, name); e {
		case nil:
			s.Stop(at, fmt.Sprintf("the encoding %.80q is not known (see WithCharsetReader)", label), nil)
		case charmap.Windows1252:
			s.source.Reader = transcode.Latin1(s.unread())
		case japanese.ISO2022JP:
			s.source.Reader = transcode.Reader(s.unread(), stateful{e})
		default:
			s.source.Reader = transcode.Reader(s.unread(), e)
		}
	}
}

// encodingNamed returns what browsers take one of the labels for, or else IANA, or else nil.
func encodingNamed(labels ...string) encoding.Encoding {
	for _, label := range labels {
		e, _ := htmlindex.Get(label)
		if e == nil || e == encoding.Replacement {
			e, _ = ianaindex.IANA.Encoding(label)
		}
		if e != nil {
			return e
		}
	}
	return nil
}

// A stateful encoding can't decode a text twice, as transcode does where it finds U+FFFD.
// So its decoder gives a character that XML doesn't allow in place of that.
type stateful struct{ encoding.Encoding }

func (e stateful) NewDecoder() *encoding.Decoder {
	disallow := runes.Map(func(r rune) rune {
		if r == utf8.RuneError {
			return '\uffff'
		}
		return r
	})
	return &encoding.Decoder{Transformer: transform.Chain(e.Encoding.NewDecoder(), disallow)}
}
