package xmlcodec

import (
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A nearMiss looks for an element that a path was meant to select, until one has matched.
// It tells a mistaken path from a list that is empty.
type nearMiss struct {
	// inside and beside describe the first element that is named much as the path's last step, within
	// the parent that the path gives it and next to that parent.
	inside, beside string
	// parentIsFilled says that the parent has other children. An empty one is an empty list, whatever is beside it.
	parentIsFilled bool
	parentDepth    int // of the parent that is open, or 0
}

// visit looks at an element that has just started, and doesn't match p. It gets the sets of
// the element around it and of itself, and reports whether what is in the element needs a look too.
func (n *nearMiss) visit(p path, outer, own stepSet, s *xmlscan.Scanner) bool {
	if n.inside != "" {
		return false
	}
	last, depth := len(p)-1, s.Depth()
	if depth <= n.parentDepth {
		n.parentDepth = 0
	}
	isChild := outer&(1<<last) != 0
	if isChild && n.parentDepth == 0 {
		n.parentDepth, n.parentIsFilled = depth-1, true
	}
	isBeside := last > 0 && outer&(1<<(last-1)) != 0 && own&(1<<last) == 0
	name, isInside := p[last].local, isChild || n.parentDepth > 0
	switch {
	case isChild && name == "*", isInside && resembles(s.Name.Local(), name):
		n.inside = describe(s)
	case isBeside && n.beside == "" && resembles(s.Name.Local(), name):
		n.beside = describe(s)
	}
	return isInside
}

// found describes the element that came close, or is "".
func (n *nearMiss) found() string {
	if n.inside == "" && n.parentIsFilled {
		return n.beside
	}
	return n.inside
}

// resembles reports whether two names differ only in case and punctuation.
func resembles(written []byte, name string) bool {
	letters := func(r rune) rune {
		if strings.ContainsRune("-_.", r) {
			return -1
		}
		return r
	}
	return strings.EqualFold(strings.Map(letters, mem.AsString(written)), strings.Map(letters, name))
}

func describe(s *xmlscan.Scanner) string {
	return fmt.Sprintf("%s at %.200q", stepName(s), s.Path(s.Depth()))
}

// stepName spells the name of the element that has just started as a path does.
func stepName(s *xmlscan.Scanner) string {
	if space := s.Space(); space != "" {
		return fmt.Sprintf("{%.200s}%.80s", space, s.Name.Local())
	}
	return fmt.Sprintf("%.80s", s.Name.Local())
}
