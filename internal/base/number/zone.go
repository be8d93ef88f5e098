package number

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A ZoneError is about the abbreviation of a time zone whose offset is not known.
type ZoneError struct{ Name string }

func (e *ZoneError) Error() string {
	return fmt.Sprintf("the time zone %q has no offset that is known for sure", e.Name)
}

// ParseLayout is time.ParseInLocation, or time.Parse if location is nil, but for an abbreviation
// that the location lacks. Those functions take any such for UTC. Here it gets its true offset if
// it has only one meaning, and is otherwise a *ZoneError.
func ParseLayout(layout, text string, location *time.Location) (t time.Time, err error) {
	if location == nil {
		location = time.Local
		t, err = time.Parse(layout, text)
	} else {
		t, err = time.ParseInLocation(layout, text, location)
	}
	if err != nil || t.Location() == time.UTC || t.Location() == location {
		return t, err
	}
	if strings.Contains(layout, "-07") || strings.Contains(layout, "Z07") {
		return t, nil
	}
	name, _ := t.Zone()
	offset, known := zoneOffset(name, layout)
	if !known {
		return time.Time{}, &ZoneError{name}
	}
	return t.Add(-offset).In(time.FixedZone(name, int(offset/time.Second))), nil
}

func zoneOffset(name, layout string) (_ time.Duration, known bool) {
	hours, known := zoneHours[name]
	if !known && (layout == time.RFC822 || layout == time.RFC850 || layout == time.RFC1123) {
		hours, known = mailZoneHours[name]
	}
	if known {
		return time.Duration(hours * float64(time.Hour)), true
	}
	signed := strings.TrimPrefix(name, "GMT") // as in GMT+3, and in +03, which many zones go by
	whole, err := strconv.Atoi(signed)
	return time.Duration(whole) * time.Hour, err == nil && (len(signed) <= len("+03") || whole == 0)
}

// zoneHours holds the abbreviations that have one meaning. AST, BST, CST, IST and PST have several.
var zoneHours = map[string]float64{
	"GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3,
	"WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3,
	"PKT": 5, "WIB": 7, "WITA": 8, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9,
	"AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	"NST": -3.5, "NDT": -2.5, "EDT": -4, "EST": -5, "MDT": -6, "MST": -7, "PDT": -7,
	"AKDT": -8, "AKST": -9, "HST": -10,
}

// mailZoneHours holds those to which RFC 822 gives one meaning, in its own layouts.
var mailZoneHours = map[string]float64{"CDT": -5, "CST": -6, "PST": -8}
