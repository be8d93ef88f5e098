package xmlscan

import (
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/internal/base/charset"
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
		if e := charset.Named(label); e != nil {
			s.source.Reader = transcode.Reader(s.unread(), e)
		} else {
			s.Stop(at, fmt.Sprintf("the encoding %.80q is not known (see WithCharsetReader)", label), nil)
		}
	}
}
