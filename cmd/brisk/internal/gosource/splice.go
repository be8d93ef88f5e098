package gosource

import "slices"

// A Splice replaces a range of bytes.
type Splice struct {
	Start, End int
	Text       string
}

// Apply returns text with the splices, which must not overlap. It sorts them.
func Apply(text string, splices []Splice) string {
	slices.SortFunc(splices, func(a, b Splice) int { return b.Start - a.Start })
	for _, s := range splices {
		text = text[:s.Start] + s.Text + text[s.End:]
	}
	return text
}
