package migrate

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
)

// pinCorners keeps each import of a peer through which a corner can be reached.
func (m *migration) pinCorners() {
	type pin struct {
		owner  *node
		corner *corner
	}
	pinned := map[pin]bool{} // one call is reason enough
	r := reacher{m, map[hiddenKey]reached{}}
	for _, call := range append(m.peerCalls, m.hiddenCalls()...) {
		found := r.reachedBy(call)
		for i := range corners {
			c := &corners[i]
			where, ok := found[c]
			if !ok || call.owners == nil || slices.Contains(m.Accept, c.name) {
				continue
			}
			text := "it " + c.does + where
			if c.name != "" {
				text += " [" + c.name + "]"
				m.cornersReached[c.name] = true
			}
			for _, owner := range call.owners {
				if !pinned[pin{owner, c}] {
					pinned[pin{owner, c}] = true
					owner.pin(call.pos, "%s", text)
				}
			}
		}
	}
}

// hiddenCalls stands for what may be done with a peer's decoder or encoder once it is in an interface.
func (m *migration) hiddenCalls() (calls []peerCall) {
	peers := map[*node]*source{}
	for _, f := range m.files {
		for _, s := range f.sites {
			if s.source.isPeer() {
				peers[&s.node], peers[m.graph.keyed[s.source]] = s.source, s.source
			}
		}
	}
	methods := map[string][]string{"json.Decoder": {"Decode"}, "json.Encoder": {"Encode", "SetIndent"}}
	for _, value := range m.graph.erased {
		for _, o := range m.graph.reachable(value.typ, true) {
			for _, name := range methods[o.name] {
				if from := peers[o.node]; from != nil && gotype.Method(value.typ, name) != nil {
					calls = append(calls, peerCall{source: from, owners: []*node{o.node}, name: name, pos: value.pos, value: anyType, filled: true})
				}
			}
		}
	}
	return calls
}

// cornerAdvice says how to swap the imports that corners have kept.
func (m *migration) cornerAdvice() []string {
	if len(m.cornersReached) == 0 {
		return nil
	}
	return []string{"Some imports stay because a swap could change what the program writes or reads: see docs/migrate.md#corners.\n" +
		"For those of the corners that don't matter to you, add --accept " + strings.Join(slices.Sorted(maps.Keys(m.cornersReached)), ",")}
}

// reached has the corners that a value reaches, each with words that say where.
type reached map[*corner]string

func (r reached) add(c *corner, where string) {
	if _, known := r[c]; !known {
		r[c] = where
	}
}

// A reacher finds the corners that calls reach.
type reacher struct {
	*migration
	hidden map[hiddenKey]reached // by way of an interface, which is the same for all calls
}

type hiddenKey struct {
	trip
	onlyPointers bool
}

func (r reacher) reachedBy(call peerCall) reached {
	found, from := reached{}, call.source.peer
	for i := range corners {
		if c := &corners[i]; c.call != nil && slices.Contains(c.peers, from) && c.call(call) {
			found.add(c, "")
		}
	}
	if call.way() == 0 {
		return found
	}
	t := trip{
		peer: from, way: call.way(), filled: call.way() == decoding && call.filled,
		knowsOmitzero: from.omitzeroSince != "" && semver.Compare(r.versions[from], from.omitzeroSince) >= 0,
	}
	w := walk{found: found, seen: map[visit]bool{}}
	w.value(t, call.value, "")
	if w.metInterface || w.metParameter {
		// A new target's interfaces are nil, and decoding goes into a filled one only if it holds a pointer.
		if t.way == encoding || t.filled || w.metParameter {
			for c, where := range r.throughInterface(hiddenKey{t, t.way == decoding && !w.metParameter}) {
				found.add(c, where)
			}
		}
		w.value(t, types.Typ[types.String], ", which an interface may hold")
		w.value(t, types.Typ[types.Float64], ", which an interface may hold")
	}
	return found
}

// throughInterface returns the corners of all that the program puts into interfaces and type parameters.
func (r reacher) throughInterface(key hiddenKey) reached {
	if r.hidden[key] == nil {
		w := walk{found: reached{}, seen: map[visit]bool{}}
		for _, onlyPointers := range []bool{key.onlyPointers, false} {
			for _, value := range r.graph.erased {
				if !onlyPointers || isPointer(value.typ) {
					w.value(key.trip, value.typ, fmt.Sprintf(", which may get here from %s", r.position(value.pos)))
				}
			}
			if !w.metParameter { // a *T may point to any type argument
				break
			}
		}
		r.hidden[key] = w.found
	}
	return r.hidden[key]
}

// A walk visits the parts of values, the shallowest first.
type walk struct {
	found                      reached
	seen                       map[visit]bool
	metInterface, metParameter bool
}

type visit struct {
	typ         types.Type
	addressable bool
}

// value walks one of type t. Unless it is a call's argument, source says how it gets there.
func (w *walk) value(on trip, t types.Type, source string) {
	whole := part{trip: on, typ: types.Unalias(t), isArgument: source == ""}
	for queue := []part{whole}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for i := range corners {
			c := &corners[i]
			if _, known := w.found[c]; !known && c.ways&p.way != 0 && slices.Contains(c.peers, p.peer) && c.part(p) {
				w.found[c] = ": " + describePart(whole.typ, p) + source
			}
		}
		_, isParameter := p.typ.(*types.TypeParam)
		w.metParameter = w.metParameter || isParameter
		w.metInterface = w.metInterface || isInterface(p.typ)
		if v := (visit{p.typ, p.addressable}); !w.seen[v] {
			w.seen[v] = true
			queue = append(queue, p.inner()...)
		}
	}
}

// describePart returns words such as "shop.User.Password is a shop.secret".
func describePart(whole types.Type, p part) string {
	if p.path == "" {
		return "the value is a " + shortName(p.typ)
	}
	return fmt.Sprintf("%s%s is a %s", shortName(gotype.Pointee(whole)), p.path, shortName(p.typ))
}
