package xmlscan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/brisk-go/brisk/internal/base/streamio"
)

const (
	xmlns = "xmlns"
	// XMLSpace is the namespace of the prefix xml.
	XMLSpace = "http://www.w3.org/XML/1998/namespace"
	// maxSpace bounds a namespace's name, which each element that uses it may have to be told again.
	maxSpace = 8 << 10
)

// A Binding gives a prefix its namespace. The default namespace has the empty prefix.
type Binding struct {
	Prefix, Space string
	// Offset is where it is declared, which tells it from any other.
	Offset int64
	number int // its own
	hides  int // the number of the binding that the prefix had before, or 0
}

// namespaces holds the bindings in scope, which are numbered from 1.
type namespaces struct {
	bindings     []Binding
	byPrefix     map[string]int
	defaultSpace string
	recent       int // the number of the binding that Bound found last, or 0
}

// declare makes the binding that a stands for, if any.
func (s *Scanner) declare(a *Attr) {
	var prefix string
	if string(a.Prefix()) == xmlns {
		prefix = string(a.Local())
	} else if string(a.Full) != xmlns {
		return
	}
	if len(a.Value) > maxSpace {
		s.Stop(a.Offset, fmt.Sprintf("the name of a namespace has more than %d bytes", maxSpace), nil)
	}
	if s.byPrefix == nil {
		s.byPrefix = map[string]int{}
	}
	b := Binding{prefix, string(a.Value), a.Offset, len(s.bindings) + 1, s.byPrefix[prefix]}
	s.bindings, s.recent = append(s.bindings, b), 0
	if s.byPrefix[prefix] = len(s.bindings); prefix == "" {
		s.defaultSpace = b.Space
	}
}

// unbind leaves the first keep bindings.
func (n *namespaces) unbind(keep int) {
	for _, b := range slices.Backward(n.bindings[keep:]) {
		if b.hides == 0 {
			delete(n.byPrefix, b.Prefix)
		} else {
			n.byPrefix[b.Prefix] = b.hides
		}
	}
	clear(n.bindings[keep:])
	n.bindings, n.recent = n.bindings[:keep], 0
	n.defaultSpace = ""
	if b := n.Bound(nil); b != nil {
		n.defaultSpace = b.Space
	}
}

// trim lets go of the room that many bindings have needed.
func (n *namespaces) trim() {
	if fitted := streamio.Fitted(n.bindings); cap(fitted) < cap(n.bindings) {
		n.bindings, n.byPrefix = fitted, maps.Collect(maps.All(n.byPrefix))
	}
}

// Bound returns the binding in scope for a prefix, or nil. It lasts until the next token is read.
func (n *namespaces) Bound(prefix []byte) *Binding {
	if n.recent == 0 || n.bindings[n.recent-1].Prefix != string(prefix) {
		n.recent = n.byPrefix[string(prefix)]
	}
	if n.recent == 0 {
		return nil
	}
	return &n.bindings[n.recent-1]
}

// InScope reports whether the element that has declared b is still open.
func (n *namespaces) InScope(b Binding) bool {
	return b.number <= len(n.bindings) && n.bindings[b.number-1].Offset == b.Offset
}

// DefaultSpace returns the namespace of an element that would start here with no prefix.
func (n *namespaces) DefaultSpace() string { return n.defaultSpace }

// Space returns the namespace of the element that has just started.
func (s *Scanner) Space() string {
	if s.Name.local == 0 && string(s.Name.Full) != xmlns {
		return s.defaultSpace
	}
	return s.SpaceOf(&s.Name)
}

// SpaceOf returns the namespace of one of its attributes.
func (s *Scanner) SpaceOf(name *Name) string { return s.SpaceOfPrefix(name.Prefix()) }

// SpaceOfPrefix returns the namespace that a prefix has here. As in encoding/xml,
// one that was never declared stands for itself.
func (s *Scanner) SpaceOfPrefix(prefix []byte) string {
	switch string(prefix) {
	case "":
		return ""
	case xmlns:
		return xmlns
	case "xml":
		return XMLSpace
	default:
		if b := s.Bound(prefix); b != nil {
			return b.Space
		}
		return string(prefix)
	}
}
