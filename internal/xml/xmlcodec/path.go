package xmlcodec

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A step is one name of a path.
type step struct {
	local    string // or "*"
	space    string
	hasSpace bool
	anyDepth bool // it follows //
}

// A path selects elements.
type path []step

// A stepSet has a bit for each step that an element could match next. The one after the last is a match.
type stepSet uint64

const maxSteps = 63

func parsePath(text string) (p path, err error) {
	rest := strings.TrimPrefix(text, "/")
	if text == "" {
		rest = "*"
	}
	for more := true; more && err == nil; {
		var s step
		if rest, s.anyDepth = strings.CutPrefix(rest, "/"); strings.HasPrefix(rest, "{") {
			s.space, rest, s.hasSpace = strings.Cut(rest[1:], "}")
		}
		s.local, rest, more = strings.Cut(rest, "/")
		switch p = append(p, s); {
		case len(p) > maxSteps:
			err = fmt.Errorf("it has more than %d steps", maxSteps)
		case s.local == "":
			err = errors.New("a name or a } is missing")
		case strings.Contains(s.local, ":"):
			err = errors.New("a prefix has no meaning here: leave it out, or write {namespace}name")
		case s.local != "*" && !xmlscan.IsLocalName(s.local):
			err = fmt.Errorf("%q is not a name", s.local)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("xmlstream: invalid path %q: %w", text, err)
	}
	return p, nil
}

// enter returns the set for the children of the element that has just started, given its parent's.
func (p path) enter(parent stepSet, s *xmlscan.Scanner) (set stepSet) {
	for ; parent != 0; parent &= parent - 1 {
		i := bits.TrailingZeros64(uint64(parent))
		t := &p[i]
		if t.anyDepth {
			set |= 1 << i
		}
		if (t.local == string(s.Name.Local()) || t.local == "*") && (!t.hasSpace || t.space == s.Space()) {
			set |= 2 << i
		}
	}
	return set
}
