package csvcell

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/base/number"
)

// checkNumber holds each reading to JSON's grammar, the quick way to the full one, and plain numbers to strconv.
func checkNumber(t *testing.T, s string) {
	n, ok := ScanNumber(s)
	if padded, paddedOK := ScanNumber(" " + s + " "); ok != paddedOK && !strings.ContainsFunc(s, func(c rune) bool { return c > '9' }) || ok && n != padded {
		t.Fatalf("%q is %+v, and with padding %+v", s, n, padded)
	}
	for _, decimal := range []Marks{Point, Comma} {
		if text := string(n.Append(nil, decimal)); ok && n.Fits&decimal != 0 && !number.Valid(text) {
			t.Fatalf("%q has become %q", s, text)
		}
	}
	if want, err := strconv.ParseFloat(s, 64); err == nil && strings.Trim(s, "0123456789+-.eE") == "" && !strings.Contains(s, "_") {
		if got, _ := strconv.ParseFloat(string(n.Append(nil, Point)), 64); n.Fits&Point == 0 || got != want {
			t.Fatalf("%q is read as %v", s, got)
		}
	}
}

func TestNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"0", "1", "23", "456", "456", ".", ".", ",", ",", " ", "'", "-", "+", "(", ")", "e", "€", "kr"}
	for range 20000 {
		var s string
		for range 1 + r.IntN(6) {
			s += pieces[r.IntN(len(pieces))]
		}
		checkNumber(t, s)
	}
}

func FuzzNumber(f *testing.F) {
	f.Add("-1.234,50 €")
	f.Add("+.5e-3")
	f.Fuzz(checkNumber)
}

// FuzzTime holds every text that the package time reads in one of these layouts to the same instant.
func FuzzTime(f *testing.F) {
	layouts := map[string]Orders{
		time.RFC3339Nano: YearFirst, "2006/1/2 15:04 -0700": YearFirst, "2.1.2006 15:04:05": DayFirst,
		"1/2/2006 3:04 PM": MonthFirst, time.RFC1123Z: DayFirst, "January 2, 2006": MonthFirst,
	}
	for layout := range layouts {
		f.Add(time.Date(2024, 2, 29, 0, 4, 5, 6, time.FixedZone("", -5400)).Format(layout))
	}
	f.Fuzz(func(t *testing.T, s string) {
		ShapeOf(s)
		d, ok := ScanDate(s)
		for layout, order := range layouts {
			want, err := time.Parse(layout, s)
			if _, offset := want.Zone(); err != nil || want.Format(layout) != s || max(offset, -offset) >= 24*3600 {
				continue
			}
			if got, err := d.Time(order, time.UTC); !ok || d.Fits&order == 0 || err != nil || !got.Equal(want) {
				t.Fatalf("%q: got %v, %v; want %v", s, got, err, want)
			}
		}
	})
}
