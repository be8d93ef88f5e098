package transcode

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/transform"
)

// A Charset reads text as UTF-8, with bytes that are not UTF-8 for each malformed character.
type Charset func(io.Reader) io.Reader

// Named returns the character set that browsers know by a name, or else IANA, or else nil.
func Named(name string) Charset {
	switch e := encodingNamed(name, strings.NewReplacer("-", "", "_", "").Replace(name)); e {
	case nil:
		return nil
	case charmap.Windows1252:
		return Latin1
	case japanese.ISO2022JP, simplifiedchinese.HZGB2312:
		return func(r io.Reader) io.Reader { return transform.NewReader(steadyReader{r}, spoiler{e.NewDecoder()}) }
	default:
		return func(r io.Reader) io.Reader { return Reader(r, e) }
	}
}

func encodingNamed(names ...string) encoding.Encoding {
	for _, name := range names {
		e, _ := htmlindex.Get(name)
		if e == nil || e == encoding.Replacement {
			e, _ = ianaindex.IANA.Encoding(name)
		}
		if e != nil {
			return e
		}
	}
	return nil
}

// A spoiler is the checker of a decoder that has state, and so can't decode a text twice.
// Those encodings have no U+FFFD of their own, so it makes each one invalid.
type spoiler struct{ transform.Transformer }

func (s spoiler) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = s.Transformer.Transform(dst, src, atEOF)
	copy(dst, bytes.ReplaceAll(dst[:written], replacement, []byte("\xff\xff\xff")))
	return written, read, err
}
