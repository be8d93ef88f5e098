package csvcell

import "strings"

// A Shape is what a cell looks like, as far as that tells a name from a value.
type Shape uint8

// The shapes.
const (
	Blank Shape = iota
	Words
	Year // which often names a column
	Numeral
	OtherValue // a date, an e-mail address or a URL
)

// ShapeOf returns the shape of s.
func ShapeOf(s string) Shape {
	if s == "" {
		return Blank
	}
	if len(s) == 4 && AllDigits(s) && s >= "1900" && s < "2100" {
		return Year
	}
	if _, ok := ScanNumber(s); ok {
		return Numeral
	}
	if d, ok := ScanDate(s); ok && d.isWhole() {
		return OtherValue
	}
	user, host, _ := strings.Cut(s, "@")
	if !strings.Contains(s, " ") && (user != "" && strings.Contains(host, ".") || strings.Contains(s, "://")) {
		return OtherValue
	}
	return Words
}
