package payload

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/brisk-go/brisk/internal/pattern"
)

// A Finding is a pattern that the samples show.
type Finding struct {
	Pattern string  `json:"pattern"`
	Title   string  `json:"title"`
	Detail  string  `json:"detail"`
	Answer  string  `json:"answer"`
	Guide   string  `json:"guide"`
	Saving  int64   `json:"saving"` // in bytes not sent, or for repeats not worked on
	Places  []Place `json:"places"`
}

// A Place is a field that has a share in a finding.
type Place struct {
	Path   string `json:"path"`
	Values int64  `json:"values"`
	Saving int64  `json:"saving"`
	Tag    string `json:"tag,omitzero"`
}

// matters reports whether a saving is at least a tenth.
func matters(saving, whole int64) bool { return saving > 0 && 10*saving >= whole }

func newFinding(p pattern.Pattern, saving int64, places []Place, format string, args ...any) []Finding {
	return []Finding{{p.Name, p.Title, fmt.Sprintf(format, args...), p.Answer, "docs/guide.md#" + p.Name, saving, append([]Place{}, places...)}}
}

// findings come in the order of their savings.
func (r *Report) findings() []Finding {
	all := slices.Concat(r.zeroFields(), r.floatDigits(), r.repeatedParse(), r.repeatedEncode(), r.unreadFields(), r.textFormat())
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(b.Saving, a.Saving) })
	return append([]Finding{}, all...)
}

// places lists the fields for which judge gives a saving, the largest first.
func (r *Report) places(judge func(*Field) Place) (places []Place, saving int64) {
	for i := range r.Fields {
		if p := judge(&r.Fields[i]); p.Saving > 0 {
			p.Path = r.Fields[i].Path
			places, saving = append(places, p), saving+p.Saving
		}
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(b.Saving, a.Saving) })
	return places, saving
}

func (r *Report) zeroFields() []Finding {
	const leastObjects = 10
	places, saving := r.places(func(f *Field) Place {
		if f.objects < leastObjects || 10*f.Zeros < 9*f.objects {
			return Place{}
		}
		p := Place{Values: f.tally.omittable, Saving: f.tally.omittableBytes, Tag: "omitempty"}
		if f.typ.kind == structType || f.typ.kind == timeType { // on which omitempty does nothing
			p.Tag = "omitzero"
		}
		return p
	})
	if saving == 0 {
		return nil
	}
	return newFinding(pattern.ZeroFields, saving, places, "%s zero, empty or null in at least 9 objects of 10", count(int64(len(places)), "field"))
}

func (r *Report) floatDigits() []Finding {
	places, saving := r.places(func(f *Field) Place {
		t := f.tally
		if !matters(t.floatBytes-t.roundedBytes, t.floatBytes) {
			return Place{}
		}
		return Place{Values: t.floats, Saving: t.floatBytes - t.roundedBytes, Tag: fmt.Sprintf(`brisk:"precision=%d"`, t.precision)}
	})
	if saving == 0 {
		return nil
	}
	return newFinding(pattern.FloatDigits, saving, places, "%s with floats of %d digits or more; the tag rounds them", count(int64(len(places)), "field"), longDigits)
}

func (r *Report) repeatedParse() []Finding {
	if !matters(r.Repeats.MessageBytes, r.Bytes) {
		return nil
	}
	return newFinding(pattern.RepeatedParse, r.Repeats.MessageBytes, nil,
		"%s of %s came before, and need not be parsed again", count(r.Repeats.Messages, "message"), commas(r.Messages))
}

func (r *Report) repeatedEncode() []Finding {
	if !matters(r.Repeats.PartBytes, r.CompactBytes) {
		return nil
	}
	places, saving := r.places(func(f *Field) Place { return Place{Values: f.tally.repeats, Saving: f.tally.repeatedPartBytes} })
	return newFinding(pattern.RepeatedEncode, saving, places, "values of %d bytes or more came before, and need not be encoded again", largePart)
}

// unreadFields goes by the mask if there is one, since that says what is read.
func (r *Report) unreadFields() []Finding {
	if r.Masked != nil && matters(r.Encoded.JSON-r.Masked.JSON, r.Encoded.JSON) {
		return newFinding(pattern.UnreadFields, r.Encoded.JSON-r.Masked.JSON, nil, "the mask keeps %s of the JSON", percent(r.Masked.JSON, r.Encoded.JSON))
	} else if r.Masked == nil && matters(r.Nesting.DeepBytes, r.CompactBytes) {
		return newFinding(pattern.UnreadFields, r.Nesting.DeepBytes, nil,
			"these bytes lie more than %d levels deep, and are saved only if no client reads them; --mask tries a selection", deepLevel)
	}
	return nil
}

func (r *Report) textFormat() []Finding {
	text, best := r.CompactBytes, min(r.Encoded.Msgpack, r.Encoded.Protobuf)
	if 4*best > 3*text {
		return nil
	}
	return newFinding(pattern.TextFormat, text-best, nil, "MessagePack takes %s of the compact JSON, and Protobuf %s",
		percent(r.Encoded.Msgpack, text), percent(r.Encoded.Protobuf, text))
}
