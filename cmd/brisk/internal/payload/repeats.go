package payload

import (
	"hash/maphash"
	"math/bits"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

const (
	// largePart is the least size of a value whose bytes are worth keeping.
	largePart = 512
	// remembered is how many different messages, and large values, are surely still known.
	remembered = 100_000
	maxPending = 4096
)

// A recentSet forgets a hash that hasn't come for a long time.
type recentSet struct{ young, old map[uint64]struct{} }

// add reports whether hash was there already.
func (s *recentSet) add(hash uint64) bool {
	if _, ok := s.young[hash]; ok {
		return true
	}
	_, ok := s.old[hash]
	if s.young == nil || len(s.young) == remembered {
		s.young, s.old = map[uint64]struct{}{}, s.young
	}
	s.young[hash] = struct{}{}
	return ok
}

// A part is a value that is open, or one that has been seen before.
type part struct {
	start, size int64
	hash        uint64
	credited    int64 // what the finder's total was at its start
	to          *tally
}

// A repeatFinder counts the messages and the large values that came before. A value within a
// repeated one is not counted again.
type repeatFinder struct {
	messages, parts recentSet
	open            []part
	pending         []part // repeats that may turn out to be within a larger one
	last            uint64 // the hash of the last whole message

	partBytes                      int64
	repeatedMessages, messageBytes int64
}

func mix(hash, next uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash = (bits.RotateLeft64(hash, 23) ^ next) * odd
	return hash ^ hash>>32
}

// add takes a token, which starts at the given offset of the compact text.
func (r *repeatFinder) add(t *tokens.Token, raw string, start int64, to *tally) {
	p := part{start: start, hash: maphash.String(hashSeed, raw), credited: r.partBytes, to: to}
	if t.Kind.Begins() {
		r.open = append(r.open, p)
		return
	} else if t.Kind.Ends() {
		p, r.open = r.open[len(r.open)-1], r.open[:len(r.open)-1]
		p.hash = mix(p.hash, 0)
	}
	if p.size = start + int64(len(raw)) - p.start; p.size >= largePart && !t.Key && r.parts.add(p.hash) {
		r.credit(p)
	}
	if len(r.open) == 0 {
		r.last = p.hash
	} else {
		outer := &r.open[len(r.open)-1]
		outer.hash = mix(outer.hash, p.hash)
	}
}

func (r *repeatFinder) credit(p part) {
	for n := len(r.pending) - 1; n >= 0 && r.pending[n].start >= p.start; n-- {
		r.partBytes -= r.pending[n].size
		r.pending = r.pending[:n]
	}
	p.size -= r.partBytes - p.credited // what was settled within it stays where it is
	r.partBytes += p.size
	if r.pending = append(r.pending, p); len(r.pending) == maxPending {
		r.settle()
	}
}

func (r *repeatFinder) settle() {
	for _, p := range r.pending {
		p.to.repeats++
		p.to.repeatedPartBytes += p.size
	}
	r.pending = r.pending[:0]
}

// endMessage takes the size of the message as given, so that other white space makes it another.
func (r *repeatFinder) endMessage(size int64) {
	if r.settle(); r.messages.add(mix(r.last, uint64(size))) {
		r.repeatedMessages++
		r.messageBytes += size
	}
}
