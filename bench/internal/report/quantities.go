package report

import (
	"fmt"
	"slices"
)

// A Quantity is one thing measured of each library, in a unit of its own.
type Quantity struct {
	Title  string
	Format string    // of one value, such as "%.1f ms"
	Values []float64 // in the order of the libraries
}

// QuantityChart returns an SVG image with a panel for each quantity, each to its own scale, and a
// line below them for each caption. The subject is the library that stands out.
func QuantityChart(title, subtitle string, libraries []string, subject string, quantities []Quantity, captions ...string) []byte {
	const longest = longestBar - 20 // the figures have units
	var body canvas
	body.text(margin, margin+14, "title", title)
	body.text(margin, margin+34, "note", subtitle)
	y := margin + titleHeight
	for row := range slices.Chunk(quantities, columns) {
		for column, q := range row {
			x, top := margin+column*panelWidth, slices.Max(q.Values)
			body.text(x, y+textBaseline, "strong", q.Title)
			for i, value := range q.Values {
				pixels := 0.0
				if top > 0 {
					pixels = longest * value / top
				}
				body.bar(x, y+(1+i)*lineHeight, libraries[i], pixels, fmt.Sprintf(q.Format, value), libraries[i] == subject)
			}
		}
		y += (1+len(libraries))*lineHeight + panelGap
	}
	for _, caption := range captions {
		body.text(margin, y+4, "note", caption)
		y += lineHeight
	}
	return body.document(title, y+4)
}
