package gobcodec

import (
	"fmt"
	"maps"

	"github.com/brisk-go/brisk/internal/base/limit"
)

const (
	maxDepth = 10000
	// maxTypes bounds what a stream's schema can make its reader keep.
	maxTypes = 10000
)

// The types that need no definition.
const (
	boolID typeID = 1 + iota
	intID
	uintID
	floatID
	bytesID
	stringID
	complexID
	interfaceID
	firstOwnID typeID = 64
)

// The kinds of definition, by the number of the field that holds each. Those after these encode themselves.
const (
	arrayKind = iota
	sliceKind
	structKind
	mapKind
	kinds = 7
)

// A definition has the types of a struct's fields, of a map's keys and elements, or of a list's elements.
type definition struct {
	kind  int
	parts []typeID
	frame []byte // if it comes from a stream
}

// A checker walks a message before encoding/gob does. That package trusts the counts that it reads,
// recurses as deep as its input leads it, and knows no limits.
type checker struct {
	cursor
	types  map[typeID]definition
	shared bool // types must be copied before it is changed
	inline int  // how many definitions have come inside the value
	depth  int
	items  int
	// In a stream, these are the types that the message defines, and those that its interfaces hold.
	defined, held []typeID
}

// schema reads definitions, and then the type of the value that follows them. It also
// returns where they end.
func (c *checker) schema() (id typeID, end int) {
	for {
		end = c.pos
		c.nextFrame()
		start := c.pos
		if id = c.typeID(); id >= 0 {
			return id, end
		}
		c.define(-id, start)
		if c.endFrame(); c.err != nil {
			return 0, end
		}
	}
}

func (c *checker) endFrame() {
	if c.pos != c.end {
		c.fail("a frame has bytes left over", nil)
	}
}

// nextField returns the number of a struct's next field, of which it has n, or -1 after the last.
func (c *checker) nextField(last, n int) int {
	delta := c.uint()
	if delta >= uint64(n-last) {
		c.fail("a field's number is out of range", nil)
	}
	if delta == 0 || c.err != nil {
		return -1
	}
	return last + int(delta)
}

// fields calls read for each field that is present.
func (c *checker) fields(n int, read func(field int)) {
	for i := c.nextField(-1, n); i >= 0; i = c.nextField(i, n) {
		read(i)
	}
}

// named reads a name and a type's number, which is how both a type and a field are described.
func (c *checker) named() (id typeID) {
	c.fields(2, func(field int) {
		if field == 0 {
			c.skipBytes()
		} else {
			id = c.typeID()
		}
	})
	return id
}

// define reads the rest of the definition that begins at start.
func (c *checker) define(id typeID, start int) {
	if _, again := c.types[id]; again || id < firstOwnID {
		c.fail("a type is defined twice", nil)
	} else if len(c.types) == maxTypes {
		c.fail(fmt.Sprintf("more than %d types are defined", maxTypes), nil)
	}
	d := definition{kind: c.nextField(-1, kinds)}
	if d.kind >= 0 {
		c.readParts(&d)
	}
	if d.kind < 0 || c.uint() != 0 {
		c.fail("a type's definition is malformed", nil)
	}
	if c.shared {
		c.types, c.shared = maps.Clone(c.types), false
	}
	if c.types == nil {
		c.types = map[typeID]definition{}
	}
	if c.window != nil && c.err == nil {
		d.frame = appendFrame(nil, c.data[start:c.pos])
		c.defined = append(c.defined, id)
	}
	c.types[id] = d
}

func (c *checker) readParts(d *definition) {
	fields := [kinds]int{arrayKind: 2, sliceKind: 1, structKind: 1, mapKind: 2}[d.kind]
	if d.kind != structKind {
		d.parts = make([]typeID, fields)
	}
	c.fields(1+fields, func(field int) {
		switch {
		case field == 0:
			c.named()
		case d.kind == structKind:
			for n := c.uint(); n > 0 && c.err == nil; n-- {
				d.parts = append(d.parts, c.named())
			}
		case d.kind == arrayKind && field == 2:
			c.uint() // its length, which each value repeats
		default:
			d.parts[field-1] = c.typeID()
		}
	})
	if d.kind == arrayKind {
		d.parts = d.parts[:1]
	}
}

// whole reads a value that isn't part of another. Unless it is a struct, a zero comes first.
func (c *checker) whole(id typeID) {
	if d, ok := c.types[id]; (!ok || d.kind != structKind) && c.uint() != 0 {
		c.fail("a value doesn't start as its type requires", nil)
	}
	c.value(id)
}

func (c *checker) value(id typeID) {
	switch id {
	case boolID, intID, uintID, floatID:
		c.uint()
		return
	case complexID:
		c.uint()
		c.uint()
		return
	case bytesID, stringID:
		c.skipBytes()
		return
	}
	d, defined := c.types[id]
	if defined && d.kind > mapKind {
		c.skipBytes()
		return
	}
	deepest := limit.Within(c.limits.MaxDepth, maxDepth)
	switch c.depth++; {
	case c.depth > deepest:
		c.exceed("MaxDepth", deepest)
	case id == interfaceID:
		c.dynamic()
	case !defined:
		c.fail("a value has a type that was never defined", nil)
	case d.kind == structKind:
		for i := c.nextField(-1, len(d.parts)); i >= 0; i = c.nextField(i, len(d.parts)) {
			c.value(d.parts[i])
		}
	default:
		c.list(d.parts)
	}
	c.depth--
}

// list reads an array, a slice or a map. Each element takes a byte at least, so a false count soon fails.
func (c *checker) list(parts []typeID) {
	for n := c.uint(); n > 0 && c.err == nil; n-- {
		if c.items++; c.limits.MaxElements > 0 && c.items > c.limits.MaxElements {
			c.exceed("MaxElements", c.limits.MaxElements)
		}
		for _, id := range parts {
			c.value(id)
		}
	}
}

// dynamic reads an interface's value. A plain encoder defines its type on the spot, and
// then starts a new frame, or else a new length if this is inside another interface.
func (c *checker) dynamic() {
	if c.skipBytes() == 0 {
		return
	}
	at := c.pos
	id := c.typeID()
	for ; id < 0; id = c.typeID() {
		c.inline++
		if c.define(-id, at); c.pos < c.end {
			c.uint()
		} else {
			c.nextFrame()
		}
		at = c.pos
	}
	if c.window != nil && id >= firstOwnID {
		c.held = append(c.held, id)
	}
	size := c.uint()
	start, inline := c.pos, c.inline
	if c.whole(id); c.inline == inline && uint64(c.pos-start) != size {
		c.fail("an interface's value isn't as long as it says", nil)
	}
}
