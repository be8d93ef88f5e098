package jsonbuiltin

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

func TestReadSettings(t *testing.T) {
	for _, test := range []struct {
		name, value         string
		standard, complains bool
		share               float64
	}{
		{name: "BRISK_STANDARD", value: ""},
		{name: "BRISK_STANDARD", value: "0"},
		{name: "BRISK_STANDARD", value: "1", standard: true},
		{name: "BRISK_STANDARD", value: "yes", standard: true, complains: true},
		{name: "BRISK_SHADOW", value: "0"},
		{name: "BRISK_SHADOW", value: "0.25", share: 0.25},
		{name: "BRISK_SHADOW", value: "1", share: 1},
		{name: "BRISK_SHADOW", value: "5", complains: true},
		{name: "BRISK_SHADOW", value: "-1", complains: true},
		{name: "BRISK_SHADOW", value: "1%", complains: true},
		{name: "BRISK_SHADOW", value: "NaN", complains: true},
	} {
		var complaints strings.Builder
		env := map[string]string{test.name: test.value}
		standard, share := readSettings(func(name string) string { return env[name] }, &complaints)
		complains := strings.Contains(complaints.String(), test.name+" is "+strconv.Quote(test.value))
		if standard != test.standard || share != test.share || complains != test.complains {
			t.Errorf("%+v: got %v, %v, %q", test, standard, share, &complaints)
		}
	}
}

// fickle gives another text each time, so that two encoders differ.
type fickle struct{ calls *int }

func (f fickle) MarshalText() ([]byte, error) {
	*f.calls++
	return []byte("secret" + strconv.Itoa(*f.calls)), nil
}

func TestShadowLog(t *testing.T) {
	var out strings.Builder
	log := newShadowLog(&out, "engine")
	jsonroute.SetShadow(jsonroute.Shadow{Rate: 1, Methods: true, Report: log.difference, Counted: log.counted})
	defer jsonroute.SetShadow(jsonroute.Shadow{})
	marshal := func(times int) {
		for range times {
			if _, err := jsonroute.Marshal(0, map[string]fickle{"secret": {new(int)}}); err != nil {
				t.Fatal(err)
			}
		}
	}
	marshal(100)
	log.countedAt = time.Now().Add(-countInterval)
	marshal(2)

	// The counts come at the calls 1, 2, 4 and so on to 64, and at the first after the interval.
	got := out.String()
	if strings.Count(got, "engine: shadow: difference in Marshal of map[string]jsonbuiltin.fickle") != 1 ||
		strings.Count(got, "compared") != 8 || !strings.HasSuffix(got, "; 101 differed\n") || strings.Contains(got, "secret") {
		t.Errorf("got:\n%s", got)
	}

	out.Reset()
	for i := range 2 * maxListed {
		log.difference(jsonroute.Difference{Pointer: strconv.Itoa(i)})
	}
	if lines := strings.Count(out.String(), "\n"); lines != maxListed-1 {
		t.Errorf("got %d further lines, want %d", lines, maxListed-1)
	}
}
