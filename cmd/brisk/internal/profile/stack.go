package profile

import "slices"

// A stack is one record of a profile.
type stack struct {
	frames  []*frame // from the root to the leaf
	value   int64
	samples float64

	// If the leaf is serialization, frames[entry] is the call of the codec that started it.
	// Otherwise entry is len(frames).
	entry     int
	direction direction
	left      int // where the last codec that the stack has left began, or -1
}

func (s *stack) serializes() bool { return s.entry < len(s.frames) }

// divide finds where serialization starts. The outermost codec owns all that it calls, other
// codecs included, down to a reader, a writer or its caller's own code. Below those, a codec
// starts afresh. So a stack has one owner at most.
func (s *stack) divide() {
	s.entry, s.left = len(s.frames), -1
	inMarshaler, inX509 := false, false
	for i, f := range s.frames {
		inX509 = inX509 || f.pkg == "crypto/x509"
		switch {
		case f.marks&setsUp != 0:
			return
		case !s.serializes():
			if f.codec != nil && (f.codec.format != formatASN1 || !inX509) {
				s.entry, inMarshaler = i, f.marks&marshaler != 0
			}
		case f.marks&transfers != 0, f.marks&callback != 0 && !inMarshaler:
			s.entry, s.left = len(s.frames), s.entry
		case f.marks&marshaler != 0:
			inMarshaler = true
		}
	}
}

// truncated reports whether the profiler seems to have dropped the stack's root. Go keeps 64
// frames of a CPU sample and 128 of an allocation (32 before Go 1.23), less a few of its own.
func (s *stack) truncated(kind Kind) bool {
	depth := len(s.frames)
	return depth >= 120 || kind == CPU && depth >= 60 || s.entry == 0 && depth >= 28
}

// orient sets the direction of every stack that serializes. It is that of the outermost function
// whose name tells. A truncated stack goes by how its functions behave in the whole ones, since
// json/v2 gives those of both directions the same names.
func orient(stacks []stack, kind Kind) {
	for _, truncated := range []bool{false, true} {
		for i := range stacks {
			s := &stacks[i]
			if !s.serializes() || s.truncated(kind) != truncated {
				continue
			}
			for _, f := range s.frames[s.entry:] {
				if f.codec != nil && s.direction == 0 {
					s.direction = f.direction
					if truncated && f.direction == 0 && f.seen != encode|decode {
						s.direction = f.seen
					}
				}
				if !truncated {
					f.seen |= s.direction
				}
			}
		}
	}
}

func marksIn(frames []*frame) (m marks) {
	for _, f := range frames {
		m |= f.marks
	}
	return m
}

// lastOf returns the index of the innermost frame of an origin, or -1.
func lastOf(frames []*frame, o origin) int {
	for i, f := range slices.Backward(frames) {
		if f.origin == o {
			return i
		}
	}
	return -1
}

// callSite returns the line that is answerable for the codec call at frames[entry], and the
// user's next function above it. The site is nil if it was cut off.
func (s *stack) callSite(entry int, kind Kind) (site, caller *frame) {
	above := s.frames[:entry]
	if i := lastOf(above, own); i >= 0 {
		for _, f := range above[:i] {
			if f.origin == own && f.function != above[i].function {
				caller = f
			}
		}
		return above[i], caller
	}
	if s.truncated(kind) {
		return nil, nil
	}
	if i := lastOf(above, dependency); i >= 0 {
		return above[i], nil
	}
	return s.frames[max(entry-1, 0)], nil
}
