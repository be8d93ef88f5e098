package simd

import "fmt"

// WithNumeric returns a copy of e that writes each of the given control bytes as a \u escape,
// even if it has a shorter one.
func (e *Escapes) WithNumeric(controls string) *Escapes {
	changed := *e
	for _, c := range []byte(controls) {
		changed.text[c] = packEscape(fmt.Sprintf(`\u%04x`, c))
	}
	return &changed
}
