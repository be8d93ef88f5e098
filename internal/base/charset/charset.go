// Package charset finds a character set by its name. It brings the tables of all of them, a megabyte,
// into a program, and so is apart from transcode.
package charset

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// Named returns the encoding that browsers know by a name, or else IANA, or else nil.
func Named(name string) encoding.Encoding {
	for _, name := range [...]string{name, strings.NewReplacer("-", "", "_", "").Replace(name)} {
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
