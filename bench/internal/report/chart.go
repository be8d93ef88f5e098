package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The chart's layout, in pixels.
const (
	margin      = 24
	columns     = 2
	panelWidth  = 396
	labelWidth  = 76
	longestBar  = 250
	barHeight   = 14
	lineHeight  = 20
	titleHeight = 60
	panelGap    = 18
	chartWidth  = 2*margin + columns*panelWidth

	textBaseline = 12 // of a line's text, below its top
)

// The chart has a background of its own, since a page's theme may not be the one that
// prefers-color-scheme reports to an image.
const chartStyle = `<style>
text { font-family: -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; font-size: 13px; fill: #1f2328 }
.card { fill: #ffffff; stroke: #d1d9e0 }
.title { font-size: 17px; font-weight: bold }
.strong { font-weight: bold }
.label { text-anchor: end }
.note { font-size: 12px; fill: #59636e }
.peer { fill: #a5afba }
.subject { fill: #0969da }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .card { fill: #0d1117; stroke: #3d444d }
  .note { fill: #9198a1 }
  .peer { fill: #656c76 }
  .subject { fill: #4493f8 }
}
</style>
`

// Chart returns an SVG image of each library's mean speed relative to the baseline,
// with a panel for each operation of each suite, and a line below them for each caption.
func Chart(title string, suites []Results, captions ...string) ([]byte, error) {
	var panels []panel
	for _, results := range suites {
		panels = append(panels, results.panels()...)
	}
	if len(panels) == 0 {
		return nil, errors.New("nothing to chart: no row was timed with the baseline library")
	}
	topSpeed, mostBars, differs := 0.0, 0, false
	for _, p := range panels {
		topSpeed, mostBars = max(topSpeed, p.bars[0].speed), max(mostBars, len(p.bars))
		differs = differs || slices.ContainsFunc(p.bars, func(b bar) bool { return b.differs })
	}

	var body canvas
	body.text(margin, margin+14, "title", title)
	body.text(margin, margin+34, "note", "Geometric means over the rows of each suite. Longer is faster.")
	y := margin + titleHeight
	for row := range slices.Chunk(panels, columns) {
		for column, p := range row {
			body.panel(margin+column*panelWidth, y, p, longestBar/topSpeed)
		}
		y += (1+mostBars)*lineHeight + panelGap
	}
	if differs {
		captions = append([]string{"* Its result differs from the standard library's on some of these rows."}, captions...)
	}
	for _, caption := range captions {
		body.text(margin, y+4, "note", caption)
		y += lineHeight
	}
	return body.document(title, y+4), nil
}

// A canvas collects the elements of an SVG image.
type canvas struct{ elements bytes.Buffer }

func (c *canvas) panel(x, y int, p panel, pixelsPerSpeed float64) {
	rows := "rows"
	if p.rows == 1 {
		rows = "row"
	}
	c.text(x, y+textBaseline, "strong", fmt.Sprintf("%s: %s (%d %s)", p.suite, p.operation, p.rows, rows))
	for _, b := range p.bars {
		y += lineHeight
		figure := fmt.Sprintf("%.1f×", b.speed)
		if b.differs {
			figure += " *"
		}
		c.bar(x, y, b.library, b.speed*pixelsPerSpeed, figure, b.subject)
	}
}

func (c *canvas) bar(x, y int, library string, pixels float64, figure string, subject bool) {
	fill, weight := "peer", ""
	if subject {
		fill, weight = "subject", "strong"
	}
	length := max(1, int(pixels))
	c.text(x+labelWidth-8, y+textBaseline, "label "+weight, library)
	fmt.Fprintf(&c.elements, `<rect x="%d" y="%d" width="%d" height="%d" rx="2" class="%s"/>`+"\n",
		x+labelWidth, y, length, barHeight, fill)
	c.text(x+labelWidth+length+6, y+textBaseline, weight, figure)
}

func (c *canvas) text(x, y int, class, content string) {
	fmt.Fprintf(&c.elements, `<text x="%d" y="%d" class="%s">%s</text>`+"\n", x, y, strings.TrimSpace(class), escape(content))
}

func (c *canvas) document(title string, height int) []byte {
	const format = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>%s</title>
%s<rect x="0.5" y="0.5" width="%d" height="%d" rx="8" class="card"/>
%s</svg>
`
	return fmt.Appendf(nil, format, chartWidth, height, escape(title), chartStyle, chartWidth-1, height-1, &c.elements)
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
