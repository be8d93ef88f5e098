package number

import (
	"errors"
	"testing"
	"time"
)

func TestParseLayoutKnowsZonesOrRefuses(t *testing.T) {
	const layout, refused = "2006-01-02 15:04 MST", ""
	china := time.FixedZone("CST", 8*3600)
	for _, c := range []struct {
		layout, text string
		location     *time.Location
		want         string
	}{
		{layout, "2024-07-01 09:00 UTC", china, "2024-07-01T09:00:00Z"},
		{layout, "2024-07-01 09:00 GMT", nil, "2024-07-01T09:00:00Z"},
		{layout, "2024-07-01 09:00 PDT", nil, "2024-07-01T09:00:00-07:00"},
		{layout, "2024-07-01 09:00 ACST", time.UTC, "2024-07-01T09:00:00+09:30"},
		{layout, "2024-07-01 09:00 GMT+3", time.UTC, "2024-07-01T09:00:00+03:00"},
		{layout, "2024-07-01 09:00 -03", time.UTC, "2024-07-01T09:00:00-03:00"},
		{layout, "2024-07-01 09:00 CST", china, "2024-07-01T09:00:00+08:00"},
		{layout, "2024-07-01 09:00 CST", time.UTC, refused},
		{layout, "2024-07-01 09:00 XYZ", nil, refused},
		{time.RFC1123, "Mon, 01 Jan 2024 09:00:00 PST", time.UTC, "2024-01-01T09:00:00-08:00"},
		{"2006-01-02 15:04 -0700 MST", "2024-07-01 09:00 +0530 IST", time.UTC, "2024-07-01T09:00:00+05:30"},
		{time.DateOnly, "2024-07-01", china, "2024-07-01T00:00:00+08:00"},
		{time.DateOnly, "2024-07-01", nil, "2024-07-01T00:00:00Z"},
	} {
		got, err := ParseLayout(c.layout, c.text, c.location)
		_, unknown := errors.AsType[*ZoneError](err)
		if unknown != (c.want == refused) || !unknown && got.Format(time.RFC3339) != c.want {
			t.Errorf("%q in %v: got %v, %v; want %q", c.text, c.location, got, err, c.want)
		}
	}
}
