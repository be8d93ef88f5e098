package payload

import (
	"cmp"
	"fmt"
	"slices"
)

// A Report is what the samples show. Its JSON is that of "brisk payload --json".
type Report struct {
	Messages int64 `json:"messages"`
	// Bytes is the size of the messages as given: WhiteSpace, and the OwnBytes of all Fields.
	Bytes          int64     `json:"bytes"`
	WhiteSpace     int64     `json:"white_space"`
	CompactBytes   int64     `json:"compact_bytes"`
	KeyBytes       int64     `json:"key_bytes"`
	LargestMessage int64     `json:"largest_message"`
	Encoded        Sizes     `json:"encoded"`
	Masked         *Sizes    `json:"masked,omitzero"`
	Nesting        Nesting   `json:"nesting"`
	Repeats        Repeats   `json:"repeats"`
	Fields         []Field   `json:"fields"`
	Findings       []Finding `json:"findings"`
	Notes          []string  `json:"notes"`
}

// Nesting says how deep the messages go.
type Nesting struct {
	Depth     int    `json:"depth"`
	Path      string `json:"path"`
	DeepBytes int64  `json:"deep_bytes"`
}

// Repeats counts what came before.
type Repeats struct {
	Messages     int64 `json:"messages"`
	MessageBytes int64 `json:"message_bytes"`
	PartBytes    int64 `json:"part_bytes"`
}

// A Field is a key at one place, or with an empty Path the messages themselves.
type Field struct {
	Path     string `json:"path"`
	Values   int64  `json:"values"`
	Zeros    int64  `json:"zeros"`
	Bytes    int64  `json:"bytes"`     // with the fields within it
	OwnBytes int64  `json:"own_bytes"` // without them

	tally   *tally
	typ     ref
	objects int64 // in which it might have been
}

// Analyze reports on the samples. Unless fields is nil, it is a mask to try.
func Analyze(samples Samples, fields *string) (*Report, error) {
	set := newSampleSet(samples, true)
	defer set.close()
	return analyze(set, fields, maxShapes)
}

func analyze(set *sampleSet, fields *string, budget int) (*Report, error) {
	in, err := infer(set, budget)
	if err != nil {
		return nil, err
	}
	root := in.typeOfMessages()
	var only mask
	if fields != nil {
		if only, err = parseMask(root, *fields); err != nil {
			return nil, fmt.Errorf("field mask: %w", err)
		}
	}
	m, err := in.measure(set, root, nil, new(repeatFinder))
	if err != nil {
		return nil, err
	}
	r := newReport(m, root)
	if fields != nil {
		masked, err := in.measure(set, root, only, nil)
		if err != nil {
			return nil, err
		}
		r.Masked = &masked.encoded
	}
	r.Notes, r.Findings = in.notes(), r.findings()
	return r, nil
}

func (in *inference) measure(set *sampleSet, root ref, only mask, repeats *repeatFinder) (*meter, error) {
	m := &meter{repeats: repeats, objects: map[*goType]int64{}, duplicateKeys: in.duplicates > 0}
	return m, set.pass(func(c *cursor) { m.message(c, root, only) })
}

func newReport(m *meter, root ref) *Report {
	r := &Report{
		Messages: m.messages, Bytes: m.given, WhiteSpace: m.given - m.compact, CompactBytes: m.compact,
		KeyBytes: m.keyBytes, LargestMessage: m.largest, Encoded: m.encoded,
		Nesting: Nesting{Depth: m.maxDepth, DeepBytes: m.deepBytes},
		Repeats: Repeats{m.repeats.repeatedMessages, m.repeats.messageBytes, m.repeats.partBytes},
	}
	m.root.values = m.messages
	// Breadth first, so that a recursive type's fields stand under their shortest path.
	r.Fields = []Field{{tally: &m.root, typ: root}}
	parents, listed := []int{0}, map[*goType]bool{nil: true}
	for i := 0; i < len(r.Fields); i++ {
		owner, prefix := r.Fields[i].typ.core(), r.Fields[i].Path
		if listed[owner] {
			continue
		}
		if listed[owner] = true; i > 0 {
			prefix += "."
		}
		for _, f := range owner.fields {
			r.Fields = append(r.Fields, Field{Path: prefix + f.key, tally: &f.tally, typ: f.typ, objects: m.objects[owner]})
			parents = append(parents, i)
		}
	}
	for i := len(r.Fields) - 1; i >= 0; i-- {
		f := &r.Fields[i]
		f.Values, f.Zeros, f.OwnBytes = f.tally.values, f.tally.zeros, f.tally.bytes
		if f.Bytes += f.OwnBytes; i > 0 {
			r.Fields[parents[i]].Bytes += f.Bytes
		}
		if f.tally == m.deepest {
			r.Nesting.Path = f.Path
		}
	}
	slices.SortStableFunc(r.Fields, func(a, b Field) int { return cmp.Compare(b.OwnBytes, a.OwnBytes) })
	return r
}
