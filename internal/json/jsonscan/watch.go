package jsonscan

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/base/simd"
)

// This file lets a pass that reads a value anyway, to decode or to validate it, show that the value
// keeps some Rules. The pass only watches for what may break one. If it has seen nothing of the kind,
// the rules are kept. If it has a doubt, a LimitChecker gives the verdict, and says where and why.

// A watch is what a Text is looking out for, and what it has seen.
type watch struct {
	rules    Rules
	outer    int // the arrays and objects around the value that count towards the limit
	maxDepth int // the depth of a scan at which no more may open, or 0
	counted  int // how many of the value's bytes marks covers
	marks    int // its commas and opening brackets, which are at least as many as its elements
	on       bool
	doubt    bool
	oddText  bool // a string has had half of a surrogate pair, or has been near bad UTF-8
}

// Watch starts to watch one value. Scans of it start at depth, and the limit counts from limitDepth.
func (t *Text) Watch(rules Rules, depth, limitDepth int) {
	t.watch = watch{rules: rules, outer: limitDepth, on: true}
	t.names.begin(rules.UniqueKeys)
	if rules.MaxDepth > 0 {
		// A scan asks for more closers when it has used them up, and so needs no test of its own.
		t.watch.maxDepth = depth + rules.MaxDepth - limitDepth
		t.watch.doubt = limitDepth >= rules.MaxDepth
		t.closers = t.closers[:max(0, min(len(t.closers), t.watch.maxDepth))]
	}
}

// Unwatch ends the watch.
func (t *Text) Unwatch() { t.watch.on, t.watch.maxDepth, t.names.on = false, 0, false }

// Watching reports whether a watch is under way.
func (t *Text) Watching() bool { return t.watch.on }

// Doubt says that the value may break a rule. Nothing more need be gathered about it.
func (t *Text) Doubt() { t.watch.doubt, t.names.on = true, false }

// HasDoubt reports whether what has been read of the value may have a repeated name or bad text,
// or what has been scanned or counted may be past a limit.
func (t *Text) HasDoubt() bool {
	if len(t.names.log) > 0 {
		t.checkNames(len(t.names.log))
	}
	return t.watch.doubt || t.watch.oddText && t.watch.rules.ValidUTF8
}

// HasDoubtSoFar is HasDoubt after a scan that has failed, and so may have stopped within a name.
func (t *Text) HasDoubtSoFar() bool {
	whole := len(t.names.log)
	if t.halt.state == inKey && whole > 0 {
		whole--
	}
	t.checkNames(whole)
	return t.watch.doubt || t.watch.oddText && t.watch.rules.ValidUTF8
}

// CountElements raises a doubt if the text from the value's start up to end may have too many elements.
// It goes on from the end of the last call.
func (t *Text) CountElements(start, end int) {
	w := &t.watch
	if w.rules.MaxElements <= 0 || end-start <= w.rules.MaxElements || w.doubt || end < start+w.counted {
		return
	}
	added := t.Bytes(start+w.counted, end)
	w.marks += bytes.Count(added, []byte(",")) + bytes.Count(added, []byte("[")) + bytes.Count(added, []byte("{"))
	w.counted = end - start
	if w.marks > w.rules.MaxElements {
		t.Doubt()
	}
}

// SurelyWithinLimits reports whether the text from start on can't be past the limits on depth and elements.
// It is far quicker than a scan.
func (t *Text) SurelyWithinLimits(start int) bool {
	w := &t.watch
	t.CountElements(start, t.Len)
	if w.doubt || w.rules.MaxDepth <= 0 {
		return !w.doubt
	}
	// A level takes two bytes, in a text that is valid.
	levels := w.rules.MaxDepth - w.outer
	return (t.Len-start)/2 <= levels || simd.DepthBound(t.Bytes(start, t.Len+simd.Block)) <= levels
}

// FirstFlaw has c hold the value at start to the watch's rules, up to the offset end.
func (t *Text) FirstFlaw(c *LimitChecker, start, end int) *Flaw {
	c.Begin(t.watch.rules, t.watch.outer)
	return c.Run(t, start, end)
}
