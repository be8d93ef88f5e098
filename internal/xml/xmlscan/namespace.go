package xmlscan

import "fmt"

const (
	xmlns = "xmlns"
	// XMLSpace is the namespace of the prefix xml.
	XMLSpace = "http://www.w3.org/XML/1998/namespace"
	// maxSpace bounds a namespace's name, which each element that uses it may have to be told again.
	maxSpace = 8 << 10
)

// A binding gives a prefix its namespace. The default namespace has the empty prefix.
type binding struct {
	prefix, space string
	hides         int // the number of the binding that the prefix had before, or 0
}

// namespaces holds the bindings in scope, which are numbered from 1.
type namespaces struct {
	bindings     []binding
	byPrefix     map[string]int
	defaultSpace string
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
		s.stop(a.Offset, fmt.Sprintf("the name of a namespace has more than %d bytes", maxSpace), nil)
	}
	if s.byPrefix == nil {
		s.byPrefix = map[string]int{}
	}
	b := binding{prefix, string(a.Value), s.byPrefix[prefix]}
	s.bindings = append(s.bindings, b)
	if s.byPrefix[prefix] = len(s.bindings); prefix == "" {
		s.defaultSpace = b.space
	}
}

// unbind leaves the first keep bindings.
func (n *namespaces) unbind(keep int) {
	for ; len(n.bindings) > keep; n.bindings = n.bindings[:len(n.bindings)-1] {
		if b := &n.bindings[len(n.bindings)-1]; b.hides == 0 {
			delete(n.byPrefix, b.prefix)
		} else {
			n.byPrefix[b.prefix] = b.hides
		}
	}
	n.defaultSpace, _ = n.Bound(nil)
}

// Bound returns the namespace that a declaration in scope gives to a prefix.
func (n *namespaces) Bound(prefix []byte) (space string, ok bool) {
	if number := n.byPrefix[string(prefix)]; number > 0 {
		return n.bindings[number-1].space, true
	}
	return "", false
}

// Space returns the namespace of the element that has just started.
func (s *Scanner) Space() string {
	if s.Name.local == 0 && string(s.Name.Full) != xmlns {
		return s.defaultSpace
	}
	return s.SpaceOf(&s.Name)
}

// SpaceOf returns the namespace of one of its attributes. As in encoding/xml,
// a prefix that was never declared stands for itself.
func (s *Scanner) SpaceOf(name *Name) string {
	switch prefix := name.Prefix(); string(prefix) {
	case "":
		return ""
	case xmlns:
		return xmlns
	case "xml":
		return XMLSpace
	default:
		if space, ok := s.Bound(prefix); ok {
			return space
		}
		return string(prefix)
	}
}
