package profile

import (
	"cmp"
	"slices"
)

// The page stays light: boxes too thin to see are merged, until no more than maxBoxes remain.
const (
	maxBoxes = 5000
	maxDepth = 200
	thinnest = 4000 // as a fraction of the whole, at the first attempt
)

// A shade is the colour of a box. page.js lists them in the same order.
type shade int64

const (
	shadeOther shade = iota
	shadeOwn
	shadeCollector
	shadeUnknown // serialization, and then its two directions
	shadeEncode
	shadeDecode
)

// A flame is a flame graph as the page reads it.
type flame struct {
	Kind  Kind        `json:"kind"`
	Names [][3]string `json:"names"` // short name, name and file
	Boxes []box       `json:"boxes"` // each before its children

	names map[*function]int64
	least int64
}

// A box is its depth, its index in Names, its shade, its cost, and the serialization within that.
type box [5]int64

// A group is the stacks that pass through one box.
type group struct {
	boxKey
	stacks               []*stack
	value, serialization int64
}

// A function has a box for each shade, so that the coloured width is exactly the share.
type boxKey struct {
	*function
	shade shade
}

func (g *group) add(s *stack) {
	g.stacks = append(g.stacks, s)
	if g.value += s.value; s.serializes() {
		g.serialization += s.value
	}
}

func (r *Report) flame() *flame {
	root := group{boxKey: boxKey{function: &function{name: "all"}}}
	for i := range r.stacks {
		root.add(&r.stacks[i])
	}
	for least := r.Total/thinnest + 1; ; least *= 2 {
		f := &flame{Kind: r.Kind, names: map[*function]int64{}, least: least}
		if f.draw(&root, 0) {
			return f
		}
	}
}

var (
	thinCalls = &function{name: "(smaller calls)"}
	deepCalls = &function{name: "(deeper calls)"}
)

// draw adds g's box and those below it, and reports whether they fit.
func (f *flame) draw(g *group, depth int) bool {
	if _, ok := f.names[g.function]; !ok {
		f.names[g.function] = int64(len(f.Names))
		f.Names = append(f.Names, [3]string{shortName(g.name), g.name, g.file})
	}
	f.Boxes = append(f.Boxes, box{int64(depth), f.names[g.function], int64(g.shade), g.value, g.serialization})
	if g.function == thinCalls || g.function == deepCalls {
		return len(f.Boxes) <= maxBoxes
	}
	for _, child := range f.children(g, depth) {
		if !f.draw(child, depth+1) {
			return false
		}
	}
	return len(f.Boxes) <= maxBoxes
}

// children divides g's stacks by their next frame. Serialization comes first.
func (f *flame) children(g *group, depth int) []*group {
	widths := map[boxKey]int64{}
	for _, s := range g.stacks {
		if depth < len(s.frames) {
			widths[s.boxAt(depth, g.shade)] += s.value
		}
	}
	var children []*group
	byKey := map[boxKey]*group{}
	for _, s := range g.stacks {
		if depth >= len(s.frames) {
			continue
		}
		key := s.boxAt(depth, g.shade)
		switch {
		case depth == maxDepth:
			key = boxKey{deepCalls, s.leafShade(g.shade)}
		case widths[key] < f.least:
			key = boxKey{thinCalls, s.leafShade(g.shade)}
		}
		if byKey[key] == nil {
			byKey[key] = &group{boxKey: key}
			children = append(children, byKey[key])
		}
		byKey[key].add(s)
	}
	slices.SortStableFunc(children, func(a, b *group) int {
		return cmp.Or(cmp.Compare(b.serialization, a.serialization), cmp.Compare(b.value, a.value))
	})
	return children
}

func (s *stack) boxAt(depth int, parent shade) boxKey {
	f := s.frames[depth].function
	switch {
	case depth >= s.entry:
		return boxKey{f, s.leafShade(parent)}
	case parent == shadeCollector || f.marks&collects != 0:
		return boxKey{f, shadeCollector}
	case f.origin == own:
		return boxKey{f, shadeOwn}
	}
	return boxKey{f, shadeOther}
}

func (s *stack) leafShade(parent shade) shade {
	switch {
	case s.serializes():
		return shadeUnknown + shade(s.direction)
	case parent == shadeCollector:
		return shadeCollector
	}
	return shadeOther
}
