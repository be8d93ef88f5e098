package xmlcodec

import (
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A qualifier is what a tag says of a name's namespace: the namespace itself, a prefix, or nothing.
type qualifier struct{ space, prefix string }

func (q *qualifier) isQualified() bool { return len(q.space)+len(q.prefix) > 0 }

// spaceAt returns the namespace that a qualified name has at the scanner's place.
func (q *qualifier) spaceAt(s *xmlscan.Scanner) string {
	if q.space != "" {
		return q.space
	}
	return s.SpaceOfPrefix(mem.AsBytes(q.prefix))
}

// A qualifiedName is a name as a tag gives it.
type qualifiedName struct {
	qualifier
	local string
}

func qualify(space, name string) qualifiedName {
	prefix, local, _ := strings.Cut(name, ":")
	if prefix == "" || local == "" {
		prefix, local = "", name
	}
	return qualifiedName{qualifier{space, prefix}, local}
}

// A table finds what takes a child element, or an attribute.
type table struct {
	entries []entry // in the order of the fields, which is most often that of the input
	byName  map[string]int
}

// An entry has the takers of one local name, with the qualified ones first. The first that fits gets it.
type entry struct {
	name   string
	takers []taker
}

// A taker is a field, or a step on the path to one.
type taker struct {
	qualifier
	member *member // nil for a step
	inner  *table  // of the fields whose paths go through a step
}

// add enters a field. As in encoding/xml, its namespace holds for each step of its path.
func (t *table) add(space string, path []string, m *member) {
	name := qualify(space, path[0])
	e := t.entryFor(name.local)
	added := taker{qualifier: name.qualifier, member: m}
	if len(path) > 1 {
		added.member, added.inner = nil, e.stepFor(name.prefix)
		added.inner.add(space, path[1:], m)
	}
	place := len(e.takers)
	for added.isQualified() && place > 0 && !e.takers[place-1].isQualified() {
		place--
	}
	e.takers = slices.Insert(e.takers, place, added)
}

func (t *table) entryFor(local string) *entry {
	if t.byName == nil {
		t.byName = map[string]int{}
	}
	i, ok := t.byName[local]
	if !ok {
		i = len(t.entries)
		t.byName[local], t.entries = i, append(t.entries, entry{name: local})
	}
	return &t.entries[i]
}

// stepFor returns the table that all the steps with one prefix share.
func (e *entry) stepFor(prefix string) *table {
	for _, t := range e.takers {
		if t.inner != nil && t.prefix == prefix {
			return t.inner
		}
	}
	return new(table)
}

// takerOf returns the taker of an attribute, or nil.
func (e *entry) takerOf(a *xmlscan.Attr, s *xmlscan.Scanner) *taker {
	for i := range e.takers {
		t := &e.takers[i]
		if !t.isQualified() || t.spaceAt(s) == s.SpaceOf(&a.Name) {
			return t
		}
	}
	return nil
}

// fewEntries is how many are searched faster than a map is.
const fewEntries = 12

// find returns the entry for a name, or nil. *next is where it looks first, and is moved on.
func (t *table) find(name []byte, next *int) *entry {
	if i := *next; i < len(t.entries) && t.entries[i].name == string(name) {
		*next++
		return &t.entries[i]
	}
	i, ok := 0, false
	if len(t.entries) > fewEntries {
		i, ok = t.byName[string(name)]
	} else {
		for i < len(t.entries) && t.entries[i].name != string(name) {
			i++
		}
		ok = i < len(t.entries)
	}
	if !ok {
		return nil
	}
	*next = i + 1
	return &t.entries[i]
}
