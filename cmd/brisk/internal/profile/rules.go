package profile

import (
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/pattern"
)

// A sample is what the rules see of a stack that serializes.
type sample struct {
	call
	work         work
	above, below marks // of the frames above the codec's entry, and of the rest
	between      marks // of those above it that the user's last line has called
	inOutput     bool  // the leaf allocates or copies Marshal's result
}

func (s sample) has(m marks) bool     { return s.below&m != 0 }
func (s sample) through(m marks) bool { return s.between&m != 0 }
func (s sample) inRequest() bool      { return s.above&dispatches != 0 }
func (s sample) formatIs(formats ...string) bool {
	return slices.Contains(formats, s.entry.codec.format)
}

// returnsBytes reports whether the call is one like Marshal, which makes a buffer for its result.
func (s sample) returnsBytes() bool {
	base := s.entry.base()
	return base == "Marshal" || base == "MarshalIndent"
}

// isDynamic reports whether the work is for a value in an interface. Protobuf's reflection and a
// marshaler's calls of fmt box values whatever the fields' types.
func (s sample) isDynamic() bool {
	if s.formatIs(formatProtobuf) || s.entry.codec.library == protojsonLibrary {
		return false
	}
	return s.has(dynamic) || s.has(boxes) && !s.has(marshaler)
}

// A rule recognizes a pattern at a call site.
type rule struct {
	pattern.Pattern
	hint     bool
	evidence string

	matches   func(sample) bool
	ofSite    float64 // the least part of the site's cost that must match
	ofProfile float64 // the least part of the profile that the site must be
	wholeSite bool    // the answer replaces the call, and not only what matches
	inMemory  bool    // it is wrong for a call that reads from a stream

	// beside matches the runtime's work for a function that calls a codec, outside that call.
	beside func(m marks, calls direction) bool
}

var rules = []rule{
	{
		Pattern:  pattern.Reflection,
		evidence: "The codec walks these values with package reflect.",
		matches: func(s sample) bool {
			if s.work.isProtobuf() { // the answer is not for it, and it has remedies of its own
				return false
			}
			return s.has(reflects) && !s.has(compiles) && (s.work.isMigratable() || s.work.isRebuildable())
		},
		ofSite: 0.02, wholeSite: true,
	},
	{
		Pattern:  pattern.DynamicFields,
		evidence: "The codec boxes values in interfaces, or looks up their types as it goes.",
		matches:  sample.isDynamic,
		ofSite:   0.1,
	},
	{
		Pattern: pattern.DynamicDecode, hint: true,
		evidence: `The decoder builds untyped values. "brisk vet" can tell whether the program reads only fixed keys of them.`,
		matches:  func(s sample) bool { return s.isDynamic() && s.direction == decode },
		ofSite:   0.25, wholeSite: true,
	},
	{
		Pattern: pattern.RepeatedParse, hint: true,
		evidence: `A handler parses much that is already in memory. A profile can't show whether the bytes repeat; "brisk payload" can.`,
		matches:  func(s sample) bool { return s.direction == decode && s.inRequest() && !s.through(framework|caches) },
		ofSite:   0.5, ofProfile: 0.1, wholeSite: true, inMemory: true,
	},
	{
		Pattern: pattern.RepeatedEncode, hint: true,
		evidence: `A handler encodes much. A profile can't show whether the values repeat; "brisk payload" can.`,
		matches:  func(s sample) bool { return s.direction == encode && s.inRequest() && !s.through(caches) },
		ofSite:   0.5, ofProfile: 0.1, wholeSite: true,
	},
	{
		Pattern:  pattern.FirstUse,
		evidence: "The codec works out a type while a request waits. That happens once for a type, so it is a matter of latency.",
		matches: func(s sample) bool {
			return s.has(compiles) && s.inRequest() && !s.has(prewarms) && !s.formatIs(formatGob) &&
				s.work.library != engineLibrary // which has no Prewarm
		},
	},
	{
		Pattern:  pattern.GobPerMessage,
		evidence: "gob keeps describing or compiling types, which it does once for each encoder and decoder.",
		matches:  func(s sample) bool { return s.has(compiles) && s.entry.pkg == "encoding/gob" },
		ofSite:   0.2, wholeSite: true,
	},
	{
		Pattern:  pattern.WholeXML,
		evidence: "The decoder spends much of its time on elements that the target has no field for.",
		matches: func(s sample) bool {
			return s.has(skipsXML) && s.entry.pkg == "encoding/xml" && s.entry.base() != "Skip"
		},
		ofSite: 0.3, wholeSite: true,
	},
	{
		Pattern:  pattern.Regrowth,
		evidence: "Slices or maps grow while they are decoded into, or in the function that encodes them.",
		matches:  func(s sample) bool { return s.has(grows) && s.has(reflects|inSlab) && s.direction == decode },
		ofSite:   0.05,
		beside:   func(m marks, calls direction) bool { return m&grows != 0 && calls&encode != 0 },
	},
	{
		Pattern: pattern.MarshalWrite, hint: true,
		evidence: `A handler has Marshal allocate its result. "brisk vet" can tell whether that is only written.`,
		matches: func(s sample) bool {
			return s.inRequest() && s.returnsBytes() && s.inOutput && !s.through(framework|caches)
		},
		ofSite: 0.03,
	},
	{
		Pattern:  pattern.CallBuffer,
		evidence: "The encoder's output keeps growing a buffer, which a reused one would not need.",
		matches: func(s sample) bool {
			return s.direction == encode && s.has(growsBuffer) && !s.returnsBytes() && !s.has(marshaler)
		},
		ofSite: 0.03,
	},
	{
		Pattern: pattern.StringCopy, hint: true,
		evidence: `A function that calls a codec also converts between bytes and strings. "brisk vet" can tell whether those are the encoded bytes.`,
		beside:   func(m marks, _ direction) bool { return m&convertsString != 0 },
	},
	{
		Pattern:  pattern.FormatMarshal,
		evidence: "One of your marshalers calls fmt or strconv.Quote.",
		matches:  func(s sample) bool { return s.has(ownMarshaler) && s.has(formats) },
		ofSite:   0.05,
	},
	{
		Pattern: pattern.FloatDigits, hint: true,
		evidence: `The encoder spends much of its time on the digits of floats. "brisk payload" shows how many they have.`,
		matches: func(s sample) bool {
			return s.has(floats) && s.direction == encode && s.formatIs(formatJSON, formatCSV, formatXML)
		},
		ofSite: 0.25,
	},
	{
		Pattern:  pattern.Indent,
		evidence: "A handler has its output indented.",
		matches:  func(s sample) bool { return s.has(indents) && s.inRequest() && !s.through(framework) },
		ofSite:   0.05,
	},
}

// pemRule is matched apart, since its evidence is not serialization.
var pemRule = rule{
	Pattern:  pattern.PEM,
	evidence: "Parsing certificates and keys costs more than the PEM around them, which is all that a faster PEM could save.",
}

// inOutput reports whether the frames, which start at a codec, end in making room for its result.
func inOutput(frames []*frame, kind Kind) bool {
	for i, f := range slices.Backward(frames) {
		if f.codec != nil {
			below := marksIn(frames[i:])
			return below&growsBuffer != 0 ||
				strings.HasPrefix(f.base(), "Marshal") && (kind == Allocation || below&(grows|copies|allocates) != 0)
		}
	}
	return false
}
