package jsondec

import (
	"math/rand/v2"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/compat"
)

// This file gives single values to a standard decoder: those with an UnmarshalJSONFrom, and for v2 whatever
// else the engine leaves. A method or an error may ask that decoder where it is, so it has to come through the text.
//
// It comes only when it is needed, and quickly. It reads a copy, in which all that it would skip has been
// blanked: a member whole, and an element but for one digit. That keeps every offset, depth and pointer.

// A follower is that decoder.
type follower struct {
	reader *compat.Reader
	text   []byte // the copy, or nil if this call has made none; a method may keep parts of it
	at     int    // the end of what the reader has read, in the decoder's text, or -1 if it is lost
	exact  bool   // nothing may be blanked, since a method has peeked beyond its value
	spent  int    // about what following has cost, in bytes that the standard library could have decoded
}

const (
	// visitCost is what the follower's way to a value and back adds to spent.
	visitCost = 24
	// maxMeasuredDepth bounds the arrays and objects within each other whose ends are sought, as each costs a pass.
	maxMeasuredDepth = 16
)

// viaFollower has the standard library decode the valid value from i to end into the target that v points to.
func (d *decoder) viaFollower(i, end int, v any, options ...compat.Options) error {
	f := &d.follower
	if f.text == nil || f.at < 0 || f.at > i {
		d.restartFollower()
	}
	if !d.leadTo(i) {
		f.exact = true
		d.restartFollower()
		d.leadTo(i)
	}
	err := f.reader.Decode(v, options...)
	f.at, f.spent = end, f.spent+end-i+visitCost
	if d.origin+f.reader.Offset() != end {
		f.at = -1
	}
	return err
}

// restartFollower puts the follower before the whole value.
func (d *decoder) restartFollower() {
	f, whole := &d.follower, d.Bytes(d.origin, d.inputEnd())
	if f.reader == nil {
		f.reader = new(compat.Reader)
	}
	f.text, f.at = append([]byte(nil), whole...), d.origin
	f.reader.Reset(f.text, d.standardOptions())
}

// leadTo takes the follower to just before the value at target, and reports whether it has come there.
func (d *decoder) leadTo(target int) bool {
	f := &d.follower
	depth, inObject, begun := f.reader.Place()
	blankFrom := f.at // what lies between this and f.at is still to be blanked
	for {
		// Find the next member or element, and its value.
		c, start := d.Peek(f.at)
		if c == ',' {
			c, start = d.Peek(start + 1)
		}
		value, end := start, start+1
		if inObject && c == '"' {
			_, colon := d.Peek(d.StringEnd(start))
			c, value = d.Peek(colon + 1)
		}
		enters := value == target || isCloser(c) || isContainer(c) && depth >= maxMeasuredDepth
		if !enters {
			end = d.EndOfValid(value)
			enters = end > target
		}
		if !enters && inObject && !f.exact {
			f.at = end
			continue
		}

		// The reader must see this one. Before an object's first name, no comma may be left.
		if inObject && !begun && !isCloser(c) {
			f.at = start
		}
		d.blank(blankFrom, f.at)
		if value > start && !f.reader.PassToken() {
			return false
		}
		var ok bool
		switch {
		case value == target:
			return true
		case enters:
			ok, end = f.reader.PassToken(), value+1
		case f.exact:
			ok = f.reader.PassValue()
		default:
			d.blank(value, end)
			f.text[value-d.origin] = '0'
			ok = f.reader.PassToken()
		}
		if !ok {
			return false
		}
		f.at, blankFrom = end, end
		depth, inObject, begun = f.reader.Place()
	}
}

const spaces = "                                                                "

// blank makes the follower's copy of the text from i to j white space.
func (d *decoder) blank(i, j int) {
	for part := d.follower.text[i-d.origin : j-d.origin]; len(part) > 0; {
		part = part[copy(part, spaces):]
	}
}

// dismissFollower ends a call that has used the follower.
func (d *decoder) dismissFollower() {
	f := &d.follower
	d.root.rival.note(4*f.spent > 3*(d.end-d.start))
	f.reader.Reset(nil, nil)
	*f = follower{reader: f.reader}
}

// A rivalry remembers that the follower has done most of the work on a type's last message. The engine's
// passes are then only a cost, and the standard library is given the next messages whole.
type rivalry struct{ lost atomic.Bool }

// retryEvery is about how many messages go to the standard library before the engine tries again.
const retryEvery = 256

func (r *rivalry) note(lost bool) {
	if r.lost.Load() != lost {
		r.lost.Store(lost)
	}
}

// concedes reports whether to give a message to the standard library.
func (r *rivalry) concedes() bool {
	if !r.lost.Load() {
		return false
	}
	if rand.Uint32()%retryEvery == 0 {
		r.lost.Store(false)
	}
	return true
}

// standardOptions returns the options with which the standard library does what d's call does.
func (d *decoder) standardOptions() compat.Options {
	if d.isV2() {
		return d.root.v2.options
	}
	known := &optionsV1[d.Flags&(ExactCase|UniqueKeys|UseNumber|RejectUnknown)]
	if known.Load() == nil {
		var f compat.Flags
		if d.has(ExactCase) {
			f.Given |= compat.MatchCaseInsensitiveNames
		}
		if d.has(UniqueKeys) {
			f.Given |= compat.AllowDuplicateNames
		}
		if d.has(RejectUnknown) {
			f.Given, f.On = f.Given|compat.RejectUnknownMembers, compat.RejectUnknownMembers
		}
		known.Store(new(f.OptionsV1(d.has(UseNumber))))
	}
	return *known.Load()
}

// optionsV1 has the result of standardOptions, by the flags that it depends on.
var optionsV1 [2 * RejectUnknown]atomic.Pointer[compat.Options]
