package jsondec

import (
	"unsafe"

	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file holds a value to the options' rules while it is decoded.
//
// The limits are settled first, by a quick count. A struct knows which fields it has had, and a map that
// is smaller than its object has had a name twice. The text watches strings, and the names that are skipped.
//
// To break a rule is then like a syntax error: validate reports it, so it is known before any step that
// can't be taken back, and if it comes to light later, the target is put back as it was.

// decodeWithRules is decode for a text that is to be one value within the options' rules.
// Its error for a broken rule comes before that for a later syntax error, which is left to the caller.
func (d *decoder) decodeWithRules(p unsafe.Pointer, o *Options) error {
	err := d.decodeWatched(p, o, 0)
	if !d.broken {
		return err
	}
	flaw := d.flaw
	d.flaw = nil
	if flaw == nil {
		end := d.Skip(0, 0)
		if end < 0 {
			end = d.Scanned()
		}
		flaw = d.FirstFlaw(&d.checker, 0, end)
	}
	if flaw == nil {
		return nil
	}
	return d.locate(flaw, 0)
}

// decodeWatched is decode, but a value that breaks a rule counts as broken.
// It lies in limitDepth arrays and objects.
func (d *decoder) decodeWatched(p unsafe.Pointer, o *Options, limitDepth int) (err error) {
	d.rules, d.flaw = o.rules(), nil
	d.Watch(d.rules, d.startDepth, limitDepth)
	if d.SurelyWithinLimits(d.start) || d.validate() {
		err = d.decode(p)
	}
	d.Unwatch()
	d.rules = jsonscan.Rules{}
	return err
}

// keepsRules ends the watch over a value that a scan has found valid, and gives the verdict.
func (d *decoder) keepsRules() bool {
	hasDoubt := d.HasDoubt()
	d.Unwatch()
	if hasDoubt {
		d.flaw = d.FirstFlaw(&d.checker, d.start, d.end)
	}
	return d.flaw == nil
}

// A fieldSet has a bit for each field that an object has had, by its number.
type fieldSet []uint64

// unknownMember is the number of every member that has no field.
const unknownMember = 0

// add reports whether the set had number already.
func (s fieldSet) add(number uint32) (had bool) {
	word, bit := &s[number/64], uint64(1)<<(number%64)
	had = *word&bit != 0
	*word |= bit
	return had
}

// emptyFieldSet returns the set for the object that has just been entered.
func (d *decoder) emptyFieldSet(o *structPlan) fieldSet {
	for len(d.fieldSets) <= d.depth {
		d.fieldSets = append(d.fieldSets, nil)
	}
	words := len(o.fields)/64 + 1
	if len(d.fieldSets[d.depth]) < words {
		d.fieldSets[d.depth] = make(fieldSet, words)
	}
	set := d.fieldSets[d.depth][:words]
	set[0] = 0
	if words > 1 { // for one word, the call would cost more than the rest
		clear(set)
	}
	return set
}

// logUnknown has the text watch the name at i, which has no field in the struct at hand.
func (d *decoder) logUnknown(i int) {
	had := d.fieldSets[d.depth].add(unknownMember)
	d.LogName(i, d.depth, !had)
}

// skipRepeated skips the value at i, whose field f has had one already. If the text keeps
// the rules all the same, the two names differ in case.
func (d *decoder) skipRepeated(i int, f *field) int {
	d.Doubt()
	if !d.validate() {
		return d.Len
	}
	d.recordRejection(i, func() string { return appearsTwice(f.info.Name) })
	return d.skip(i)
}

// countMembers raises a doubt if a map, which was empty, has fewer members than its object.
// One that wasn't empty is written to only after validation.
func (d *decoder) countMembers(inMap, inObject int) {
	if inMap < inObject && d.has(UniqueKeys) {
		d.Doubt()
	}
}
