package xmlcodec

import (
	"slices"

	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A rank says how well an element or an attribute fits its field. A tag with no namespace takes a
// name in any, so <link> and <atom:link> compete for one field. The higher rank gets it, in either order.
type rank uint8

const (
	unfilled   rank = iota // of a field that nothing has been given to
	foreign                // it has a prefix; an element is in another namespace than its parent
	unprefixed             // an element in another namespace, with no prefix
	native
)

// A doubt is the fault of what has filled a field, and may yet be outranked.
type doubt struct {
	slot  int // in the stack of ranks
	fault error
}

// offer gives the element that has just started to m, unless it is outranked.
func (d *decoder) offer(r *record, m *member, offered rank) bool {
	if r.required != nil && r.requires(m) && d.isNil(m.plan) && !m.isNullable() {
		return d.reject(d.here(), "the element is nil, and a value is required", nil)
	}
	switch {
	case !d.claim(r, m, offered):
		return d.Leave(d.Depth())
	case offered == native:
		return d.element(m.plan, m.in(r.p))
	}
	depth, before := d.Depth(), d.stacks
	if d.element(m.plan, m.in(r.p)) {
		return true
	}
	d.cutBack(&before)
	return d.postponeFault(r, m, offered) && d.Leave(depth)
}

func (s *structPlan) requires(m *member) bool {
	return slices.ContainsFunc(s.required, func(r requirement) bool { return r.member == m })
}

// claim reports whether something of the offered rank may fill m.
func (d *decoder) claim(r *record, m *member, offered rank) bool {
	held := &d.ranks[r.ranks+m.slot]
	if *held == unfilled || *held == offered {
		*held = offered
		return true
	}
	return d.contest(r, m, offered)
}

// contest is claim for a field that something of another rank has filled.
func (d *decoder) contest(r *record, m *member, offered rank) bool {
	slot := r.ranks + m.slot
	if m.collects || offered < d.ranks[slot] {
		return m.collects
	}
	d.ranks[slot] = offered
	m.typ.At(m.in(r.p)).SetZero()
	if i := d.doubtAbout(r, slot); i >= 0 {
		d.doubts = slices.Delete(d.doubts, i, i+1)
	}
	return true
}

// doubtAbout returns the index of the doubt about one of r's slots, or -1.
func (d *decoder) doubtAbout(r *record, slot int) int {
	for i := len(d.doubts) - 1; i >= 0 && d.doubts[i].slot >= r.ranks; i-- {
		if d.doubts[i].slot == slot {
			return i
		}
	}
	return -1
}

// postponeFault turns the fault of what was given to m into a doubt, if that may yet be outranked.
func (d *decoder) postponeFault(r *record, m *member, offered rank) bool {
	_, inInput := d.fault.(*xmlscan.Error)
	if !inInput || offered == native || m.collects {
		return false
	}
	if slot := r.ranks + m.slot; d.doubtAbout(r, slot) < 0 {
		d.doubts = append(d.doubts, doubt{slot, d.fault})
	}
	d.fault = nil
	return true
}

// settleDoubts makes a fault of the first doubt beyond the given number, at the end of their struct.
func (d *decoder) settleDoubts(outer int) bool {
	if len(d.doubts) > outer {
		d.fault = d.doubts[outer].fault
	}
	return d.fault == nil
}
